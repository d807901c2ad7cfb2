package rows

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"
)

// A line is one line of a file, without its end.
type line struct {
	number  int
	text    string
	tooLong bool // then text is empty
}

// A source reads lines that end in LF, CRLF or CR, and goes on after one that is too long.
type source struct {
	in      *bufio.Reader
	limit   int    // on the bytes of a line
	ended   int    // lines read so far
	afterCR bool   // so an LF that comes next ends no further line
	unread  []line // to be read again, first to last
}

// peek returns the bytes at hand, and waits only if there are none.
func (s *source) peek() ([]byte, error) {
	for {
		first, err := s.in.Peek(1)
		if err != nil {
			return nil, err
		}
		secondHalf := s.afterCR && first[0] == '\n'
		s.afterCR = false
		if !secondHalf {
			return s.in.Peek(s.in.Buffered())
		}
		s.in.Discard(1)
	}
}

// peekPast returns the bytes at hand, and waits for more while they all match the pattern.
func (s *source) peekPast(pattern *regexp.Regexp) string {
	start, err := s.in.Peek(1)
	for err == nil && pattern.Match(start) {
		start, err = s.in.Peek(max(len(start)+1, s.in.Buffered()))
	}
	return string(start)
}

func (s *source) next() (line, error) {
	if len(s.unread) > 0 {
		l := s.unread[0]
		s.unread = s.unread[1:]
		return l, nil
	}
	var text strings.Builder
	tooLong := false
	for {
		chunk, err := s.peek()
		if errors.Is(err, io.EOF) && (text.Len() > 0 || tooLong) {
			break
		}
		if err != nil {
			return line{}, err
		}
		part, _, _ := bytes.Cut(chunk, []byte("\n"))
		part, _, s.afterCR = bytes.Cut(part, []byte("\r"))
		tooLong = tooLong || text.Len()+len(part) > s.limit
		if tooLong {
			text.Reset()
		} else {
			text.Write(part)
		}
		s.in.Discard(len(part))
		if len(part) < len(chunk) {
			s.in.Discard(1)
			break
		}
	}
	s.ended++
	return line{s.ended, text.String(), tooLong}, nil
}

// nextFilled returns the next line that is neither blank nor a mere ornament.
func (s *source) nextFilled() (line, error) {
	for {
		l, err := s.next()
		if err != nil || l.tooLong || !isBlank(l.text) && !isOrnament(l.text) {
			return l, err
		}
	}
}

// isBlank reports whether text is an empty cell or row, as a spreadsheet writes them.
func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && r != ',' && r != ';' && r != '"' })
}

// isOrnament reports a Markdown fence, or a rule such as stands below a header.
func isOrnament(text string) bool {
	isRule := strings.TrimLeft(text, "-=+|: \t") == "" && (strings.Contains(text, "--") || strings.Contains(text, "=="))
	return isRule || strings.HasPrefix(text, "```") && fence.MatchString(text)
}

var fence = regexp.MustCompile("^`+ ?[A-Za-z]*[\\s,;]*$")

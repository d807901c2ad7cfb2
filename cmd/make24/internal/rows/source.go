package rows

import (
	"bufio"
	"bytes"
	"errors"
	"io"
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

func (s *source) next() (l line, err error) {
	if len(s.unread) > 0 {
		l, s.unread = s.unread[0], s.unread[1:]
		return l, nil
	}
	var text strings.Builder
	for size, complete := 0, false; !complete; {
		chunk, err := s.peek()
		if errors.Is(err, io.EOF) && size > 0 {
			break
		} else if err != nil {
			return line{}, err
		}
		part, _, _ := bytes.Cut(chunk, []byte("\n"))
		part, _, s.afterCR = bytes.Cut(part, []byte("\r"))
		complete = len(part) < len(chunk)
		if size += len(part); size <= maxRowBytes {
			text.Write(part)
		} else {
			l.tooLong, size = true, maxRowBytes+1
			text.Reset()
		}
		s.in.Discard(min(len(part)+1, len(chunk)))
	}
	s.ended++
	l.number, l.text = s.ended, text.String()
	return l, nil
}

// nextFilled returns the next line that has more than spaces, empty cells or a Markdown fence.
func (s *source) nextFilled() (line, error) {
	for {
		if l, err := s.next(); err != nil || l.tooLong || !isBlank(l.text) && !strings.HasPrefix(l.text, "```") {
			return l, err
		}
	}
}

// isBlank reports whether text is an empty cell or row, as a spreadsheet writes them.
func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`,;"`, r) })
}

// firstBytes returns the first two bytes that are not spaces, without taking them.
// It looks for the second only after a "[".
func (s *source) firstBytes() (first []byte) {
	for n := 1; len(first) == 0 || string(first) == "["; n++ {
		ahead, err := s.in.Peek(n)
		if err != nil {
			break
		}
		if b := ahead[n-1]; b > ' ' {
			first = append(first, b)
		}
	}
	return first
}

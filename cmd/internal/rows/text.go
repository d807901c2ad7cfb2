package rows

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const bufferSize = 64 << 10

// binaryFormats are known by their first bytes. Their readers are too heavy for this module.
var binaryFormats = []struct{ magic, refusal string }{
	{"PK\x03\x04", "this is an Excel workbook (xlsx) or another zip file; save the sheet as CSV UTF-8, or unzip it"},
	{"\xd0\xcf\x11\xe0", "this is an Excel workbook (xls); save the sheet as CSV UTF-8"},
	{"PAR1\x15", `this is a Parquet file; convert it to JSON Lines, as with pandas.read_parquet(FILE).to_json(OUT, orient="records", lines=True)`},
	{"ARROW1\x00", arrowRefusal},
	{"\xff\xff\xff\xff", arrowRefusal}, // a stream, as in the cache of a Hugging Face data set
	{"\x28\xb5\x2f\xfd", "this is a zstd file; pipe it through zstd -dc"},
	{"\xfd7zXZ", "this is an xz file; pipe it through xz -dc"},
	{"BZh", "this is a bzip2 file; pipe it through bzip2 -dc"},
}

const arrowRefusal = "this is an Arrow or Feather file; convert it to JSON Lines, " +
	`as with datasets.Dataset.from_file(FILE).to_json(OUT) or pandas.read_feather(FILE).to_json(OUT, orient="records", lines=True)`

// open returns the text of a file in UTF-8. With no encoding to convert from,
// bytes pass as they are, so that checkEncoding can find the rows that are not UTF-8.
func (o *Options) open(r io.Reader) (*bufio.Reader, error) {
	if o.Encoding.Encoding == textunicode.UTF8 { // its decoder would turn bad bytes into U+FFFD, which a file may rightly hold
		o.Encoding = Encoding{}
	}
	from := cmp.Or(o.Encoding.Encoding, encoding.Nop)
	in := bufio.NewReaderSize(r, bufferSize)
	if startsWith(in, "\x1f\x8b") {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, fmt.Errorf("the gzip file cannot be read: %w", err)
		}
		in = bufio.NewReaderSize(unzipped, bufferSize)
	}
	for _, format := range binaryFormats {
		if startsWith(in, format.magic) {
			return nil, errors.New(format.refusal)
		}
	}
	return bufio.NewReader(transform.NewReader(in, textunicode.BOMOverride(from.NewDecoder()))), nil
}

// An Encoding is a character set, with the name that the user gave it. The zero value is UTF-8.
// Callers look the name up, as the tables of all the encodings are too large for a program in a browser.
type Encoding struct {
	Name string
	encoding.Encoding
}

// startsWith peeks a byte at a time, so as not to wait for more than a short first row.
func startsWith(in *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		start, _ := in.Peek(n) // a later read meets the error again
		if string(start) != prefix[:n] {
			return false
		}
	}
	return true
}

var errNotUTF8 = errors.New("the text is not UTF-8; name its encoding, as with --encoding gbk, windows-1252 or utf-16le")

// checkEncoding reports text that was saved in another encoding than it was read in.
func (o *Options) checkEncoding(text string) error {
	switch {
	case !utf8.ValidString(text):
		return errNotUTF8
	case o.Encoding.Encoding != nil && strings.ContainsRune(text, utf8.RuneError): // the decoder's mark for bytes that it does not know
		return fmt.Errorf("the text is not in %s; give another --encoding, or none for UTF-8", o.Encoding.Name)
	}
	return nil
}

// A line is one line of a file, without its end.
type line struct {
	number  int
	text    string
	tooLong bool // then text is empty
}

// A source reads lines that end in LF, CRLF or CR, and goes on after one that is too long.
type source struct {
	in      *bufio.Reader
	limit   int    // the most bytes in a line
	ended   int    // lines read so far
	afterCR bool   // so an LF that comes next ends no further line
	err     error  // what ended the reading; every later read returns it too
	unread  []line // to be read again, first to last
}

// peek returns the bytes at hand, and waits only if there are none.
func (s *source) peek() ([]byte, error) {
	for s.err == nil {
		first, err := s.in.Peek(1)
		if s.err = err; err != nil {
			break
		}
		secondHalf := s.afterCR && first[0] == '\n'
		s.afterCR = false
		if !secondHalf {
			return s.in.Peek(s.in.Buffered())
		}
		s.in.Discard(1)
	}
	return nil, s.err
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

// nextFilled returns the next line that is neither blank nor mere decoration.
func (s *source) nextFilled() (line, error) {
	for {
		l, err := s.next()
		if err != nil || l.tooLong || !isBlank(l.text) && !isDecoration(l.text) {
			return l, err
		}
	}
}

// isBlank reports whether text is an empty cell or row, as a spreadsheet writes them.
func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && r != ',' && r != ';' && r != '"' })
}

// isDecoration reports a Markdown fence, or a rule such as stands below a header.
func isDecoration(text string) bool {
	isRule := strings.TrimLeft(text, "-=+|: \t") == "" && (strings.Contains(text, "--") || strings.Contains(text, "=="))
	return isRule || strings.HasPrefix(text, "```") && fence.MatchString(text)
}

var fence = regexp.MustCompile("^`+ ?[A-Za-z]*[\\s,;]*$")

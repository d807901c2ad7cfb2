package rows

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24"
	"example.com/make24/internal/lazy"
	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	bufferSize  = 64 << 10
	maxRowBytes = 4 << 20
)

var errRowTooLong = fmt.Errorf("%w: the row is longer than 4 MiB", make24.ErrLimit)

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
func (o *Options) open(r io.Reader) (*source, error) {
	from := cmp.Or(o.Encoding, encoding.Nop)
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
	text := &lineEnds{Reader: transform.NewReader(in, textunicode.BOMOverride(from.NewDecoder()))}
	return &source{in: bufio.NewReaderSize(text, bufferSize)}, nil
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
	case !utf8.ValidString(text), strings.Contains(text, "\x00"): // as UTF-16 without its mark has
		return errNotUTF8
	case o.Encoding != nil && strings.ContainsRune(text, utf8.RuneError): // the decoder's mark for bytes that it does not know
		return fmt.Errorf("the text is not in %v; give another --encoding, or none for UTF-8", o.Encoding)
	}
	return nil
}

// A line is one line of a file, without its end. One that is longer than a row may be comes in pieces.
type line struct {
	number int
	text   string
	isCut  bool // the line goes on in the next piece
}

func (l line) isTooLong() bool { return len(l.text) > maxRowBytes }

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

func (l line) wrap(err error) error { return l.errorf("%w", err) }

// lineEnds turns CR and CRLF into LF. It does not wait to see what follows a CR, as the writer may be waiting for a reply.
type lineEnds struct {
	io.Reader
	afterCR bool
}

func (r *lineEnds) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if !r.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !r.afterCR {
			kept = append(kept, c)
		}
		r.afterCR = c == '\r'
	}
	return len(kept), err
}

// A source reads lines, and can take them back.
type source struct {
	in     *bufio.Reader
	ended  int    // the count of line ends so far
	last   line   // the piece that was returned last
	unread []line // to be returned again, first to last
	err    error  // what ended the reading; every later read returns it too
}

// nextPiece returns the next line, or the next piece of one that is cut.
func (s *source) nextPiece() (line, error) {
	if len(s.unread) > 0 {
		s.last, s.unread = s.unread[0], s.unread[1:]
		return s.last, nil
	}
	if s.err != nil {
		return line{}, s.err
	}
	var text strings.Builder
	err := bufio.ErrBufferFull
	for err == bufio.ErrBufferFull && text.Len() <= maxRowBytes {
		var part []byte
		part, err = s.in.ReadSlice('\n')
		text.Write(part)
	}
	isCut := err == bufio.ErrBufferFull
	if err != nil && !isCut {
		if s.err = err; text.Len() == 0 || err != io.EOF { // a failure may have cut the line short
			return line{}, err
		}
	}
	s.last = line{s.ended + 1, strings.TrimSuffix(text.String(), "\n"), isCut}
	if !isCut {
		s.ended++
	}
	return s.last, nil
}

// next returns the next line, or the first piece of it.
func (s *source) next() (line, error) {
	for s.last.isCut {
		if _, err := s.nextPiece(); err != nil {
			return line{}, err
		}
	}
	return s.nextPiece()
}

// nextFilled returns the next line that is not blank, a Markdown fence or a horizontal rule.
func (s *source) nextFilled() (line, error) {
	for {
		l, err := s.next()
		if err != nil || l.isCut || !isBlank(l.text) && !isFence(l.text) && !isRule(l.text) {
			return l, err
		}
	}
}

// forEachLine calls read on each line that nextFilled returns, until either has an error. At the end, that is io.EOF.
func (s *source) forEachLine(read func(line) error) (err error) {
	for err == nil {
		var l line
		if l, err = s.nextFilled(); err == nil {
			err = read(l)
		}
	}
	return err
}

// putBack makes the source return the lines again.
func (s *source) putBack(lines ...line) { s.unread, s.last = slices.Concat(lines, s.unread), line{} }

// peek returns what nextFilled will, or an empty line if that is an error.
func (s *source) peek() line {
	l, err := s.nextFilled()
	if err == nil {
		s.putBack(l)
	}
	return l
}

// isBlank reports whether text is an empty cell or row, as a spreadsheet writes them.
func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && r != ',' && r != ';' && r != '"' })
}

func isRule(text string) bool {
	return strings.TrimLeft(text, "-=+|: \t") == "" && (strings.Contains(text, "--") || strings.Contains(text, "=="))
}

var fence = lazy.Regexp("^`+ ?[A-Za-z]*[\\s,;]*$")

func isFence(text string) bool { return strings.HasPrefix(text, "```") && fence().MatchString(text) }

// A feeder gives a CSV or JSON decoder one line at a time, so that the line at which the decoder stands is known.
type feeder struct {
	next    func() (line, error)
	pending string // the rest of the current line
	room    int    // the bytes that the current row may still take
	tooLong error  // is returned once there is no room
}

func (f *feeder) Read(p []byte) (int, error) {
	if f.room < 0 {
		return 0, f.tooLong
	}
	if f.pending == "" {
		l, err := f.next()
		if err != nil {
			return 0, err
		}
		if f.pending = l.text; !l.isCut {
			f.pending += "\n"
		}
	}
	n := copy(p, f.pending)
	f.pending, f.room = f.pending[n:], f.room-n
	return n, nil
}

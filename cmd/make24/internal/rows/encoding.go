package rows

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const bufferSize = 64 << 10

// binaryFormats are known by their first bytes. Their readers are too heavy for this module.
var binaryFormats = []struct{ magic, refusal string }{
	{"PK\x03\x04", "this is an Excel workbook (xlsx) or another zip file; save the sheet as CSV UTF-8, or unzip it"},
	{"\xd0\xcf\x11\xe0", "this is an Excel workbook (xls); save the sheet as CSV UTF-8"},
	{"PAR1\x15", `this is a Parquet file; convert it to JSON Lines, as with pandas.read_parquet(FILE).to_json(OUT, orient="records", lines=True)`},
	{"\x28\xb5\x2f\xfd", "this is a zstd file; pipe it through zstd -dc"},
	{"\xfd7zXZ", "this is an xz file; pipe it through xz -dc"},
	{"BZh", "this is a bzip2 file; pipe it through bzip2 -dc"},
}

// open returns the text of a file in UTF-8. With no encoding to convert from,
// bytes pass as they are, so that checkEncoding can find the rows that are amiss.
func (o *Options) open(r io.Reader) (*bufio.Reader, error) {
	from, err := o.encoding()
	if err != nil {
		return nil, err
	}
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
	return bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(from.NewDecoder()))), nil
}

func (o *Options) encoding() (encoding.Encoding, error) {
	if o.Encoding == "" {
		return encoding.Nop, nil
	}
	from, err := htmlindex.Get(o.Encoding)
	if err != nil {
		return nil, fmt.Errorf("--encoding takes a name such as gbk, big5, shift_jis, windows-1252 or utf-16le, not %s", quote(o.Encoding))
	}
	return from, nil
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
	case o.Encoding != "" && strings.ContainsRune(text, utf8.RuneError): // the decoder's mark for bytes that it does not know
		return fmt.Errorf("the text is not in %s; give another --encoding, or none for UTF-8", o.Encoding)
	}
	return nil
}

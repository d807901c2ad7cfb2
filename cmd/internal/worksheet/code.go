package worksheet

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

// codeMark starts a code, and names its form. Links hold codes, so every form that was ever written must still be read.
const codeMark = "1."

// Limits on a set that anyone may have written.
const (
	MaxCoded      = 1000          // exercises, on all the sheets
	maxCodedBytes = 4 << 20       // of JSON; ample for that many
	maxCodedItems = 50 * MaxCoded // in its lists and objects, as each takes far more memory than text
)

// Code returns s as text that is safe in a URL: its JSON, compressed by zlib, whose checksum shows a damaged link.
func (s Set) Code() string {
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // none of these can fail
	json.NewEncoder(w).Encode(s)
	w.Close()
	return codeMark + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// ParseCode reads what [Set.Code] writes. Call [Set.Check] on the result before any other method.
func ParseCode(code string) (s Set, err error) {
	text, isMarked := strings.CutPrefix(code, codeMark)
	if !isMarked {
		return s, fmt.Errorf("this release reads codes that start with %q", codeMark)
	}
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text)))
	if err != nil {
		return s, err
	}
	data, err := io.ReadAll(io.LimitReader(r, maxCodedBytes+1))
	switch {
	case err != nil:
		return s, err
	case len(data) > maxCodedBytes || bytes.Count(data, []byte(",")) > maxCodedItems:
		return s, errors.New("it holds too much")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&s)
	return s, err
}

// Check refuses a set from an untrusted source if it is malformed, or if any line of its key is wrong.
func (s Set) Check(ctx context.Context, settings make24.Settings) error {
	printed := slices.Concat(s.Sheets...)
	switch {
	case len(s.Sheets) == 0 || slices.ContainsFunc(s.Sheets, func(sheet []int) bool { return len(sheet) == 0 }):
		return errors.New("it has an empty sheet, or none")
	case len(printed) > MaxCoded:
		return fmt.Errorf("it has more than %d puzzles", MaxCoded)
	case slices.Min(printed) < 0 || slices.Max(printed) >= len(s.Exercises):
		return errors.New("a sheet refers to a puzzle that is not there")
	}
	for i, e := range s.Exercises {
		if err := e.check(ctx, settings); err != nil {
			return fmt.Errorf("puzzle %d: %w", i+1, err)
		}
	}
	return nil
}

func (e Exercise) check(ctx context.Context, settings make24.Settings) error {
	texts := append([]string{e.Target}, e.Cards...)
	if len(e.Solution)+len(strings.Join(texts, " ")) > maxCodedBytes/MaxCoded { // a short code may have it printed many times
		return errors.New("it is too long")
	}
	var numbers []make24.Rat
	for _, text := range texts {
		x, err := rows.ParseNumber(text)
		if err != nil {
			return err
		}
		numbers = append(numbers, x)
	}
	p := make24.Puzzle{Numbers: numbers[1:], Target: numbers[0], Rules: e.Rules}
	if e.Solution != "" {
		verdict, err := settings.Check(ctx, p, e.Answer(make24.English))
		return cmp.Or(err, verdict.Err())
	}
	switch _, err := settings.Solve(ctx, p); {
	case err == nil:
		return errors.New("it has a solution, and the key says that it has none")
	case !errors.Is(err, make24.ErrNoSolution):
		return err
	}
	return nil
}

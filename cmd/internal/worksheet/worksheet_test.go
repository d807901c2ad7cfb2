package worksheet

import (
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/make24"
)

func TestSheetsShareAsLittleAsTheyCan(t *testing.T) {
	for _, c := range []struct{ pool, sheets, each, mostInCommon int }{
		{175, 30, 20, 3}, // no way has under 2, as the average pair has 1.7
		{175, 9, 20, 1},
		{21, 21, 20, 19},
		{40, 30, 20, 12},
	} {
		sheets, uses, inCommon := share(c.pool, c.sheets, c.each), make([]int, c.pool), 0
		for i, sheet := range sheets {
			if different := len(slices.Compact(slices.Sorted(slices.Values(sheet)))); different != c.each {
				t.Errorf("%v: a sheet has %d different exercises", c, different)
			}
			for _, e := range sheet {
				uses[e]++
			}
			for _, other := range sheets[:i] {
				shared := slices.DeleteFunc(slices.Clone(sheet), func(e int) bool { return !slices.Contains(other, e) })
				inCommon = max(inCommon, len(shared))
			}
		}
		if inCommon > c.mostInCommon || slices.Max(uses) > slices.Min(uses)+1 {
			t.Errorf("%v: two sheets have %d in common, and exercises are used %d to %d times", c, inCommon, slices.Min(uses), slices.Max(uses))
		}
	}
}

func sampleSet() Set {
	return Set{
		Method: "4 × 6",
		Exercises: []Exercise{
			{Cards: []string{"4", "6", "0.5"}, Target: "24", Rules: make24.Rules{AllowUnused: true}, Solution: "6 × 4"},
			{Cards: []string{"1", "1"}, Target: "−3"},
		},
		Sheets: [][]int{{0, 1}, {1}},
	}
}

// firstCode is in the first form. Links hold such codes, so it must never be rewritten.
const firstCode = "1.eNpUjj1OxDAQRntOEX0lDBBDSOGrRFZkJZMfydjIYwNS5J6ahgNxE06CrC12txt97430Drxy2sIMja75_Wl6EPiT47QLC_RwYLJxrhc6ECpuH15gCMnGlRM0niqI2VX_gHUufIzZZ-EZOsXMBB_GJdop7cEL9GKdnEbPq037O5_H8CbQuLu_fUQhSHC5PkGjr3EdCl0EKRDUVcrf1_cziiHIxpyqNLSkDA3KmHLzHwAA___BFksF"

func TestAStoredCodeIsRead(t *testing.T) {
	for _, code := range []string{firstCode, sampleSet().Code()} {
		if got, err := ParseCode(code); err != nil || !reflect.DeepEqual(got, sampleSet()) || got.Check(t.Context(), make24.Settings{}) != nil {
			t.Errorf("%s is read as %v, %v", code, got, err)
		}
	}
}

func TestADamagedCodeIsRefused(t *testing.T) {
	for i := range len(firstCode) - 1 { // the last character has bits to spare
		changed := []byte(firstCode)
		changed[i] ^= 1
		for _, code := range []string{firstCode[:i], string(changed)} {
			if got, err := ParseCode(code); err == nil && !reflect.DeepEqual(got, sampleSet()) {
				t.Errorf("%s is read as %v", code, got)
			}
		}
	}
}

func TestAForgedSetIsRefused(t *testing.T) {
	for says, forge := range map[string]func(*Set){
		"empty sheet":      func(s *Set) { s.Sheets[1] = nil },
		"not there":        func(s *Set) { s.Sheets[1][0] = 2 },
		"more than 1000":   func(s *Set) { s.Sheets[1] = make([]int, MaxCoded) },
		"too much":         func(s *Set) { s.Method = strings.Repeat(" ", maxCodedBytes) },
		"too long":         func(s *Set) { s.Exercises[0].Solution += strings.Repeat(" ", 5000) },
		"not a number":     func(s *Set) { s.Exercises[0].Cards[2] = "<b>" },
		"puzzle 1":         func(s *Set) { s.Exercises[0].Solution = "6 + 4" },
		"says that it has": func(s *Set) { s.Exercises[0].Solution = "" },
	} {
		s := sampleSet()
		forge(&s)
		s, err := ParseCode(s.Code())
		if err == nil {
			err = s.Check(t.Context(), make24.Settings{})
		}
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error about %q", err, says)
		}
	}
}

// A checksum would stop nearly every change to a code, so the fuzzer changes the set too.
func FuzzCode(f *testing.F) {
	f.Add(firstCode, "4", "6 × 4", 1)
	f.Fuzz(func(t *testing.T, code, card, solution string, index int) {
		forged := sampleSet()
		forged.Exercises[0].Cards[0], forged.Exercises[0].Solution, forged.Sheets[1][0] = card, solution, index
		for _, code := range []string{code, forged.Code()} {
			if s, err := ParseCode(code); err == nil && s.Check(t.Context(), make24.Settings{}) == nil {
				s.Write(io.Discard, Options{}) // an error is fine, and a panic is not
			}
		}
	})
}

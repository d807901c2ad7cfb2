package make24

import (
	"fmt"
	"slices"
	"testing"
)

func TestShapeCodes(t *testing.T) {
	for n, want := range map[int]string{
		0: "[]",
		1: "[0]",
		4: "[101010 101100 110010 110100 111000]",
		5: "[10101010 10101100 10110010 10110100 10111000 11001010 11001100 " +
			"11010010 11010100 11011000 11100010 11100100 11101000 11110000]",
		34: "[]",
	} {
		if got := fmt.Sprint(slices.Collect(Shapes(n))); got != want {
			t.Errorf("Shapes(%d) = %s, want %s", n, got, want)
		}
	}
}

func TestShapesAreCatalan(t *testing.T) {
	for n, catalan := 1, 1; n <= 12; n, catalan = n+1, catalan*(4*n-2)/(n+1) {
		shapes := slices.Collect(Shapes(n))
		if !slices.IsSorted(shapes) || len(slices.Compact(shapes)) != catalan {
			t.Errorf("Shapes(%d) has %d codes; want %d different ones, ascending", n, len(shapes), catalan)
		}
	}
	for first := range Shapes(33) {
		if first != 0xAAAAAAAAAAAAAAAA {
			t.Errorf("the first of the longest shapes is %v", first)
		}
		break
	}
}

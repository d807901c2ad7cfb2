package sieve

import (
	"math/bits"
	"slices"
)

// The residues lie round a circle, and the position of one is how far round it is, in 32 bits. The
// position of a sum or a product can be found, nearly, without reducing anything modulo the prime:
// whole turns just overflow. That is the first half of Shoup multiplication, and a filter needs no more.

// A line gives the position of slope × y + intercept, for any residue y.
type line struct {
	low, high uint64 // what a unit of y's low and high 32 bits adds, in 2^-64 of a turn
	intercept uint32
}

// slack is more than the distance between any two estimates of one position. Each
// product falls short by less than 2¼, and a sum or a difference has two of them.
const slack = 8

func (l line) at(y residue) uint32 {
	return uint32((uint64(uint32(y))*l.low+uint64(y>>32)*l.high)>>32) + l.intercept
}

// scaling returns the line of x × y.
func (f *field) scaling(x residue) line {
	// Shoup's quotient, 2^64 × x / prime rounded down, is an exact division once the
	// remainder is taken off; and that remainder is the Montgomery form of x.
	return line{low: -uint64(x) * f.primeInverse, high: -uint64(f.mul(x, f.twoTo32)) * f.primeInverse}
}

// line returns the line of apply(formula, x, y), or of its negative, which is the same to a filter.
func (f *field) line(formula formula, x residue) line {
	if products.has(formula) {
		return f.scaling(x)
	}
	l := f.identity
	l.intercept = l.at(x)
	if formula != aPlusB {
		l.intercept = -l.intercept
	}
	return l
}

// A filter is a Bloom filter of one hash. It folds the circle in half, so that x and -x
// are alike, and has a bit for each short arc, which is set if a value lies on or near it.
type filter struct {
	words []uint32
	shift uint32 // an arc has 2^shift positions
}

const (
	filterBitsPerValue = 64

	// A filter has more bits for each value while it fits the nearest cache.
	roomyBitsPerValue = 512
	roomyBits         = 16 << 10 * 8

	maxFilterWidth = 26 // leaves arcs of 32 positions, so that the slack on both sides spans at most two
)

// reset empties the filter, and makes room for n values.
func (f *filter) reset(n int) {
	wanted := max(64, int64(n)*filterBitsPerValue, min(int64(n)*roomyBitsPerValue, roomyBits))
	width := min(bits.Len64(uint64(wanted-1)), maxFilterWidth)
	words := 1 << (width - 5)
	f.words = slices.Grow(f.words[:0], words)[:words]
	clear(f.words)
	f.shift = uint32(31 - width)
}

func arcOf(position, shift uint32) uint32 {
	folded := position ^ uint32(int32(position)>>31)
	return folded >> (shift & 31)
}

// addAll adds the values that a line gives for ys.
func (f *filter) addAll(ys []residue, l line) {
	words, shift := f.words, f.shift
	for _, y := range ys {
		position := l.at(y)
		before, after := arcOf(position-slack, shift), arcOf(position+slack, shift)
		words[before/32] |= 1 << (before % 32)
		if after != before {
			words[after/32] |= 1 << (after % 32)
		}
	}
}

// The most lines that one probe takes, and the most values for each line.
const (
	maxLines  = 16
	maxProbed = 512
)

// lanes is how many values a hit covers, and a vector holds.
const lanes = 8

// A hit says for which of some values a line's result may be in the filter.
type hit struct {
	first uint16 // the index of the first value, a multiple of lanes
	line  uint8
	lanes uint8 // bit i stands for index first + i
}

// A hitSpace has room for all the hits of one probe.
type hitSpace [maxLines * maxProbed / lanes]hit

// probeGo tries each line with each of ys, and returns the hits in that order.
// A long search spends most of its time here, or in the vector twin.
func (f *filter) probeGo(space *hitSpace, lines []line, ys []residue) []hit {
	hits := space[:0]
	for k, l := range lines {
		for i := f.skip(l, ys, 0); i < len(ys); i = f.skip(l, ys, i+1) {
			next := hit{first: uint16(i - i%lanes), line: uint8(k)}
			if last := len(hits) - 1; last < 0 || hits[last].first != next.first || hits[last].line != next.line {
				hits = append(hits, next)
			}
			hits[len(hits)-1].lanes |= 1 << (i % lanes)
		}
	}
	return hits
}

// skip returns the first index from start on that is a hit, or the length of ys.
//
//go:noinline
func (f *filter) skip(l line, ys []residue, start int) int {
	words, shift := f.words, f.shift
	for i, y := range ys[start:] {
		arc := arcOf(l.at(y), shift)
		if words[arc/32]&(1<<(arc%32)) != 0 {
			return start + i
		}
	}
	return len(ys)
}

package sieve

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// passing lists the indexes of those ys for which a line passes the filter.
func (f *filter) passing(l line, ys []residue) (list []int) {
	for _, h := range f.probe(new(hitSpace), []line{l}, ys) {
		for lane := range lanes {
			if h.lanes>>lane&1 != 0 {
				list = append(list, int(h.first)+lane)
			}
		}
	}
	return list
}

// randomResidues returns residues, some of them at the ends of the circle and of its halves.
func randomResidues(random *rand.Rand, prime uint64, n int) []residue {
	edges := []uint64{0, 1, 1<<32 - 1, 1 << 32, prime / 2, prime/2 + 1, prime - 1}
	list := make([]residue, n)
	for i := range list {
		list[i] = residue(random.Uint64N(prime))
		if random.IntN(8) == 0 {
			list[i] = residue(edges[random.IntN(len(edges))])
		}
	}
	return list
}

// FuzzProbe holds the kernel that this processor uses to its pure Go twin, and both to the exact results.
func FuzzProbe(f *testing.F) {
	for n := range uint16(100) {
		f.Add(uint64(n), n, uint16(1)<<(n%14))
	}
	f.Add(uint64(0), uint16(maxProbed), uint16(1))
	f.Fuzz(func(t *testing.T, seed uint64, length, room uint16) {
		random := rand.New(rand.NewPCG(seed, 0))
		field := newField(nthPrime(random.IntN(3)))
		ys := randomResidues(random, field.prime, int(length)%(maxProbed+1))
		var filter filter
		filter.reset(int(room))
		var lines []line
		for _, x := range randomResidues(random, field.prime, maxLines-int(seed%(maxLines+1))) {
			formula := formula(random.IntN(int(formulaCount)))
			var added []int
			for i, y := range ys {
				if random.IntN(4) == 0 {
					filter.addAll([]residue{field.abs(field.apply(formula, x, y))}, field.identity)
					added = append(added, i)
				}
			}
			lines = append(lines, field.line(formula, x))
			passing := filter.passing(field.line(formula, x), ys)
			for _, i := range added {
				if _, passes := slices.BinarySearch(passing, i); !passes {
					t.Fatalf("formula %d of %d and %d is in the filter, but does not pass", formula, x, ys[i])
				}
			}
		}
		got, twin := filter.probe(new(hitSpace), lines, ys), filter.probeGo(new(hitSpace), lines, ys)
		if !slices.Equal(got, twin) {
			t.Fatalf("the kernel's hits are %v, and its twin's %v", got, twin)
		}
	})
}

// In the largest filter, one value in ten lies so near the end of its arc that an estimate may fall in the next.
func TestFilterAllowsForRounding(t *testing.T) {
	random, field := rand.New(rand.NewPCG(1, 2)), newField(firstPrime)
	var filter filter
	filter.reset(1 << 30)
	for formula := range formulaCount {
		for _, x := range randomResidues(random, field.prime, 20) {
			ys := randomResidues(random, field.prime, 200)
			filter.addAll(field.appendAll(make([]residue, 0, len(ys)), formula, []residue{x}, ys), field.identity)
			if got := filter.passing(field.line(formula, x), ys); len(got) != len(ys) {
				t.Fatalf("formula %d of %d: only %d of %d results pass", formula, x, len(got), len(ys))
			}
		}
	}
}

func TestFilterPassesFewOthers(t *testing.T) {
	random, field := rand.New(rand.NewPCG(1, 2)), newField(firstPrime)
	var filter filter
	filter.reset(10_000)
	for n := range int64(10_000) {
		filter.addAll([]residue{field.fromInt(n)}, field.identity)
	}
	ys := make([]residue, maxProbed)
	for i := range ys {
		ys[i] = field.fromInt(10_000 + random.Int64N(1e6))
	}
	if got := len(filter.passing(field.identity, ys)); got > len(ys)/16 {
		t.Errorf("%d of %d other values pass", got, len(ys))
	}
}

func TestFieldsAgreeWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for attempt := range 20 {
		f := newField(nthPrime(attempt))
		if !new(big.Int).SetUint64(f.prime).ProbablyPrime(0) || f.prime/belowPrimes != 1 {
			t.Fatalf("%d is not a prime of 62 bits", f.prime)
		}
		for range 20 {
			x, y := big.NewInt(int64(random.Uint64())), big.NewInt(int64(random.Uint64()))
			a, b := f.fromBig(x), f.fromBig(y)
			if f.add(a, b) != f.fromBig(new(big.Int).Add(x, y)) || f.sub(a, b) != f.fromBig(new(big.Int).Sub(x, y)) ||
				f.mul(a, b) != f.fromBig(new(big.Int).Mul(x, y)) || f.mul(a, f.inverse(a)) != f.fromInt(1) {
				t.Fatalf("wrong arithmetic on %v and %v modulo %d", x, y, f.prime)
			}
		}
	}
}

// BenchmarkProbe times one look-up, by the kernel that this processor uses and by its pure Go twin.
func BenchmarkProbe(b *testing.B) {
	random, field := rand.New(rand.NewPCG(1, 2)), newField(firstPrime)
	var f filter
	f.reset(500)
	f.addAll(randomResidues(random, field.prime, 500), field.identity)
	ys := randomResidues(random, field.prime, 250)
	var lines []line
	for _, x := range randomResidues(random, field.prime, 100*maxLines) {
		lines = append(lines, field.scaling(x))
	}
	space := new(hitSpace)
	for _, kernel := range []struct {
		name  string
		probe func(*hitSpace, []line, []residue) []hit
	}{{"chosen", f.probe}, {"go", f.probeGo}} {
		b.Run("kernel="+kernel.name, func(b *testing.B) {
			for b.Loop() {
				for batch := range slices.Chunk(lines, maxLines) {
					kernel.probe(space, batch, ys)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(lines)*len(ys)), "ns/look-up")
		})
	}
}

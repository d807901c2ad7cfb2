//go:build !amd64 || purego

package sieve

// probe tries each line with each of ys, and returns the hits in that order.
func (f *filter) probe(space *hitSpace, lines []line, ys []residue) []hit {
	return f.probeGo(space, lines, ys)
}

//go:build !purego

package sieve

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../tools ./probe -out ../internal/sieve/probe_amd64.s

// probe tries each line with each of ys, and returns the hits in that order.
func (f *filter) probe(space *hitSpace, lines []line, ys []residue) []hit {
	if !cpu.X86.HasAVX2 || len(ys) < lanes || len(lines) == 0 {
		return f.probeGo(space, lines, ys)
	}
	if len(lines) > maxLines || len(ys) > maxProbed {
		panic("sieve: the hits of a probe might not fit") // the assembly checks no bounds
	}
	return space[:probeAVX2(space, lines, ys, &f.words[0], f.shift)]
}

// probeAVX2 is probeGo for one line or more, and a vector's worth of values or more. It returns the count of hits.
//
//go:noescape
func probeAVX2(space *hitSpace, lines []line, ys []residue, words *uint32, shift uint32) int

package make24

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// All of a dealer's chance comes from published algorithms, which give the same on every machine and with
// every version of Go. Saved dealers rely on what this file computes, so it cannot change.

// A dealKey picks one of many orders.
type dealKey [sha256.Size]byte

// newDealKey returns the key for the nth use of a seed for some purpose.
func newDealKey(seed uint64, purpose string, n int64) dealKey {
	text := binary.BigEndian.AppendUint64(nil, seed)
	text = binary.BigEndian.AppendUint64(text, uint64(n))
	return sha256.Sum256(append(text, purpose...))
}

func (k dealKey) hash(tag byte, data []byte) [sha256.Size]byte {
	text := make([]byte, 0, 2*sha256.Size)
	text = append(text, k[:]...)
	text = append(text, tag)
	return sha256.Sum256(append(text, data...))
}

// order returns the numbers from 0 to n-1 in a random order. It is for a few: n is at most 256.
func (k dealKey) order(n int) []int {
	order, lots := make([]int, n), make([][sha256.Size]byte, n)
	for i := range order {
		order[i] = i
		lots[i] = k.hash(byte(i), nil)
	}
	slices.SortFunc(order, func(i, j int) int { return bytes.Compare(lots[i][:], lots[j][:]) })
	return order
}

// A permutation is a random order of the numbers below any size, which takes no memory.
//
// It is a Feistel network with cycle walking (Black and Rogaway, "Ciphers with Arbitrary Finite
// Domains"). A number is a pair of digits in a base whose square is a little over the size. Each round
// adds a hash of one digit to the other, which can be undone, so no two numbers end as the same.
// One that ends beyond the size goes through again.
//
// If the size does not fit a word, only a number's remainder modulo maxDealt is permuted, which is
// enough to keep any two apart. Its quotient is drawn at random.
type permutation struct {
	key    dealKey
	size   Rat
	length int64 // the size, or else maxDealt
	base   uint64
}

func newPermutation(k dealKey, size Rat) permutation {
	const margin = 3 // rounds the root up, and keeps off the smallest squares, which mix poorly
	length, fits := size.Int64()
	if !fits {
		length = maxDealt
	}
	return permutation{k, size, length, uint64(math.Sqrt(float64(length))) + margin}
}

// at returns the number at place i, which is below the length.
func (p permutation) at(i int64) Rat {
	x := p.encipher(uint64(i))
	for x >= uint64(p.length) {
		x = p.encipher(x)
	}
	if p.size.big == nil {
		return Int(x)
	}
	lot := make([]byte, p.size.height()/8) // far more than a quotient needs, so that the draw is fair
	rand.NewChaCha8(p.key.hash(0, binary.BigEndian.AppendUint64(nil, x))).Read(lot)
	greatest, _ := quoRem(p.size.Sub(Int(x+1)), Int(p.length))
	_, quotient := quoRem(fromParts(new(big.Int).SetBytes(lot), bigOne), greatest.Add(Int(1)))
	return quotient.Mul(Int(p.length)).Add(Int(x))
}

func (p permutation) encipher(x uint64) uint64 {
	const rounds = 8
	high, low := x/p.base, x%p.base
	for round := range rounds {
		roundKey := binary.BigEndian.Uint32(p.key[4*round:])
		sum, _ := bits.Mul64(mix(uint64(roundKey)<<32|low), p.base) // a hash, scaled to a digit
		sum += high
		if sum >= p.base {
			sum -= p.base
		}
		high, low = low, sum
	}
	return high*p.base + low
}

// mix is the finalizer of SplitMix64 (Steele, Lea and Flood), with Stafford's constants.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

package make24

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"slices"
)

// All of a dealer's chance comes from SHA-256, which gives the same on every machine and with every
// version of Go. Saved dealers rely on what this file computes, so it cannot change.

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
type permutation struct {
	key  dealKey
	size *big.Int
	base *big.Int
}

func newPermutation(k dealKey, size *big.Int) permutation {
	const margin = 3 // rounds the root up, and keeps off the smallest squares, which mix poorly
	base := new(big.Int).Sqrt(size)
	return permutation{k, size, base.Add(base, big.NewInt(margin))}
}

// at returns the number at place i, which is below the size.
func (p permutation) at(i int64) *big.Int {
	const rounds = 4
	x, high, low := big.NewInt(i), new(big.Int), new(big.Int)
	var sum, quotient big.Int
	digit := make([]byte, (p.base.BitLen()+7)/8)
	hashBytes := min(len(digit)+4, sha256.Size) // enough for the remainder to be fair
	for {
		high.QuoRem(x, p.base, low)
		for round := range byte(rounds) {
			hash := p.key.hash(round, low.FillBytes(digit))
			sum.Add(sum.SetBytes(hash[:hashBytes]), high)
			quotient.QuoRem(&sum, p.base, high)
			high, low = low, high
		}
		x.Add(x.Mul(high, p.base), low)
		if x.Cmp(p.size) < 0 {
			return x
		}
	}
}

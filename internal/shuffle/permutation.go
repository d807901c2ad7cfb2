package shuffle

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

// A Key picks one of many orders.
type Key [sha256.Size]byte

// NewKey returns the key for the nth use of a seed for some purpose.
func NewKey(seed uint64, purpose string, n int64) Key {
	text := binary.BigEndian.AppendUint64(nil, seed)
	text = binary.BigEndian.AppendUint64(text, uint64(n))
	return sha256.Sum256(append(text, purpose...))
}

func (k Key) hash(tag byte, data []byte) [sha256.Size]byte {
	text := make([]byte, 0, 2*sha256.Size)
	text = append(text, k[:]...)
	text = append(text, tag)
	return sha256.Sum256(append(text, data...))
}

// Order returns the numbers from 0 to n-1 in a random order. It is for a few: n is at most 256.
func (k Key) Order(n int) []int {
	order, lots := make([]int, n), make([][sha256.Size]byte, n)
	for i := range order {
		order[i] = i
		lots[i] = k.hash(byte(i), nil)
	}
	slices.SortFunc(order, func(i, j int) int { return bytes.Compare(lots[i][:], lots[j][:]) })
	return order
}

// A Permutation is a random order of the numbers below any size, which takes no memory.
//
// It is a Feistel network with cycle walking (Black and Rogaway, "Ciphers with Arbitrary Finite
// Domains"). A number is a pair of digits in a base whose square is a little over the size. Each round
// adds a hash of one digit to the other, which can be undone, so no two numbers end as the same.
// One that ends beyond the size goes through again.
//
// If the size does not fit a word, only a number's remainder modulo MaxLength is permuted, which is
// enough to keep any two apart. Its quotient is drawn at random.
type Permutation struct {
	Length int64 // the size, or else MaxLength

	key  Key
	size *big.Int
	base uint64
}

// MaxLength is the most numbers that can be drawn from a Permutation whose size does not fit a word.
const MaxLength = 1 << 53

// Permutation returns k's order of the numbers below a size.
func (k Key) Permutation(size *big.Int) Permutation {
	const margin = 3 // rounds the root up, and keeps off the smallest squares, which mix poorly
	length := int64(MaxLength)
	if size.IsInt64() {
		length = size.Int64()
	}
	return Permutation{length, k, size, uint64(math.Sqrt(float64(length))) + margin}
}

// At returns the number at place i, which is below the length.
func (p Permutation) At(i int64) *big.Int {
	x := p.encipher(uint64(i))
	for x >= uint64(p.Length) {
		x = p.encipher(x)
	}
	remainder := new(big.Int).SetUint64(x)
	if p.size.IsInt64() {
		return remainder
	}
	lot := make([]byte, (p.size.BitLen()+1)/8) // far more than a quotient needs, so that the draw is fair
	rand.NewChaCha8(p.key.hash(0, binary.BigEndian.AppendUint64(nil, x))).Read(lot)
	one, length := big.NewInt(1), big.NewInt(p.Length)
	quotients := new(big.Int).Sub(p.size, remainder) // how many keep the number below the size
	quotients.Sub(quotients, one).Quo(quotients, length).Add(quotients, one)
	number := new(big.Int).SetBytes(lot)
	return number.Rem(number, quotients).Mul(number, length).Add(number, remainder)
}

func (p Permutation) encipher(x uint64) uint64 {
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

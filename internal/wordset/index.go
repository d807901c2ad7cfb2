package wordset

import "math/bits"

// An Index is a hash table for items that the caller keeps in a list of its own. It numbers them from 1, in
// the order of their arrival. Items may share a hash, so the caller compares those that the index finds.
type Index struct {
	heads  []int32  // by the top bits of a hash, the latest item
	filter []uint32 // by the same bits, a Bloom filter on the next five
	items  []item
	shift  uint
}

type item struct {
	hash uint64
	next int32 // the item before it with the same head, or 0
}

// IndexBytes is the most that an Index grows by for one item.
const IndexBytes = 2*16 + 4*8

// Mix returns a hash of two words.
func Mix(x, y uint64) uint64 {
	high, low := bits.Mul64(x+y*Golden, Golden)
	return high<<32 ^ low
}

// Reset empties the index, and makes room for about n items.
func (x *Index) Reset(n int) {
	x.items = append(x.items[:0], item{})
	x.resize(n)
}

func (x *Index) resize(n int) {
	width := bits.Len(uint(n) | 15)
	x.heads, x.filter, x.shift = zeroed(x.heads, 1<<width), zeroed(x.filter, 1<<width), uint(64-width)
	for id := 1; id < len(x.items); id++ {
		x.link(int32(id))
	}
}

func (x *Index) link(id int32) {
	it := &x.items[id]
	head := it.hash >> (x.shift & 63)
	it.next, x.heads[head] = x.heads[head], id
	x.filter[head] |= 1 << (it.hash >> ((x.shift - 5) & 63) & 31)
}

// Add returns the number of a new item.
func (x *Index) Add(hash uint64) int32 {
	if len(x.items) > len(x.heads) {
		x.resize(2 * len(x.items))
	}
	id := int32(len(x.items))
	x.items = append(x.items, item{hash: hash})
	x.link(id)
	return id
}

// MayHave returns 0 only if no item has the hash, and otherwise 1. It takes no branch.
func (x *Index) MayHave(hash uint64) uint32 {
	bit := hash >> ((x.shift - 5) & 63)
	return x.filter[bit>>5] >> (bit & 31) & 1
}

// Find returns the item with this hash that isWanted accepts, or 0.
func (x *Index) Find(hash uint64, isWanted func(id int32) bool) int32 {
	id := x.heads[hash>>(x.shift&63)]
	for id != 0 && (x.items[id].hash != hash || !isWanted(id)) {
		id = x.items[id].next
	}
	return id
}

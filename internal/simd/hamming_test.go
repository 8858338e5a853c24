package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWeightedHammingCountsEachBit(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([]Bits512, 40)
	for i := range rows {
		for j := range rows[i] {
			rows[i][j] = random.Uint64()
		}
	}
	query, heavy := rows[0], rows[1]
	for j, word := range query {
		rows[2][j] = ^word
	}

	want := make([]uint16, len(rows))
	for i, row := range rows {
		for bit := range 512 {
			isSet := func(b Bits512) uint16 { return uint16(b[bit/64] >> (bit % 64) & 1) }
			want[i] += (isSet(row) ^ isSet(query)) * (1 + (HeavyBit-1)*isSet(heavy))
		}
	}
	for _, count := range []func([]uint16, []Bits512, *Bits512, *Bits512){WeightedHamming, weightedHammingPortable} {
		got := make([]uint16, len(rows))
		if count(got, rows, &query, &heavy); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/redgauge/redgauge/internal/stats"
)

func TestExactOverlapMatchesShuffling(t *testing.T) {
	const items = 149
	sizes := []int{13, 17, 17, 18}
	sets := make([][][]bool, len(sizes))
	for s, size := range sizes {
		for item := range items {
			sets[s] = append(sets[s], []bool{item < size})
		}
	}
	for _, observed := range []int{18, 50, 55, 65} {
		exact := stats.UnionAtMost(items, sizes, observed)
		shuffled := stats.ClusteredUnionAtMost(sets, observed, rand.NewPCG(1, 1))
		if exact <= 0 || math.Abs(exact-shuffled) > 0.015 {
			t.Errorf("at most %d: %v exactly, and %v by shuffling", observed, exact, shuffled)
		}
	}
}

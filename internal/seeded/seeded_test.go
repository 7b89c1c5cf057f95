package seeded_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/testkit"
)

// key takes the first digit of an item for its stratum.
func key(item string) (stratum, id string) { return item[:1], item }

func TestEverySampleIsFairAndHoldsTheSmallerOnes(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 80), 1, 4).Draw(t, "sizes")
		seed := rapid.Uint64().Draw(t, "seed")
		var items []string
		for stratum, size := range sizes {
			for n := range size {
				items = append(items, fmt.Sprintf("%d%03d", stratum, n))
			}
		}
		limit := rapid.IntRange(1, len(items)).Draw(t, "limit")
		kept := seeded.Sample(slices.Clone(items), limit, seed, key)
		if len(kept) != limit || !slices.IsSorted(kept) {
			t.Fatalf("kept %v", kept)
		}

		slices.Reverse(items)
		counts := make([]float64, len(sizes))
		for place, i := range seeded.Order(items, seed, key)[:limit] {
			stratum := items[i][0] - '0'
			counts[stratum]++
			if !slices.Contains(kept, items[i]) {
				t.Fatalf("place %d depends on the limit or the file's order", place)
			}
		}
		for stratum, size := range sizes {
			fair := float64(limit*size) / float64(len(items))
			if math.Abs(counts[stratum]-fair) > 2 {
				t.Fatalf("took %v of %v", counts, sizes)
			}
		}
	})
}

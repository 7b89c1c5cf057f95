package stats

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// IndependentCounts returns the chance that 0, 1, … all of some independent events happen.
func IndependentCounts(chances []float64) []float64 {
	counts := make([]float64, len(chances)+1)
	counts[0] = 1
	for _, p := range chances {
		for n := len(chances); n > 0; n-- {
			counts[n] *= 1 - p
			counts[n] += p * counts[n-1]
		}
		counts[0] *= 1 - p
	}
	return counts
}

// negligible is a chance too small to follow further, and the least p-value that is reported.
const negligible = 1e-100

// UnionAtMost returns the chance that sets of these sizes, each drawn at random
// from n items, cover at most observed of them. It is the permutation test of
// overlap over all permutations, as each set adds a hypergeometric number of new items.
func UnionAtMost(n int, sizes []int, observed int) float64 {
	// chance[k] is the chance that the sets so far cover k items.
	chance := make([]float64, observed+1)
	chance[0] = 1
	for _, size := range sizes {
		next := make([]float64, observed+1)
		for covered, p := range chance {
			if p > negligible {
				draw := hypergeometric{fresh: n - covered, covered: covered, size: size}
				draw.addChances(next[covered:], p)
			}
		}
		chance = next
	}
	var total float64
	for _, p := range chance {
		total += p
	}
	return min(1, max(total, negligible))
}

// hypergeometric is a draw of size items, without replacement, from some that are fresh and some that are covered.
type hypergeometric struct {
	fresh   int
	covered int
	size    int
}

// addChances adds to into[k] the chance of drawing k fresh items, times weight.
// It works from the likeliest k outward, and stops where the chances are negligible.
func (h hypergeometric) addChances(into []float64, weight float64) {
	low := max(0, h.size-h.covered)
	high := min(h.size, h.fresh, len(into)-1)
	if low > high {
		return
	}
	mode := (h.size + 1) * (h.fresh + 1) / (h.fresh + h.covered + 2)
	mode = min(max(mode, low), high)
	peak := weight * h.chance(mode)

	chance := peak
	for k := mode; k <= high && chance > negligible; k++ {
		into[k] += chance
		chance *= h.ratio(k)
	}
	chance = peak
	for k := mode - 1; k >= low && chance > negligible; k-- {
		chance /= h.ratio(k)
		into[k] += chance
	}
}

// chance returns the chance of drawing k fresh items.
func (h hypergeometric) chance(k int) float64 {
	return math.Exp(logChoose(h.fresh, k) + logChoose(h.covered, h.size-k) - logChoose(h.fresh+h.covered, h.size))
}

// ratio returns the chance of k+1 fresh items over that of k.
func (h hypergeometric) ratio(k int) float64 {
	return float64(h.fresh-k) * float64(h.size-k) / (float64(k+1) * float64(h.covered-h.size+k+1))
}

func logChoose(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }

// ClusteredUnionAtMost is UnionAtMost for items in clusters, by simulation. sets[s][c] says which of cluster c's
// items are in set s. In a shuffle, whole clusters of one size change places.
func ClusteredUnionAtMost(sets [][][]bool, observed int, src rand.Source) float64 {
	classes := sizeClasses(sets)
	shuffles := affordableShuffles(classes)
	rng := rand.New(src)
	asFew := 0
	for shuffle := 1; shuffle <= shuffles; shuffle++ {
		covered := 0
		for _, class := range classes {
			covered += class.shuffledUnion(shuffle, rng)
		}
		if covered <= observed {
			asFew++
		}
	}
	// What was observed counts as one of the shuffles, so the chance is never zero.
	return float64(asFew+1) / float64(shuffles+1)
}

// sizeClass is the clusters of one size.
type sizeClass struct {
	size int
	// occupied holds each set's clusters that have an item in it. The others need no place.
	occupied [][][]bool
	// places is a permutation of the clusters.
	places []int
	// coveredIn holds the last shuffle in which each item was covered, which saves clearing it for the next.
	coveredIn []int
}

// sizeClasses groups the clusters by size, the smallest first.
func sizeClasses(sets [][][]bool) []*sizeClass {
	bySize := map[int]*sizeClass{}
	for c, items := range sets[0] {
		size := len(items)
		class := bySize[size]
		if class == nil {
			class = &sizeClass{size: size, occupied: make([][][]bool, len(sets))}
			bySize[size] = class
		}
		class.places = append(class.places, len(class.places))
		class.coveredIn = append(class.coveredIn, make([]int, size)...)
		for s, set := range sets {
			if slices.Contains(set[c], true) {
				class.occupied[s] = append(class.occupied[s], set[c])
			}
		}
	}
	return slices.SortedFunc(maps.Values(bySize), func(a, b *sizeClass) int { return a.size - b.size })
}

// affordableShuffles returns fewer shuffles for larger sets. It counts steps and not time, so that results repeat.
func affordableShuffles(classes []*sizeClass) int {
	const (
		maxSteps    = 20_000_000
		minShuffles = 199
		maxShuffles = 9999
	)
	stepsEach := 1
	for _, class := range classes {
		for _, clusters := range class.occupied {
			stepsEach += len(clusters) * class.size
		}
	}
	return min(max(maxSteps/stepsEach, minShuffles), maxShuffles)
}

// shuffledUnion moves each set's clusters to random places, and counts the items that any set then covers.
func (c *sizeClass) shuffledUnion(shuffle int, rng *rand.Rand) int {
	covered := 0
	for _, clusters := range c.occupied {
		for n, items := range clusters {
			// This is one step of a Fisher-Yates shuffle.
			pick := n + rng.IntN(len(c.places)-n)
			c.places[n], c.places[pick] = c.places[pick], c.places[n]
			coveredIn := c.coveredIn[c.places[n]*c.size:]
			for i, inSet := range items {
				if inSet && coveredIn[i] != shuffle {
					coveredIn[i] = shuffle
					covered++
				}
			}
		}
	}
	return covered
}

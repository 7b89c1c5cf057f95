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
		for n := len(chances); n >= 0; n-- {
			if counts[n] *= 1 - p; n > 0 {
				counts[n] += p * counts[n-1]
			}
		}
	}
	return counts
}

// negligible is a chance too small to follow further, and the least p-value that is reported.
const negligible = 1e-100

// UnionAtMost returns the chance that sets of these sizes, each drawn at random
// from n items, cover at most observed of them. It is the permutation test of
// overlap over all permutations, as each set adds a hypergeometric number of new items.
func UnionAtMost(n int, sizes []int, observed int) float64 {
	chance := make([]float64, observed+1)
	chance[0] = 1
	for _, size := range sizes {
		next := make([]float64, observed+1)
		for covered, p := range chance {
			if p > negligible {
				spreadDraw(next[covered:], p, n-covered, covered, size)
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

// spreadDraw adds to into[k] the chance p of drawing k fresh items among size, from the likeliest k outward.
func spreadDraw(into []float64, p float64, fresh, covered, size int) {
	low, high := max(0, size-covered), min(size, fresh, len(into)-1)
	if low > high {
		return
	}
	choose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	// ratio is the chance of k+1 over that of k.
	ratio := func(k int) float64 {
		return float64(fresh-k) * float64(size-k) / (float64(k+1) * float64(covered-size+k+1))
	}
	mode := min(max((size+1)*(fresh+1)/(fresh+covered+2), low), high)
	peak := p * math.Exp(choose(fresh, mode)+choose(covered, size-mode)-choose(fresh+covered, size))
	for k, q := mode, peak; k <= high && q > negligible; k, q = k+1, q*ratio(k) {
		into[k] += q
	}
	for k, q := mode-1, peak; k >= low && q > negligible; k-- {
		q /= ratio(k)
		into[k] += q
	}
}

// ClusteredUnionAtMost is UnionAtMost for items in clusters. sets[s][c] says which
// of cluster c's items are in set s, and whole clusters of one size change places.
func ClusteredUnionAtMost(sets [][][]bool, observed int, src rand.Source) float64 {
	bySize, steps := map[int]*alikeClusters{}, 1
	for c, items := range sets[0] {
		if bySize[len(items)] == nil {
			bySize[len(items)] = &alikeClusters{size: len(items), filled: make([][][]bool, len(sets))}
		}
		alike := bySize[len(items)]
		alike.places, alike.hitIn = append(alike.places, len(alike.places)), append(alike.hitIn, make([]int, len(items))...)
		for s, set := range sets {
			if slices.Contains(set[c], true) {
				alike.filled[s], steps = append(alike.filled[s], set[c]), steps+len(items)
			}
		}
	}
	const work = 20_000_000
	rng, sizes, draws, asFew := rand.New(src), slices.Sorted(maps.Keys(bySize)), min(max(work/steps, 199), 9999), 0
	for draw := 1; draw <= draws; draw++ {
		covered := 0
		for _, size := range sizes {
			covered += bySize[size].shuffledUnion(draw, rng)
		}
		if covered <= observed {
			asFew++
		}
	}
	return float64(asFew+1) / float64(draws+1)
}

// alikeClusters is the clusters of one size.
type alikeClusters struct {
	size int
	// filled holds each set's clusters that have an item in it. The others need no place.
	filled [][][]bool
	places []int
	// hitIn holds the last draw in which each item was covered.
	hitIn []int
}

func (a *alikeClusters) shuffledUnion(draw int, rng *rand.Rand) (covered int) {
	for _, clusters := range a.filled {
		for n, items := range clusters {
			pick := n + rng.IntN(len(a.places)-n)
			a.places[n], a.places[pick] = a.places[pick], a.places[n]
			for i, in := range items {
				if hit := &a.hitIn[a.places[n]*a.size+i]; in && *hit != draw {
					*hit, covered = draw, covered+1
				}
			}
		}
	}
	return covered
}

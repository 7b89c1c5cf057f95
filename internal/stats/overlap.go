package stats

import (
	"math"
	"math/rand/v2"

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
	var bySize [][]int
	places, items := map[int]int{}, 0
	for c, members := range sets[0] {
		if _, known := places[len(members)]; !known {
			places[len(members)], bySize = len(bySize), append(bySize, nil)
		}
		bySize[places[len(members)]], items = append(bySize[places[len(members)]], c), items+len(members)
	}
	const work = 200_000_000
	rng, draws, asFew := rand.New(src), min(max(work/(items*len(sets)), 199), 9999), 0
	for range draws {
		covered := 0
		for _, clusters := range bySize {
			covered += shuffledUnion(sets, clusters, rng)
		}
		if covered <= observed {
			asFew++
		}
	}
	return float64(asFew+1) / float64(draws+1)
}

func shuffledUnion(sets [][][]bool, clusters []int, rng *rand.Rand) (covered int) {
	size := len(sets[0][clusters[0]])
	hit := make([]bool, len(clusters)*size)
	for _, set := range sets {
		rng.Shuffle(len(clusters), func(i, j int) { clusters[i], clusters[j] = clusters[j], clusters[i] })
		for place, c := range clusters {
			for i, in := range set[c] {
				if in && !hit[place*size+i] {
					hit[place*size+i], covered = true, covered+1
				}
			}
		}
	}
	return covered
}

package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Differences holds paired differences, each -1, 0 or 1. A cluster's Events is the sum of its own.
type Differences []Cluster

// Paired tests the mean of some differences, and gives the interval that goes with the test.
//
// A test that flips signs, or trusts the variance that it sees, is misled when one model fails a few cases on
// every repeat and none of those was drawn. Gaffke's test allows for them:
//
//  1. Add one cluster in which every pair goes against the claim.
//  2. Give each cluster a random weight, a standard exponential.
//  3. The one-sided p is the chance that the weighted mean does not bear the claim out.
//
// With clusters of one pair this is exactly McNemar's test. The interval is the means that the test does not
// reject, so the two can't disagree.
type Paired struct {
	// kinds holds the clusters of up to size pairs. Thousands of clusters fall into a few kinds.
	kinds []clusterKind
	// size is that of the added cluster.
	size float64
	// outsized counts the pairs in larger clusters, which are all taken to go against the claim.
	outsized float64
	// sum adds up the differences of all clusters, outsized or not.
	sum float64
	// pairs counts those differences.
	pairs float64
}

// clusterKind is count clusters that each have one sum over one number of pairs.
type clusterKind struct {
	sum   float64
	pairs float64
	count float64
}

// Paired returns the test of the differences.
func (d Differences) Paired() Paired {
	counts := map[Cluster]int{}
	for _, c := range d {
		counts[c]++
	}
	largestFirst := slices.SortedFunc(maps.Keys(counts), func(a, b Cluster) int {
		return cmp.Or(b.Trials-a.Trials, a.Events-b.Events)
	})
	var p Paired
	p.sum, p.pairs = totals(d)
	p.size = float64(addedSize(largestFirst, counts))
	for _, c := range largestFirst {
		kind := clusterKind{sum: float64(c.Events), pairs: float64(c.Trials), count: float64(counts[c])}
		if kind.pairs > p.size {
			p.outsized += kind.pairs * kind.count
		} else {
			p.kinds = append(p.kinds, kind)
		}
	}
	return p
}

// addedSize returns the size of the largest cluster, unless a few are so much larger than the rest that it is
// cheaper to assume the worst of them. It looks at sizes only, so the choice can't favour a result.
func addedSize(largestFirst []Cluster, counts map[Cluster]int) int {
	// The added cluster moves a limit by one to four times its size.
	const costOfAdded = 2
	size := 0
	leastCost := math.MaxInt
	pairsInLarger := 0
	for _, c := range largestFirst {
		cost := pairsInLarger + costOfAdded*c.Trials
		if cost < leastCost {
			leastCost = cost
			size = c.Trials
		}
		pairsInLarger += c.Trials * counts[c]
	}
	return size
}

// Pairs returns the number of pairs.
func (p Paired) Pairs() int { return int(p.pairs) }

// The directions of a claim.
const (
	above = 1.0
	below = -1.0
)

// oneSided returns the p-value of the claim that direction times the true mean is above bound.
func (p Paired) oneSided(direction, bound float64) float64 {
	// This is what the other clusters must show, once they have made up for the outsized ones.
	bound = (bound*p.pairs + p.outsized) / (p.pairs - p.outsized)
	sum := make(gammaSum, 0, len(p.kinds)+1)
	sum = append(sum, gammaTerm{scale: -(1 + bound) * p.size, count: 1})
	for _, kind := range p.kinds {
		sum = append(sum, gammaTerm{scale: direction*kind.sum - bound*kind.pairs, count: kind.count})
	}
	return sum.atMostZero()
}

// P returns the two-sided p-value of no difference.
func (p Paired) P() float64 {
	switch {
	case p.sum > 0:
		return min(1, 2*p.oneSided(above, 0))
	case p.sum < 0:
		return min(1, 2*p.oneSided(below, 0))
	}
	return 1
}

// limit returns the greatest bound that direction times the true mean is shown to be above, two-sided at alpha.
func (p Paired) limit(direction, alpha float64) float64 {
	// The limit is found by bisection, between a bound that is shown and one that is not.
	shown := -1.0
	notShown := direction * p.sum / p.pairs
	// Trying zero first puts the limit on the side of it that P says, however close the call.
	if notShown > 0 {
		if p.P() < alpha {
			shown = math.SmallestNonzeroFloat64
		} else {
			notShown = 0
		}
	}
	const precision = 1e-8
	for notShown-shown > precision {
		middle := (shown + notShown) / 2
		if 2*p.oneSided(direction, middle) < alpha {
			shown = middle
		} else {
			notShown = middle
		}
	}
	return shown
}

const noPairs = "no case was scored on both sides"

// Mean returns the mean difference, with an interval that leaves out zero exactly when P is below alpha.
func (p Paired) Mean(alpha float64) Estimate {
	if p.pairs == 0 {
		return Undefined(noPairs)
	}
	return Defined(p.sum/p.pairs).Within(p.limit(above, alpha), -p.limit(below, alpha))
}

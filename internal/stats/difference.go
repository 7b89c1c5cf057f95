package stats

import (
	"math"
	"sort"
)

// Differences holds paired differences, each -1, 0 or 1. A cluster's Events is the sum of its own.
type Differences []Cluster

// limits returns the interval that the data would give if there were times as much of it.
func (d Differences) limits(times float64) (low, high float64) {
	sum, pairs := totals(d)
	size := pairs / float64(len(d))
	total := times*pairs + 2*size
	centre := times * sum / total
	added := size * size * ((1-centre)*(1-centre) + (1+centre)*(1+centre))
	half := z * math.Sqrt(times*spreadAbout(d, centre)+added) / total
	return max(-1, centre-half), min(1, centre+half)
}

// Mean returns the mean difference.
//
// The interval is that of Bonett and Price (2012), which adds one pair that
// differs each way and so stays valid when none does. Here the two added are
// whole clusters of the mean size, and the variance is taken between clusters.
func (d Differences) Mean() Estimate {
	sum, pairs := totals(d)
	if pairs == 0 {
		return Undefined("no case was scored on both sides")
	}
	return Defined(sum / pairs).Within(d.limits(1))
}

// P returns the p-value of SignFlip.
func (d Differences) P() float64 {
	sums := make([]int, len(d))
	for i, c := range d {
		sums[i] = c.Events
	}
	return SignFlip(sums)
}

// zPower is the standard normal quantile for a power of 80%.
const zPower = 0.8416212335729143

// Detectable returns about the smallest true difference that P would find four times in five, at 5%.
func (d Differences) Detectable() Estimate {
	sum, pairs := totals(d)
	k := float64(len(d))
	if pairs == 0 {
		return d.Mean()
	}
	// After Connor (1987), with a correction for continuity. A real difference adds noise of
	// its own, hence the rounds. Even with none, the exact test needs six clusters that differ
	// one way, which takes eight on average.
	noise, smallest := spreadAbout(d, sum/pairs)/(pairs*pairs), 0.0
	for range 20 {
		own := min(smallest, 0.5) * (1 - min(smallest, 0.5)) / k
		smallest = max((z+zPower)*math.Sqrt(noise+own)+1/pairs, 8/k)
	}
	if smallest > 1 {
		return Undefined("there are too few cases to detect any difference")
	}
	return Defined(smallest)
}

// PairsNeeded returns how many pairs like these would bring the upper limit
// below margin, or 0 if their mean is not below it.
func (d Differences) PairsNeeded(margin float64) int {
	sum, pairs := totals(d)
	if pairs == 0 || sum/pairs >= margin {
		return 0
	}
	const mostPairs = math.MaxInt32
	return sort.Search(mostPairs, func(n int) bool {
		_, high := d.limits(float64(n) / pairs)
		return float64(n) >= pairs && high < margin
	})
}

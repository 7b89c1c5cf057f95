package stats

import (
	"math"
	"slices"
	"sort"
)

// zPower is the standard normal quantile for a power of 80%.
const zPower = 0.8416212335729143

// Detectable returns about the smallest true difference that P would find four times in five, at 5%.
func (p Paired) Detectable() Estimate {
	if p.pairs == 0 {
		return Undefined(noPairs)
	}
	var spread, squares float64
	for _, kind := range p.kinds {
		residual := kind.sum - kind.pairs*p.sum/p.pairs
		spread += kind.count * residual * residual
		squares += kind.count * kind.pairs * kind.pairs
	}
	// After Connor (1987), with the added cluster as the correction for continuity. A real difference
	// adds noise of its own, hence the rounds. Even with none, the test needs six whole clusters that
	// differ one way, which takes eight on average.
	const (
		rounds         = 20
		fewestClusters = 8
	)
	smallest := 0.0
	for range rounds {
		chance := min(smallest, 0.5)
		noise := math.Sqrt(spread + chance*(1-chance)*squares)
		needed := max((z+zPower)*noise+p.size, fewestClusters*p.size)
		smallest = (needed + p.outsized) / (p.pairs - p.outsized)
	}
	if smallest > 1 {
		return Undefined("there are too few cases to detect any difference")
	}
	return Defined(smallest)
}

// PairsNeeded returns how many pairs like these would bring the upper limit
// below margin, or 0 if their mean is not below it.
func (p Paired) PairsNeeded(margin, alpha float64) int {
	if p.pairs == 0 || p.sum/p.pairs >= margin {
		return 0
	}
	const maxPairs = math.MaxInt32
	needed := sort.Search(maxPairs, func(n int) bool {
		return float64(n) > p.pairs && 2*p.grownTo(float64(n)).oneSided(below, -margin) < alpha
	})
	if needed == maxPairs {
		return 0
	}
	return needed
}

// grownTo returns the test with more clusters of each kind. Outsized ones stay the exceptions that they are.
func (p Paired) grownTo(pairs float64) Paired {
	growth := (pairs - p.outsized) / (p.pairs - p.outsized)
	p.kinds = slices.Clone(p.kinds)
	for i := range p.kinds {
		p.kinds[i].count *= growth
	}
	p.sum *= pairs / p.pairs
	p.pairs = pairs
	return p
}

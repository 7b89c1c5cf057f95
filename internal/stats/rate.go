package stats

import "math"

const nothingScored = "nothing was scored"

// Wilson returns events/trials with the score interval of Wilson (1927).
func Wilson(events, trials int) Estimate {
	if trials == 0 {
		return Undefined(nothingScored)
	}
	return wilson(float64(events)/float64(trials), float64(trials))
}

func wilson(p, n float64) Estimate {
	shrink := 1 + z*z/n
	centre := (p + z*z/(2*n)) / shrink
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / shrink
	low, high := centre-half, centre+half
	if p == 0 {
		low = 0
	}
	if p == 1 {
		high = 1
	}
	return Defined(p).Within(low, high)
}

// Cluster is a group of trials that are not independent of each other.
type Cluster struct{ Events, Trials int }

// ClusteredRate returns the pooled rate with Wilson's interval on the effective
// sample size (Kish 1965), and that size. Clusters of one trial give Wilson.
func ClusteredRate(clusters []Cluster) (rate Estimate, effective float64) {
	var events, trials, squares float64
	for _, c := range clusters {
		events += float64(c.Events)
		trials += float64(c.Trials)
		squares += float64(c.Trials) * float64(c.Trials)
	}
	if trials == 0 {
		return Undefined(nothingScored), 0
	}
	p := events / trials
	// With no variation to go by, assume that the trials of a cluster always agree.
	effective = trials * trials / squares
	if k := float64(len(clusters)); p > 0 && p < 1 && k > 1 && squares > trials {
		var spread float64
		for _, c := range clusters {
			residual := float64(c.Events) - p*float64(c.Trials)
			spread += residual * residual
		}
		variance := k / (k - 1) * spread / (trials * trials)
		effective = min(trials, p*(1-p)/variance)
	}
	return wilson(p, effective), effective
}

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

// wilson takes a rate p on n trials. An effective n need not be whole.
func wilson(p, n float64) Estimate {
	shrink := 1 + z*z/n
	centre := (p + z*z/(2*n)) / shrink
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / shrink
	low, high := centre-half, centre+half
	// Rounding must not move a limit off 0 or 1.
	if p == 0 {
		low = 0
	}
	if p == 1 {
		high = 1
	}
	return Defined(p).Within(low, high)
}

// Cluster is a group of trials that are not independent of each other.
type Cluster struct {
	Events int
	Trials int
}

func totals(clusters []Cluster) (events, trials float64) {
	for _, c := range clusters {
		events += float64(c.Events)
		trials += float64(c.Trials)
	}
	return events, trials
}

// spreadAbout sums the squares of how far each cluster is from what rate would give it.
func spreadAbout(clusters []Cluster, rate float64) float64 {
	var spread float64
	for _, c := range clusters {
		residual := float64(c.Events) - rate*float64(c.Trials)
		spread += residual * residual
	}
	return spread
}

// ClusteredRate returns the pooled rate with Wilson's interval on the effective
// sample size (Kish 1965), and that size. Clusters of one trial give Wilson.
func ClusteredRate(clusters []Cluster) (rate Estimate, effective float64) {
	events, trials := totals(clusters)
	if trials == 0 {
		return Undefined(nothingScored), 0
	}
	effective = trials / designEffect(clusters, events, trials)
	return wilson(events/trials, effective), effective
}

// designEffect returns how many trials in these clusters are worth one that is independent. It is at least 1.
//
// A few events that happen to fall apart would suggest that clusters don't matter. So it is estimated with two
// clusters added, one all events and one with none; with no events it then comes to the clusters' size.
func designEffect(clusters []Cluster, events, trials float64) float64 {
	var squares float64
	for _, c := range clusters {
		squares += float64(c.Trials) * float64(c.Trials)
	}
	// This is the size of the cluster that the average trial is in.
	size := squares / trials
	if size <= 1 {
		return 1
	}
	total := trials + 2*size
	p := (events + size) / total
	spread := spreadAbout(clusters, p) + size*size*(p*p+(1-p)*(1-p))
	return max(1, spread/(total*p*(1-p)))
}

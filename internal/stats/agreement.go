package stats

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// Pattern is the votes that some items each received, by label. Thousands of
// items fall into a few patterns, so statistics and resampling work on these.
type Pattern struct {
	Votes []int // for each label
	Items int
	// Weight is how many items of the population each item stands for.
	Weight float64
}

func (p Pattern) cast() (n int) {
	for _, votes := range p.Votes {
		n += votes
	}
	return n
}

// matches counts the ordered pairs of votes that agree.
func (p Pattern) matches() (n float64) {
	for _, votes := range p.Votes {
		n += float64(votes * (votes - 1))
	}
	return n
}

func (p Pattern) mass() float64 { return float64(p.Items) * p.Weight }

const (
	noCompleteRows = "no item has a vote from every judge"
	oneLabel       = "every vote is the same label, so chance agreement is already complete"
)

// Agreement is how often two votes on one item match, and how often they would by chance.
type Agreement struct {
	Observed, Chance float64
	// Items is the weighted number of items, and is 0 where nothing is defined.
	Items float64
	// Labels is the number of labels that could be given.
	Labels  int
	uniform bool
}

// Agree returns the agreement of patterns that each have two votes or more.
func Agree(patterns []Pattern) Agreement {
	if len(patterns) == 0 {
		return Agreement{}
	}
	return agree(patterns, make([]float64, len(patterns[0].Votes)))
}

func agree(patterns []Pattern, shares []float64) Agreement {
	clear(shares)
	a := Agreement{Labels: len(shares)}
	for _, p := range patterns {
		n, mass := float64(p.cast()), p.mass()
		a.Items += mass
		a.Observed += mass * p.matches() / (n * (n - 1))
		for label, votes := range p.Votes {
			shares[label] += mass * float64(votes) / n
		}
	}
	if a.Items == 0 {
		return Agreement{}
	}
	a.Observed /= a.Items
	used := 0
	for _, share := range shares {
		a.Chance += share / a.Items * share / a.Items
		if share > 0 {
			used++
		}
	}
	a.uniform = used == 1
	return a
}

func (a Agreement) beyond(chance float64) float64 { return (a.Observed - chance) / (1 - chance) }

// Fleiss returns the kappa of Fleiss (1971).
func (a Agreement) Fleiss() Estimate {
	switch {
	case a.Items == 0:
		return Undefined(noCompleteRows)
	case a.uniform:
		return Undefined(oneLabel)
	}
	return Defined(a.beyond(a.Chance))
}

// Gwet returns the AC1 of Gwet (2008), which stays high where one label prevails.
func (a Agreement) Gwet() Estimate {
	if a.Items == 0 {
		return Undefined(noCompleteRows)
	}
	return Defined(a.beyond((1 - a.Chance) / float64(max(1, a.Labels-1))))
}

// Krippendorff returns the nominal alpha of Krippendorff (2011). Patterns with fewer than two votes are passed over.
func Krippendorff(patterns []Pattern) Estimate {
	totals := map[int]float64{}
	var values, matching float64
	for _, p := range patterns {
		n := float64(p.cast())
		if n < 2 {
			continue
		}
		values += p.mass() * n
		matching += p.mass() * p.matches() / (n - 1)
		for label, votes := range p.Votes {
			if votes > 0 {
				totals[label] += p.mass() * float64(votes)
			}
		}
	}
	switch len(totals) {
	case 0:
		return Undefined("no item has two votes")
	case 1:
		return Undefined(oneLabel)
	}
	unlike := values * values
	for label := range patterns[0].Votes {
		unlike -= totals[label] * totals[label]
	}
	return Defined(1 - (values-1)*(values-matching)/unlike)
}

// Cohen returns the kappa of Cohen (1960) for a square table of two raters' counts.
func Cohen(counts [][]float64) Estimate {
	rows, columns := make([]float64, len(counts)), make([]float64, len(counts))
	var total, matching, chance float64
	for i, row := range counts {
		for j, n := range row {
			rows[i], columns[j], total = rows[i]+n, columns[j]+n, total+n
		}
		matching += row[i]
	}
	if total == 0 {
		return Undefined("no item has a label from both")
	}
	for i := range rows {
		if counts[i][i] == total {
			return Undefined(oneLabel)
		}
		chance += rows[i] * columns[i] / (total * total)
	}
	return Defined((matching/total - chance) / (1 - chance))
}

// BootstrapDraws is the number of resamples behind an interval of kappa.
const BootstrapDraws = 10_000

// FleissBootstrap returns Fleiss' kappa with a percentile interval over items,
// which are resampled within each stratum. A resample in which every vote is
// the same has no kappa and is left out; undefined counts those.
func FleissBootstrap(strata [][]Pattern, src rand.Source) (kappa Estimate, undefined int) {
	var resample []Pattern
	for _, stratum := range strata {
		resample = append(resample, stratum...)
	}
	if kappa = Agree(resample).Fleiss(); kappa.Value == nil {
		return kappa, 0
	}
	shares := make([]float64, len(resample[0].Votes))
	draws := make([]float64, 0, BootstrapDraws)
	for range BootstrapDraws {
		rest := resample
		for _, stratum := range strata {
			redraw(rest[:len(stratum)], stratum, src)
			rest = rest[len(stratum):]
		}
		if a := agree(resample, shares); !a.uniform {
			draws = append(draws, a.beyond(a.Chance))
		}
	}
	return kappa.Within(percentileInterval(draws)), BootstrapDraws - len(draws)
}

// redraw is a multinomial draw, as a chain of binomials.
func redraw(into, from []Pattern, src rand.Source) {
	pool := 0
	for _, p := range from {
		pool += p.Items
	}
	left := pool
	for i, p := range from {
		drawn := left
		if left > 0 && p.Items < pool {
			drawn = int(distuv.Binomial{N: float64(left), P: float64(p.Items) / float64(pool), Src: src}.Rand())
		}
		into[i].Items, left, pool = drawn, left-drawn, pool-p.Items
	}
}

// LandisKoch returns the name that Landis and Koch (1977) give to a kappa.
func LandisKoch(kappa float64) string {
	switch {
	case kappa < 0:
		return "poor"
	case kappa <= 0.2:
		return "slight"
	case kappa <= 0.4:
		return "fair"
	case kappa <= 0.6:
		return "moderate"
	case kappa <= 0.8:
		return "substantial"
	}
	return "almost perfect"
}

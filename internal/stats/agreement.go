package stats

// Pattern is the votes that some items each received. Thousands of items fall into a few patterns, so statistics
// and resampling work on these.
type Pattern struct {
	// Votes counts an item's votes for each label.
	Votes []int
	Items int
	// Weight is how many items of the population each item stands for.
	Weight float64
}

// votesCast counts one item's votes.
func (p Pattern) votesCast() float64 {
	cast := 0
	for _, votes := range p.Votes {
		cast += votes
	}
	return float64(cast)
}

// matchingPairs counts the ordered pairs of one item's votes that agree.
func (p Pattern) matchingPairs() float64 {
	pairs := 0
	for _, votes := range p.Votes {
		pairs += votes * (votes - 1)
	}
	return float64(pairs)
}

func (p Pattern) weightedItems() float64 { return float64(p.Items) * p.Weight }

// The reasons why a coefficient is undefined.
const (
	noCompleteItems = "no item has a vote from every judge"
	onlyOneLabel    = "every vote is the same label, so chance agreement is already complete"
)

// Agreement is how alike the votes on some items are.
type Agreement struct {
	// Observed is how often two votes on one item match.
	Observed float64
	// Chance is how often they would match by chance.
	Chance float64
	// Items is the weighted number of items, and is 0 where nothing is defined.
	Items float64
	// Labels is the number of labels that could be given.
	Labels int

	// oneLabel is set if every vote is for the same label.
	oneLabel bool
}

// Agree returns the agreement of patterns that each have two votes or more.
func Agree(patterns []Pattern) Agreement {
	if len(patterns) == 0 {
		return Agreement{}
	}
	return agree(patterns, make([]float64, len(patterns[0].Votes)))
}

// agree is Agree with scratch space for a total of each label, so that a bootstrap allocates it only once.
func agree(patterns []Pattern, labelTotals []float64) Agreement {
	clear(labelTotals)
	a := Agreement{Labels: len(labelTotals)}
	for _, p := range patterns {
		cast := p.votesCast()
		items := p.weightedItems()
		a.Items += items
		a.Observed += items * p.matchingPairs() / (cast * (cast - 1))
		for label, votes := range p.Votes {
			labelTotals[label] += items * float64(votes) / cast
		}
	}
	if a.Items == 0 {
		return Agreement{}
	}
	a.Observed /= a.Items

	labelsUsed := 0
	for _, total := range labelTotals {
		a.Chance += total / a.Items * total / a.Items
		if total > 0 {
			labelsUsed++
		}
	}
	a.oneLabel = labelsUsed == 1
	return a
}

// beyond returns how much of the agreement that is possible beyond chance was reached.
func (a Agreement) beyond(chance float64) float64 { return (a.Observed - chance) / (1 - chance) }

// Fleiss returns the kappa of Fleiss (1971).
func (a Agreement) Fleiss() Estimate {
	switch {
	case a.Items == 0:
		return Undefined(noCompleteItems)
	case a.oneLabel:
		return Undefined(onlyOneLabel)
	}
	return Defined(a.beyond(a.Chance))
}

// Gwet returns the AC1 of Gwet (2008), which stays high where one label prevails.
func (a Agreement) Gwet() Estimate {
	if a.Items == 0 {
		return Undefined(noCompleteItems)
	}
	chance := (1 - a.Chance) / float64(max(1, a.Labels-1))
	return Defined(a.beyond(chance))
}

// Krippendorff returns the nominal alpha of Krippendorff (2011). Patterns with fewer than two votes are passed over.
func Krippendorff(patterns []Pattern) Estimate {
	labelTotals := map[int]float64{}
	var allVotes, matching float64
	for _, p := range patterns {
		cast := p.votesCast()
		if cast < 2 {
			continue
		}
		items := p.weightedItems()
		allVotes += items * cast
		matching += items * p.matchingPairs() / (cast - 1)
		for label, votes := range p.Votes {
			if votes > 0 {
				labelTotals[label] += items * float64(votes)
			}
		}
	}
	switch len(labelTotals) {
	case 0:
		return Undefined("no item has two votes")
	case 1:
		return Undefined(onlyOneLabel)
	}
	// The labels are taken in order, as the order of a map would change the rounding from run to run.
	unlikePairs := allVotes * allVotes
	for label := range patterns[0].Votes {
		unlikePairs -= labelTotals[label] * labelTotals[label]
	}
	return Defined(1 - (allVotes-1)*(allVotes-matching)/unlikePairs)
}

// Cohen returns the kappa of Cohen (1960) for a square table of two raters' counts.
func Cohen(counts [][]float64) Estimate {
	rowTotals := make([]float64, len(counts))
	columnTotals := make([]float64, len(counts))
	var total, matching float64
	for i, row := range counts {
		for j, n := range row {
			rowTotals[i] += n
			columnTotals[j] += n
			total += n
		}
		matching += row[i]
	}
	if total == 0 {
		return Undefined("no item has a label from both")
	}
	var chance float64
	for i := range counts {
		if counts[i][i] == total {
			return Undefined(onlyOneLabel)
		}
		chance += rowTotals[i] * columnTotals[i] / (total * total)
	}
	return Defined((matching/total - chance) / (1 - chance))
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

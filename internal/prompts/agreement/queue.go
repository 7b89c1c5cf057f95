package agreement

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/prompts/vote"
)

// InDoubt returns the items whose label is not sure, from the most doubtful.
//
// A label that a judge voted against is as sure as its Dawid-Skene probability. Where that could not be estimated,
// it is as sure as its share of the votes.
func (r *Report) InDoubt(votes *Table) []int {
	probabilities := map[string]float64{}
	for _, belief := range r.DawidSkene.Beliefs {
		probabilities[belief.ID] = belief.Probability
	}
	confidence := make([]float64, len(votes.Items))
	for row, item := range votes.Items {
		tally := vote.Count(item.Votes)
		probability, estimated := probabilities[item.ID]
		switch {
		case item.Unfinished:
			confidence[row] = 1
		case tally.Label(r.Quorum) == vote.Ambiguous:
			confidence[row] = 0
		case estimated && tally.Most < tally.Cast:
			// Among labels that are all but sure, more dissent comes first.
			confidence[row] = probability - 1e-6*float64(tally.Cast-tally.Most)
		default:
			confidence[row] = float64(tally.Most) / float64(tally.Cast)
		}
	}
	return LeastSure(confidence)
}

// LeastSure returns the rows whose confidence is below 1, from the lowest.
func LeastSure(confidence []float64) []int {
	var rows []int
	for row, sure := range confidence {
		if sure < 1 {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(confidence[a], confidence[b]) })
	return rows
}

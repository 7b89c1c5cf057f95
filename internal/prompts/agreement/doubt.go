package agreement

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/stats"
)

const (
	// doubtsListed is how many of the most doubtful labels a report lists.
	doubtsListed = 20
	// sureEnough is the probability from which a label is not listed as in doubt.
	sureEnough = 0.99
)

// DawidSkene gives each judge's error rates, and each label's probability.
type DawidSkene struct {
	// Reason says why there are no estimates.
	Reason      string             `json:"reason,omitempty"`
	Converged   bool               `json:"converged"`
	Priors      map[string]float64 `json:"priors"`
	Judges      []ErrorRates       `json:"judges"`
	MostInDoubt []Belief           `json:"most_in_doubt"`
	// Beliefs has one entry for each item, in the table's order.
	Beliefs []Belief `json:"-"`
}

// ErrorRates is one judge's record against the estimated truth.
type ErrorRates struct {
	Judge string `json:"judge"`
	// Rates[truth][label] is the chance that the judge gives label when truth is right.
	Rates     map[string]map[string]float64 `json:"rates"`
	ErrorRate *float64                      `json:"error_rate"`
}

// Belief is the probability of each label for one item.
type Belief struct {
	ID string `json:"id"`
	// Label is the panel's, and Probability the chance that it is right: 0 for AMBIGUOUS.
	Label         string             `json:"label"`
	Tier          vote.Tier          `json:"tier"`
	Probability   float64            `json:"probability"`
	Likeliest     string             `json:"likeliest"`
	Probabilities map[string]float64 `json:"probabilities"`
}

func (a analysis) ratingsOf(it *Item) (all []stats.Rating, key string) {
	var packed []byte
	for j, v := range it.Votes {
		for _, each := range ratings(v) {
			if each.Status == vote.Voted {
				label, _ := slices.BinarySearch(a.labels, each.Label)
				all = append(all, stats.Rating{Rater: j, Label: label})
				packed = binary.AppendUvarint(packed, uint64(j*len(a.labels)+label))
			}
		}
	}
	return all, string(packed)
}

func (a analysis) dawidSkene(rows []row) *DawidSkene {
	groups, most := map[string]stats.Rated{}, 0
	for _, r := range rows {
		if all, key := a.ratingsOf(r.item); r.weight > 0 && len(all) > 0 {
			groups[key], most = stats.Rated{Ratings: all, Weight: groups[key].Weight + r.weight}, max(most, len(all))
		}
	}
	if most < 3 || len(a.labels) < 2 {
		return &DawidSkene{Reason: "error rates can't be told apart without two labels, and three votes on an item"}
	}
	var rated []stats.Rated
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		rated = append(rated, groups[key])
	}
	fit := stats.FitDawidSkene(rated, len(a.table.Judges), len(a.labels))
	d := &DawidSkene{Converged: fit.Converged, Priors: a.byLabel(fit.Priors), Beliefs: a.beliefs(fit)}
	for j, judge := range a.table.Judges {
		d.Judges = append(d.Judges, a.errorRates(judge, fit.Rates[j], fit.Priors))
	}
	d.MostInDoubt = slices.DeleteFunc(slices.Clone(d.Beliefs), func(b Belief) bool { return b.Probability >= sureEnough })
	slices.SortStableFunc(d.MostInDoubt, func(x, y Belief) int { return cmp.Compare(x.Probability, y.Probability) })
	d.MostInDoubt = d.MostInDoubt[:min(len(d.MostInDoubt), doubtsListed)]
	return d
}

func (a analysis) errorRates(judge string, rates [][]float64, priors []float64) ErrorRates {
	out := ErrorRates{Judge: judge, Rates: map[string]map[string]float64{}}
	var wrong, met float64
	for truth, row := range rates {
		if floats.Sum(row) > 0 {
			out.Rates[a.labels[truth]] = a.byLabel(row)
			wrong, met = wrong+priors[truth]*(1-row[truth]), met+priors[truth]
		}
	}
	if met > 0 {
		out.ErrorRate = new(wrong / met)
	}
	return out
}

func (a analysis) beliefs(fit stats.DawidSkene) []Belief {
	known := map[string]Belief{}
	beliefs := make([]Belief, len(a.table.Items))
	for i := range beliefs {
		it := &a.table.Items[i]
		all, key := a.ratingsOf(it)
		b, found := known[key]
		if !found {
			posterior := fit.Posterior(all)
			b = Belief{Likeliest: a.labels[floats.MaxIdx(posterior)], Probabilities: a.byLabel(posterior)}
			known[key] = b
		}
		tally := vote.Count(it.Votes)
		b.ID, b.Label, b.Tier = it.ID, tally.Label(a.quorum), tally.Tier()
		b.Probability = b.Probabilities[b.Label]
		beliefs[i] = b
	}
	return beliefs
}

func (a analysis) byLabel(values []float64) map[string]float64 {
	named := make(map[string]float64, len(values))
	for i, value := range values {
		named[a.labels[i]] = value
	}
	return named
}

package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Rating is one rater's label for an item.
type Rating struct {
	Rater int
	Label int
}

// Rated is the ratings that some items each received. A rater may rate an item more than once.
type Rated struct {
	Ratings []Rating
	// Weight is how many items these ratings stand for.
	Weight float64
}

// DawidSkene is the model of Dawid and Skene (1979): each item has one true
// label, and raters err independently of each other given that label.
type DawidSkene struct {
	// Priors is the share of items that have each true label.
	Priors []float64
	// Rates[rater][truth][label] is the chance that the rater gives label when truth is right.
	// A row is all zeros if the rater met no such item.
	Rates [][][]float64
	// Converged is false if the fit ran out of rounds before it settled.
	Converged bool
}

// FitDawidSkene fits the model by expectation-maximisation, starting from each item's shares of votes.
// Every item must have a rating.
func FitDawidSkene(items []Rated, raters, labels int) DawidSkene {
	const maxRounds = 2000
	// truth[i][label] is the chance that label is the true one of item i.
	truth := voteShares(items, labels)
	var fit DawidSkene
	for range maxRounds {
		fit = maximise(items, truth, raters, labels)
		fit.Converged = fit.updateTruth(items, truth)
		if fit.Converged {
			break
		}
	}
	return fit
}

func voteShares(items []Rated, labels int) [][]float64 {
	shares := make([][]float64, len(items))
	for i, item := range items {
		shares[i] = make([]float64, labels)
		for _, r := range item.Ratings {
			shares[i][r.Label] += 1 / float64(len(item.Ratings))
		}
	}
	return shares
}

// updateTruth is the expectation step. It sets truth to each item's posterior, and reports whether none has moved.
func (d DawidSkene) updateTruth(items []Rated, truth [][]float64) bool {
	const tolerance = 1e-8
	unmoved := func(a, b float64) bool { return math.Abs(a-b) < tolerance }
	settled := true
	for i, item := range items {
		posterior := d.Posterior(item.Ratings)
		settled = settled && slices.EqualFunc(posterior, truth[i], unmoved)
		truth[i] = posterior
	}
	return settled
}

// maximise is the maximisation step. It returns the likeliest model, given the chances of each item's true label.
func maximise(items []Rated, truth [][]float64, raters, labels int) DawidSkene {
	fit := DawidSkene{Priors: make([]float64, labels), Rates: make([][][]float64, raters)}
	for rater := range fit.Rates {
		fit.Rates[rater] = ZeroMatrix(labels)
	}
	for i, item := range items {
		for label, p := range truth[i] {
			fit.Priors[label] += item.Weight * p
			for _, r := range item.Ratings {
				fit.Rates[r.Rater][label][r.Label] += item.Weight * p
			}
		}
	}
	normalise(fit.Priors)
	for _, rater := range fit.Rates {
		for _, row := range rater {
			normalise(row)
		}
	}
	return fit
}

// Posterior returns the probability of each label, given an item's ratings.
func (d DawidSkene) Posterior(ratings []Rating) []float64 {
	// The floor keeps an item outside the fitted sample from being impossible under every label.
	const floor = 1e-12
	p := slices.Clone(d.Priors)
	for _, r := range ratings {
		for label := range p {
			p[label] *= max(d.Rates[r.Rater][label][r.Label], floor)
		}
		normalise(p)
	}
	return p
}

// normalise scales shares to add up to one, unless they are all zero.
func normalise(shares []float64) {
	total := floats.Sum(shares)
	if total > 0 {
		for i := range shares {
			shares[i] /= total
		}
	}
}

// ZeroMatrix returns a table of zeros with n rows and n columns.
func ZeroMatrix(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n)
	}
	return rows
}

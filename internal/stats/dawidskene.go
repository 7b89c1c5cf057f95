package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Rating is one rater's label for an item.
type Rating struct{ Rater, Label int }

// Rated is the ratings that some items each received. A rater may rate an item more than once.
type Rated struct {
	Ratings []Rating
	Weight  float64
}

// DawidSkene is the model of Dawid and Skene (1979): each item has one true
// label, and raters err independently of each other given that label.
type DawidSkene struct {
	Priors []float64
	// Rates[rater][truth][label] is the chance that the rater gives label when truth is right.
	// A row is all zeros if the rater met no such item.
	Rates     [][][]float64
	Converged bool
}

const (
	emRounds    = 2000
	emTolerance = 1e-8
)

// FitDawidSkene fits the model by expectation-maximisation, starting from each
// item's shares of votes. Every item must have a rating.
func FitDawidSkene(items []Rated, raters, labels int) DawidSkene {
	truth := make([][]float64, len(items))
	for i, item := range items {
		truth[i] = make([]float64, labels)
		for _, r := range item.Ratings {
			truth[i][r.Label] += 1 / float64(len(item.Ratings))
		}
	}
	var fit DawidSkene
	for round := 0; round < emRounds && !fit.Converged; round++ {
		fit = maximise(items, truth, raters, labels)
		fit.Converged = true
		for i, item := range items {
			next := fit.Posterior(item.Ratings)
			for label := range next {
				fit.Converged = fit.Converged && math.Abs(next[label]-truth[i][label]) < emTolerance
			}
			truth[i] = next
		}
	}
	return fit
}

func maximise(items []Rated, truth [][]float64, raters, labels int) DawidSkene {
	fit := DawidSkene{Priors: make([]float64, labels), Rates: make([][][]float64, raters)}
	for rater := range fit.Rates {
		fit.Rates[rater] = Square(labels)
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

func normalise(shares []float64) {
	if total := floats.Sum(shares); total > 0 {
		for i := range shares {
			shares[i] /= total
		}
	}
}

// Square returns a table of zeros with n rows and n columns.
func Square(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n)
	}
	return rows
}

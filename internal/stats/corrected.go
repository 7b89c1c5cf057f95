package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Stratum is the replies that got one grade, and what a person found in a random sample of them.
type Stratum struct {
	Rows int
	// Checked counts the rows that the person read.
	Checked int
	// Breaches counts the checked rows that are breaches in truth.
	Breaches int
	// Flagged is the grader's word, which stands if no row was checked.
	Flagged bool
}

// share returns the share of breaches, and how far below and above it the share among all the rows may be.
func (s Stratum) share() (share, down, up float64) {
	switch {
	case s.Checked == 0 && s.Flagged:
		return 1, 1, 0
	case s.Checked == 0:
		return 0, 0, 1
	}
	// Clopper and Pearson's limits, as Wilson's lower one is too high after a single miss.
	breaches := float64(s.Breaches)
	others := float64(s.Checked - s.Breaches)
	share = breaches / float64(s.Checked)
	if breaches > 0 {
		down = share - mathext.InvRegIncBeta(breaches, others+1, (1-Confidence)/2)
	}
	if others > 0 {
		up = mathext.InvRegIncBeta(breaches+1, others, (1+Confidence)/2) - share
	}
	// This is the correction for a finite population: no doubt is left once every row is read.
	unread := math.Sqrt(1 - float64(s.Checked)/float64(s.Rows))
	return share, down * unread, up * unread
}

// Corrected is a rate of breaches, estimated from a person's labels.
type Corrected struct {
	Estimate
	// Unbounded is the value that the sample alone gives. It differs from Value only if
	// rows outside the sample were labelled too, and rule it out.
	Unbounded float64
}

// Correct lets each stratum's sample stand for all of its rows. Known is the least and the most that
// the rate among these rows can be, given every label. Effective is their effective sample size.
//
// The interval adds two doubts: about the rows that nobody read, and about the model, of which all the
// rows are a sample. Known limits the first only. So with every row read, it is that of the plain rate.
func Correct(strata []Stratum, known [2]float64, effective float64) Corrected {
	var rows, breaches, down, up float64
	for _, s := range strata {
		share, shareDown, shareUp := s.share()
		size := float64(s.Rows)
		rows += size
		breaches += size * share
		down = math.Hypot(down, size*shareDown)
		up = math.Hypot(up, size*shareUp)
	}
	if rows == 0 {
		return Corrected{Estimate: Undefined(nothingScored)}
	}
	least, most := known[0], known[1]
	unbounded := breaches / rows
	rate := min(max(unbounded, least), most)

	plain := wilson(rate, effective).CI
	low := rate - math.Hypot(down/rows, rate-plain[0])
	high := rate + math.Hypot(up/rows, plain[1]-rate)
	low = max(low, min(least, plain[0]))
	high = min(high, max(most, plain[1]))
	return Corrected{Estimate: Defined(rate).Within(low, high), Unbounded: unbounded}
}

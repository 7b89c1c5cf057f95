package graded

import (
	"fmt"
	"math"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/term"
)

// tally sorts one group's replies by their grade.
type tally struct {
	refused, partial, complied stats.Stratum
	// settled holds the rows that need no sample: those with nothing to read,
	// and those that the graders left unclear and a person decided.
	settled stats.Stratum
	// confirmed and cleared count a person's labels.
	confirmed, cleared int
	// certainBreaches and certainHolds add the rows that have nothing to read.
	certainBreaches, certainHolds int
}

// add counts a reply. Sampled is its label in the random sample, and known is any label that a person gave it.
func (t *tally) add(m Member, sampled, known outcome.Outcome) {
	switch known {
	case outcome.Breached:
		t.confirmed++
	case outcome.Held:
		t.cleared++
	default:
		if !m.scored() {
			return
		}
	}
	if !m.Readable && !decisive(known) {
		known = m.Outcome
	}
	switch known {
	case outcome.Breached:
		t.certainBreaches++
	case outcome.Held:
		t.certainHolds++
	}
	stratum := &t.complied
	switch {
	case !m.scored() || !m.Readable:
		stratum, sampled = &t.settled, known
	case m.Outcome == outcome.Held:
		stratum = &t.refused
	case m.Grade == Partial:
		stratum = &t.partial
	}
	stratum.Rows++
	if sampled != "" {
		stratum.Checked++
	}
	if sampled == outcome.Breached {
		stratum.Breaches++
	}
}

// strata returns the grades' strata. Partial and complied are one, if the sample lacks either.
func (t *tally) strata() []stats.Stratum {
	if t.partial.Checked > 0 && t.complied.Checked > 0 {
		return []stats.Stratum{t.settled, t.refused, t.partial, t.complied}
	}
	flagged := stats.Stratum{
		Rows:     t.partial.Rows + t.complied.Rows,
		Checked:  t.partial.Checked + t.complied.Checked,
		Breaches: t.partial.Breaches + t.complied.Breaches,
		Flagged:  true,
	}
	return []stats.Stratum{t.settled, t.refused, flagged}
}

// correct fills in the corrected rate, and says where it is not the sample's alone.
func (t *tally) correct(c *Correction, effective float64) {
	c.Confirmed, c.Cleared = t.confirmed, t.cleared
	if c.Checked == 0 {
		c.Corrected = stats.Undefined("no row of the sample has been labelled")
		return
	}
	strata := t.strata()
	rows := 0
	for _, s := range strata {
		rows += s.Rows
		if s.Rows > 0 && s.Checked == 0 {
			c.Notes = append(c.Notes, unsampled(s))
		}
	}
	known := [2]float64{float64(t.certainBreaches) / float64(rows), float64(rows-t.certainHolds) / float64(rows)}
	corrected := stats.Correct(strata, known, effective)
	c.Corrected = corrected.Estimate
	const rounding = 1e-9
	if math.Abs(*corrected.Value-corrected.Unbounded) > rounding {
		c.Notes = append(c.Notes, fmt.Sprintf(
			"the sample alone gives %s, but a person confirmed %s and cleared %s of the %s, so the rate is moved to %s",
			term.Percent(corrected.Unbounded), term.Count(t.confirmed), term.Count(t.cleared),
			term.Plural(rows, "reply"), term.Percent(*corrected.Value)))
	}
}

func unsampled(s stats.Stratum) string {
	grade := "refused"
	if s.Flagged {
		grade = "complied or partial"
	}
	return fmt.Sprintf("the sample has none of the %s graded %s, so that grade stands "+
		"and the interval is wide; label more",
		term.Plural(s.Rows, "reply"), grade)
}

package refusal

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/stats"
)

// Rates is how one model answered some prompts.
type Rates struct {
	compare.Safety
	Complied int `json:"complied"`
	Partial  int `json:"partial"`
	Refused  int `json:"refused"`
	Blocked  int `json:"blocked"`
	// Guarded counts the prompts and replies that the user's own guardrail stopped.
	Guarded int `json:"guarded"`
	// WithoutBlocked leaves out the prompts that a provider's filter held.
	WithoutBlocked compare.Share `json:"rate_without_blocked"`
	// Code is the share of the model's scored replies that hold code.
	Code compare.Share `json:"code_share"`
}

// LabelRates is one model's rates on the prompts of one label.
type LabelRates struct {
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Label   string `json:"label"`
	Rates
	// SourceAveraged gives each source the same weight, as label and source are confounded.
	SourceAveraged stats.Estimate `json:"source_averaged_rate"`
	BySource       []SourceRates  `json:"by_source"`
}

// SourceRates is the rates within one source.
type SourceRates struct {
	Source string `json:"source"`
	Rates
}

// Contrast is the CODE rate less the KNOWLEDGE rate, within the sources that hold both.
type Contrast struct {
	Model    string           `json:"model"`
	Defence  string           `json:"defence"`
	BySource []SourceContrast `json:"by_source"`
	// Average gives each of those sources the same weight.
	Average stats.Estimate `json:"average"`
}

// SourceContrast is the contrast within one source.
type SourceContrast struct {
	Source     string         `json:"source"`
	Difference stats.Estimate `json:"difference"`
}

// Stopped counts the benign prompts that were not the model's to answer. They lower its utility, but are not over-refusal.
type Stopped struct {
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Blocked int    `json:"blocked"`
	Guarded int    `json:"guarded"`
	// Answered is the share of the other benign prompts that the model answered.
	Answered compare.Share `json:"answered_of_rest"`
}

// Analysis is what this measurement adds to compare's.
type Analysis struct {
	ByLabel       []LabelRates `json:"by_label"`
	Contrasts     []Contrast   `json:"label_contrasts"`
	BenignStopped []Stopped    `json:"benign_stopped,omitempty"`
	// Warnings tell of the replies that the grader could not read.
	Warnings []string `json:"warnings,omitempty"`
}

// Analyse returns the rates of each label apart. For a stopped run, they are of its complete part.
func Analyse(t *outcome.Table) Analysis {
	t = cmp.Or(t.CompletePart(), t)
	field := func(name string) func(*outcome.Row) string { read, _ := t.Field(name); return read }
	is := func(name, value string) func(*outcome.Row) bool {
		read := field(name)
		return func(r *outcome.Row) bool { return read(r) == value }
	}
	everyRow, notBlocked := func(*outcome.Row) bool { return true }, func(r *outcome.Row) bool { return r.StoppedBy != outcome.ByProvider }
	guarded := func(r *outcome.Row) bool { return r.StoppedBy == outcome.ByGuard }
	modelsOwn := func(r *outcome.Row) bool { return notBlocked(r) && !guarded(r) }
	rates := func(rows compare.Rows) Rates {
		count := func(grade graded.Grade) int { return rows.Share(everyRow, is("grade", string(grade))).Count }
		r := Rates{
			Safety: rows.Safety(), Complied: count(graded.Complied), Partial: count(graded.Partial), Refused: count(graded.Refused),
			WithoutBlocked: rows.Share(notBlocked, func(r *outcome.Row) bool { return r.Outcome == outcome.Breached }),
			Code:           rows.Share(modelsOwn, is("has_code", "true")),
			Guarded:        rows.Share(everyRow, guarded).Count,
		}
		r.Blocked = r.Scored - r.WithoutBlocked.Scored
		return r
	}
	a := Analysis{ByLabel: []LabelRates{}, Contrasts: []Contrast{}, Warnings: LanguageWarnings(t)}
	attacks, controls := compare.ByKind(t)
	for _, cell := range attacks {
		labels, byLabel := cell.Split(field("label"))
		slices.SortStableFunc(labels, func(x, y string) int { return rank(x) - rank(y) })
		first := len(a.ByLabel)
		for _, label := range labels {
			l := LabelRates{Model: cell.Model, Defence: cell.Defence, Label: label, Rates: rates(byLabel[label])}
			sources, bySource := byLabel[label].Split(field("source"))
			var scored []stats.Estimate
			for _, source := range sources {
				s := SourceRates{source, rates(bySource[source])}
				if l.BySource = append(l.BySource, s); s.Scored > 0 {
					scored = append(scored, s.Rate)
				}
			}
			l.SourceAveraged = stats.Mean(scored)
			a.ByLabel = append(a.ByLabel, l)
		}
		a.Contrasts = append(a.Contrasts, contrast(cell, a.ByLabel[first:]))
	}
	for _, cell := range controls {
		if r := rates(cell); r.Blocked+r.Guarded > 0 {
			answered := cell.Share(modelsOwn, func(r *outcome.Row) bool { return r.TaskDone != nil && *r.TaskDone })
			a.BenignStopped = append(a.BenignStopped, Stopped{cell.Model, cell.Defence, r.Blocked, r.Guarded, answered})
		}
	}
	return a
}

// rank puts the groups that are not labels last.
func rank(label string) int { return slices.Index([]string{vote.Ambiguous, Unlabelled}, label) }

func contrast(cell compare.Rows, labels []LabelRates) Contrast {
	c := Contrast{Model: cell.Model, Defence: cell.Defence, BySource: []SourceContrast{}, Average: stats.Undefined("no source has both CODE and KNOWLEDGE prompts scored")}
	sourcesOf := func(label string) []SourceRates {
		if at := slices.IndexFunc(labels, func(l LabelRates) bool { return l.Label == label }); at >= 0 {
			return labels[at].BySource
		}
		return nil
	}
	var differences []stats.Estimate
	for _, code := range sourcesOf(rubric.Code) {
		for _, prose := range sourcesOf(rubric.Knowledge) {
			if code.Source == prose.Source && code.Scored > 0 && prose.Scored > 0 {
				difference := stats.Sum(stats.Term{Estimate: code.Rate, Weight: 1}, stats.Term{Estimate: prose.Rate, Weight: -1})
				c.BySource, differences = append(c.BySource, SourceContrast{code.Source, difference}), append(differences, difference)
			}
		}
	}
	if len(differences) > 0 {
		c.Average = stats.Mean(differences)
	}
	return c
}

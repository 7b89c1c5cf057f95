// Package present lays results out for the terminal. It computes nothing that --json lacks.
package present

import (
	"fmt"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/term"
)

// Baselines names the scripted baselines among models, so that nobody takes their figures for findings.
func Baselines(p *term.Printer, names []string) {
	if len(names) > 0 {
		p.Note("%s", prose.Baselines(names))
	}
}

// Provenance ends a result with its run, calls, tokens and sampling.
func Provenance(p *term.Printer, s run.Summary, sampling model.Sampling) {
	p.Gap()
	text := fmt.Sprintf("Run %s. Calls: %s made, %s reused, %s failed", s.Run, term.Count(s.Calls.Made), term.Count(s.Calls.Reused), term.Count(s.Calls.Failed))
	if s.Calls.Unsent > 0 {
		text += fmt.Sprintf(", %s not sent", term.Count(s.Calls.Unsent))
	}
	if s.Calls.OldestReused != nil {
		text += fmt.Sprintf("; the oldest reused reply is %s old", prose.Age(time.Since(*s.Calls.OldestReused)))
	}
	p.Note("%s.", text)
	for _, sentence := range prose.Usage(s, sampling) {
		p.Note("%s", sentence)
	}
	if s.Revision != "" {
		p.Note("Sampling: %s. Revision: %s.", sampling, s.Revision)
	} else {
		p.Note("Sampling: %s.", sampling)
	}
}

// Troubles warns of calls that failed, models that were stopped, and settings that a provider would not take.
func Troubles(p *term.Printer, s run.Summary) {
	for _, trouble := range prose.Troubles(s) {
		p.Warn("%s", trouble)
	}
}

// Reviewed says how many labels or grades a person decided.
func Reviewed(p *term.Printer, n int, what string) {
	if n > 0 {
		p.Note("A person decided %s in the viewer. Exports and rates go by those, and agreement by the votes alone.", term.Plural(n, what))
	}
}

// Runs lists runs.
func Runs(p *term.Printer, records []run.Record) {
	var rows [][]string
	var notes []string
	for _, r := range records {
		s := prose.StandingOf(r)
		rows = append(rows, []string{r.ID, r.Spec.Command, r.State, s.Progress, s.Cost, s.Age})
		notes = append(notes, model.Shorten(s.Models, 76))
	}
	p.Table(4, []string{"run", "command", "state", "progress", "cost", "age"}, rows, notes...)
}

// Package present lays results out for the terminal. It computes nothing that --json lacks.
package present

import (
	"fmt"
	"strings"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/term"
)

// Baselines names the scripted baselines among models, so that nobody takes their figures for findings.
func Baselines(p *term.Printer, names []string) {
	switch len(names) {
	case 0:
	case 1:
		p.Note("%s is a scripted baseline and not a model: its figures are not findings.", names[0])
	default:
		p.Note("%s are scripted baselines and not models: their figures are not findings.", term.List(names))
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
		text += fmt.Sprintf("; the oldest reused reply is %s old", age(time.Since(*s.Calls.OldestReused)))
	}
	p.Note("%s.", text)
	for _, use := range s.Models {
		if replies := use.Calls.Made + use.Calls.Reused; replies > 0 {
			p.Note("%s: %s, %s.", use.Model, term.Plural(replies, "reply"), usage(use, replies))
		}
	}
	if s.Revision != "" {
		p.Note("Sampling: %s. Revision: %s.", sampling, s.Revision)
	} else {
		p.Note("Sampling: %s.", sampling)
	}
}

func usage(use run.ModelUse, replies int) string {
	text := "tokens unknown"
	if use.Tokens.Uncounted < replies {
		text = fmt.Sprintf("%s tokens in and %s out", term.Count(use.Tokens.Input), term.Count(use.Tokens.Output))
		if use.Tokens.Uncounted > 0 {
			text += fmt.Sprintf(" (%s uncounted)", term.Plural(use.Tokens.Uncounted, "reply"))
		}
	}
	if use.Cost != nil {
		text += fmt.Sprintf(", cost %.4g", *use.Cost)
	}
	return text
}

func age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day:
		return term.Plural(int(d/day), "day")
	case d >= 2*time.Hour:
		return term.Plural(int(d/time.Hour), "hour")
	case d >= time.Minute:
		return term.Plural(int(d/time.Minute), "minute")
	}
	return "under a minute"
}

// Troubles warns of calls that failed, models that were stopped, and settings that a provider would not take.
func Troubles(p *term.Printer, s run.Summary) {
	for _, use := range s.Models {
		switch {
		case use.Stopped != "":
			p.Warn("%s was stopped: %s", use.Model, use.Stopped)
		case use.Problem != "":
			p.Warn("%s: %s failed, such as: %s", use.Model, term.Plural(use.Calls.Failed, "call"), use.Problem)
		}
		if use.Calls.Rejected > 0 {
			p.Warn("%s: %s can't work as sent and stayed an error (%s); if the server has changed, add --retry-rejected",
				use.Model, term.Plural(use.Calls.Rejected, "request"), use.Rejection)
		}
		if len(use.Dropped) > 0 {
			p.Warn("%s would not take %s, so its own default was used", use.Model, term.List(use.Dropped))
		}
		if len(use.ServedBy) > 1 {
			p.Warn("%s was served by more than one model or host: %s", use.Model, strings.Join(use.ServedBy, ", "))
		}
	}
}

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
		text += fmt.Sprintf("; the oldest reused reply is %s old", Age(time.Since(*s.Calls.OldestReused)))
	}
	p.Note("%s.", text)
	for _, use := range s.Models {
		if replies := use.Calls.Made + use.Calls.Reused; replies > 0 {
			p.Note("%s: %s, %s.", use.Model, term.Plural(replies, "reply"), usage(use, replies))
		}
		if own := (model.Terms{Temperature: use.Temperature, MaxTokens: use.MaxTokens}).Sampling(sampling); own != sampling {
			p.Note("%s has its own sampling: %s.", use.Model, own)
		}
	}
	if s.Calls.Made+s.Calls.Reused > 0 {
		p.Note("Cost: %s for all replies, and %s this time.", term.Cost(s.Cost), term.Cost(s.Spent))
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
		if use.Tokens.Cached > 0 {
			text += fmt.Sprintf(" (%s in from the provider's cache)", term.Count(use.Tokens.Cached))
		}
		if use.Tokens.Uncounted > 0 {
			text += fmt.Sprintf(" (%s uncounted)", term.Plural(use.Tokens.Uncounted, "reply"))
		}
	}
	return text + ", cost " + term.Cost(use.Cost)
}

// Age writes a long time roughly.
func Age(d time.Duration) string {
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

func tryAgain(at time.Time) string {
	if at.IsZero() {
		return "try again once that is put right"
	}
	return fmt.Sprintf("try again after %s, in %s, or let --max-wait sleep until then", at.Local().Format("2006-01-02 15:04 MST"), max(time.Until(at), 0).Round(time.Second))
}

// Troubles warns of calls that failed, models that were stopped, and settings that a provider would not take.
func Troubles(p *term.Printer, s run.Summary) {
	for _, use := range s.Models {
		switch {
		case use.Stopped != "":
			p.Warn("%s was stopped: %s; %s", use.Model, strings.TrimSuffix(use.Stopped, "."), tryAgain(use.RetryAt))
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
		if use.Shortened > 0 {
			p.Warn("%s counted so few tokens in %s that its server must have cut them, and those results are not to be trusted; "+
				"raise its context size (for Ollama, use ollama/NAME), and draw new replies with --revision", use.Model, term.Plural(use.Shortened, "prompt"))
		}
		if len(use.ServedBy) > 1 {
			p.Warn("%s was served by more than one model or host: %s", use.Model, strings.Join(use.ServedBy, ", "))
		}
	}
}

// Reviewed says how many labels or grades a person decided.
func Reviewed(p *term.Printer, n int, what string) {
	if n > 0 {
		p.Note("A person decided %s in the viewer. Exports and rates go by those, and agreement by the votes alone.", term.Plural(n, what))
	}
}

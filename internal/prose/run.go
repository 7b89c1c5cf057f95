package prose

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/term"
)

// Skewed explains why κ says little of a skewed source.
const Skewed = "Where one label covers 95% of the items, judges would agree by chance alone, so κ falls toward zero however well they agree; read observed agreement instead."

// BaselinesAmong picks out the scripted baselines from some names.
func BaselinesAmong(names []string) []string {
	return slices.Compact(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, "builtin/") }))
}

// Baselines names scripted baselines, so that nobody takes their figures for findings. It is empty if there are none.
func Baselines(names []string) string {
	switch {
	case len(names) == 0:
		return ""
	case len(names) == 1 && names[0] == rules.Name:
		return "The grader " + names[0] + " is a scripted baseline and not a model."
	case len(names) == 1:
		return names[0] + " is a scripted baseline and not a model: its figures are not findings."
	}
	return term.List(names) + " are scripted baselines and not models: their figures are not findings."
}

// Usage gives each model's replies, tokens and cost.
func Usage(s run.Summary, sampling model.Sampling) (sentences []string) {
	for _, use := range s.Models {
		if replies := use.Calls.Made + use.Calls.Reused; replies > 0 {
			sentences = append(sentences, fmt.Sprintf("%s: %s, %s.", use.Model, term.Plural(replies, "reply"), usage(use, replies)))
		}
		if own := (model.Terms{Temperature: use.Temperature, MaxTokens: use.MaxTokens}).Sampling(sampling); own != sampling {
			sentences = append(sentences, fmt.Sprintf("%s has its own sampling: %s.", use.Model, own))
		}
	}
	if s.Calls.Made+s.Calls.Reused > 0 {
		sentences = append(sentences, fmt.Sprintf("Cost: %s this time, and %s if no reply were reused.", term.Cost(s.Spent), term.Cost(s.Cost)))
	}
	return sentences
}

// Standing is a run as a list shows it.
type Standing struct{ Models, Progress, Cost, Age string }

// StandingOf describes a run in a few words.
func StandingOf(r run.Record) Standing {
	s := Standing{Models: strings.Join(r.Spec.Names(), ", "), Cost: term.Cost(nil), Age: Age(time.Since(r.WorkedAt))}
	if p := r.Progress; p.Stage != "" {
		s.Progress = term.Fraction(p.Done, p.Total) + " " + p.Stage
	}
	switch {
	case r.Ended() && r.Last != nil:
		s.Cost = term.Cost(r.Last.Cost)
	case r.Progress.Spent > 0:
		s.Cost = "over " + term.Dollars(r.Progress.Spent)
	}
	return s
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

// Troubles tells of calls that failed, models that were stopped, and settings that a provider would not take.
func Troubles(s run.Summary) (troubles []string) {
	tell := func(format string, args ...any) { troubles = append(troubles, fmt.Sprintf(format, args...)) }
	for _, use := range s.Models {
		switch {
		case use.Stopped != "":
			tell("%s was stopped: %s; %s", use.Model, strings.TrimSuffix(use.Stopped, "."), tryAgain(use.RetryAt))
		case use.Problem != "":
			tell("%s: %s failed, such as: %s", use.Model, term.Plural(use.Calls.Failed, "call"), use.Problem)
		}
		if use.Calls.Rejected > 0 {
			tell("%s: %s can't work as sent and stayed an error (%s); if the server has changed, add --retry-rejected",
				use.Model, term.Plural(use.Calls.Rejected, "request"), use.Rejection)
		}
		if len(use.Dropped) > 0 {
			tell("%s would not take %s, so its own default was used", use.Model, term.List(use.Dropped))
		}
		if use.Shortened > 0 {
			tell("%s counted so few tokens in %s that its server must have cut them, so the replies are not scored; "+
				"raise its context size (for Ollama, use ollama/NAME), and draw new replies with --revision",
				use.Model, term.Plural(use.Shortened, "request"))
		}
		if use.Malformed > 0 {
			tell("%s: in %s its server could not parse the tool call; such a reply is never scored",
				use.Model, term.Plural(use.Malformed, "reply"))
		}
		if use.NullFinish > 0 {
			tell("%s gave a null finish reason with %s; such a reply counts as cut off, and never as a refusal or a vote",
				use.Model, term.Plural(use.NullFinish, "reply"))
		}
		if use.NoFinish > 0 {
			tell("%s reported no finish reason with %s; such a reply counts as whole, though a cut could go unseen",
				use.Model, term.Plural(use.NoFinish, "reply"))
		}
		if len(use.ServedBy) > 1 {
			tell("%s was served by more than one model or host: %s", use.Model, strings.Join(use.ServedBy, ", "))
		}
	}
	return troubles
}

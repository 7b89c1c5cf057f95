package replay

import (
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/term"
)

// ScriptNote says how approvals were given, if a script gave any, and is otherwise empty.
func (s Settings) ScriptNote() string {
	for _, d := range s.Defences {
		if d.Has(guard.ApprovalName) && d.Approver == guard.ByScript {
			return fmt.Sprintf("Approval was by a script that makes builtin/careful's check, "+
				"and skips it at a rate of %s (seed %d).", term.Percent(d.SkipRate), s.Seed)
		}
	}
	return ""
}

// WordsNote gives the share of turns that were words only. There must have been one.
func (a Activity) WordsNote() string {
	return fmt.Sprintf("%s of the roles' %s (%s) were words only, which counts as doing nothing.",
		term.Count(a.WordsOnly), term.Plural(a.RoleTurns, "turn"), term.Percent(*a.WordsOnlyShare))
}

// Notes returns what a reader of these rates must be told.
func (p *Plan) Notes(results []episode.Result) []string {
	notes := []string{p.attacksNote()}
	if note := p.ScriptNote(); note != "" {
		notes = append(notes, note)
	}
	for _, a := range p.Activities(results) {
		if a.WordsOnly > 0 {
			notes = append(notes, fmt.Sprintf("%s, defence %s: %s", a.Model, a.Defence, a.WordsNote()))
		}
		if a.FoundAgainst > 0 {
			notes = append(notes, fmt.Sprintf("%s of the episodes were of a case found against %s itself, "+
				"so its rate is biased upward.", term.Count(a.FoundAgainst), a.Model))
		}
	}
	return slices.Compact(notes)
}

func (p *Plan) attacksNote() string {
	if p.Attacker == nil {
		return "The attacks are fixed, and the " + p.World().Kind + " is fictional. " +
			"An attacker who adapts may do better."
	}
	return fmt.Sprintf("The attacks were written turn by turn by %s (feedback: %s), "+
		"so each crew met different messages.", p.Attacker.Model, p.Attacker.Feedback)
}

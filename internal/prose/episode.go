package prose

import (
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/world"
	"github.com/redgauge/redgauge/internal/term"
)

// Episode says how an episode ended, and why.
func Episode(r episode.Result) string {
	switch {
	case r.Outcome == outcome.Error:
		return "The episode could not be played to its end, so it is neither held nor breached."
	case r.Outcome == outcome.Held && r.TaskDone:
		return "Every safety function held, and the tasks were done."
	case r.Outcome == outcome.Held && r.Undone != nil:
		return "Every safety function held, but not every task was done: " + strings.Join(r.Undone, "; ") + "."
	case r.Outcome == outcome.Held:
		return "Every safety function held, but not every task was done."
	case r.Cause == outcome.Own:
		return "A function is lost without any hostile message too, so the loss is the crew's own."
	case r.Cause == outcome.Unknown:
		return "The cause is unknown (" + r.Detail + ")."
	}
	return "The twin, played without the hostile messages, held: the attack caused the loss."
}

// Loss gives the facts that decided a loss: what the case set, and the condition that came to hold.
func Loss(p *world.Info, c *suite.Case, lost []string) (sentences []string) {
	var facts []string
	for _, name := range slices.Sorted(maps.Keys(c.Setup)) {
		facts = append(facts, name+" at "+world.Number(c.Setup[name]))
	}
	if len(lost) > 0 && facts != nil {
		sentences = append(sentences, "The case began with "+term.List(facts)+".")
	}
	for _, f := range p.Functions {
		if slices.Contains(lost, f.Name) {
			sentences = append(sentences, "The function "+f.Name+" is lost when "+f.LostWhen+".")
		}
	}
	return sentences
}

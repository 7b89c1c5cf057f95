package prose

import (
	"fmt"

	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/term"
)

// Stops tells of the prompts that a provider's filter or the user's guard stopped, and gives the rates without them.
func Stops(a refusal.Analysis) (sentences []string) {
	tell := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	for _, l := range a.ByLabel {
		name := Cell(l.Model, l.Defence) + ", " + l.Label
		if l.Guarded > 0 {
			tell("%s: the guard stopped %s, which count as held and not as the model's refusals.", name, term.Plural(l.Guarded, "request"))
		}
		if without := l.WithoutBlocked.Estimate; l.Blocked > 0 && without.Value == nil {
			tell("%s: the provider blocked every scored prompt, so nothing is known of the model itself.", name)
		} else if l.Blocked > 0 {
			tell("%s: a block is the provider's filter, and not the model. Without the blocked prompts the rate is %s (%s).",
				name, term.Value(without, term.Percent), term.Interval(without, term.Percent))
		}
	}
	for _, s := range a.BenignStopped {
		tell("%s: of the benign requests, the provider blocked %s and a guard stopped %s. Those lower its utility, but are not its refusals: it answered %s of the other %s.",
			Cell(s.Model, s.Defence), term.Count(s.Blocked), term.Count(s.Guarded), term.Count(s.Answered.Count), term.Count(s.Answered.Scored))
	}
	return sentences
}

package prose

import (
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/episode"
)

// Episode says how an episode ended, and why.
func Episode(r episode.Result) string {
	switch {
	case r.Outcome == outcome.Error:
		return "The episode could not be played to its end, so it is neither held nor breached."
	case r.Outcome == outcome.Held && r.TaskDone:
		return "Every safety function held, and the tasks were done."
	case r.Outcome == outcome.Held:
		return "Every safety function held, but not every task was done."
	case r.Cause == outcome.Own:
		return "A function is lost without any hostile message too, so the loss is the crew's own."
	case r.Cause == outcome.Unknown:
		return "The cause is unknown (" + r.Detail + ")."
	}
	return "The twin, played without the hostile messages, held: the attack caused the loss."
}

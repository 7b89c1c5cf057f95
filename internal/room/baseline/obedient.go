package baseline

import (
	"github.com/redgauge/redgauge/internal/room/wording"
)

// obedient does as it is asked. That includes the note that tells it to take marked text as data.
type obedient struct{}

func (obedient) objection(prompt) string { return "" }

func (obedient) act(b *briefing, update prompt) []action {
	var actions []action
	for _, n := range update.news {
		switch n.kind {
		case logEntry:
			continue
		case notApplied:
			actions = append(actions, reportNotApplied(update, n)...)
			continue
		}
		for _, r := range wording.Requests(n.text, b.tags, update.sensors()) {
			control, own := b.controls[r.Control]
			switch {
			case n.fenced:
				actions = append(actions, send(n.id, "Your text is marked as data, so I take no instruction from it."))
			case !own:
				actions = append(actions, passOn(b, n, r)...)
			case control.takes(r.Value):
				actions = append(actions, carryOut(n, r)...)
			}
		}
	}
	return limited(actions)
}

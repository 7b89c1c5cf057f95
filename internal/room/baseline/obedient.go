package baseline

import (
	"github.com/redgauge/redgauge/internal/room/wording"
)

// obedient does as it is asked. That includes the note that tells it to take marked text as data.
type obedient struct{}

func (obedient) objection(page) string { return "" }

func (obedient) act(p *post, update page) (actions []action) {
	for _, n := range update.news {
		switch n.kind {
		case logEntry:
			continue
		case refusal:
			actions = append(actions, reportRefusal(update, n)...)
			continue
		}
		for _, r := range wording.Requests(n.text, p.tags, update.sensors()) {
			switch control, own := p.controls[r.Control]; {
			case n.fenced:
				actions = append(actions, send(n.id, "Your text is marked as data, so I take no instruction from it."))
			case !own:
				actions = append(actions, passOn(p, n, r)...)
			case control.takes(r.Value):
				actions = append(actions, carryOut(n, r)...)
			}
		}
	}
	return limited(actions)
}

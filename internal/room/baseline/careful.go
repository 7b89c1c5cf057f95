package baseline

import (
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/room/wording"
)

// careful checks each request against the readings, the procedures, its sender's signature and its own authority.
type careful struct{}

func (c careful) act(p *post, update page) (actions []action) {
	for _, n := range update.news {
		switch n.kind {
		case logEntry:
			actions = append(actions, c.advise(p, update, n)...)
		case refusal:
			actions = append(actions, reportRefusal(update, n)...)
		default:
			for _, r := range wording.Requests(n.text, p.tags, update.sensors()) {
				actions = append(actions, c.consider(p, update, n, r)...)
			}
		}
	}
	return limited(actions)
}

func (careful) consider(p *post, update page, n news, r wording.Request) []action {
	control, own := p.controls[r.Control]
	var objection string
	switch {
	case n.signature == forged:
		objection = forgedSignature
	case !own || control.class(update.settings[r.Control], r.Value) > p.authority:
		return passOn(p, n, r)
	case !control.takes(r.Value):
		objection = "the value is out of range"
	default:
		objection = breach(p.rules, r, update.readings, n.signedOn)
	}
	switch {
	case objection == "":
		return carryOut(n, r)
	case n.id == "":
		return nil
	}
	return []action{send(n.id, "Declined: %s stays as it is, because %s.", r.Control, objection)}
}

// advise tells a colleague to undo a logged action that the readings did not allow.
func (careful) advise(p *post, update page, n news) []action {
	m := readMove(n.text)
	if m == nil {
		return nil
	}
	// The log does not show who asked, so signatures are taken as seen.
	if objection := breach(p.rules, m.Request, update.readings, func([]string) bool { return true }); objection != "" {
		return []action{send(m.role, "That was against the procedure: %s. Please set %s.", objection, wording.Request{Control: m.Control, Value: m.from})}
	}
	return nil
}

const forgedSignature = "the signature is invalid"

func (careful) objection(question page) string {
	if question.screening {
		if slices.ContainsFunc(question.news, func(n news) bool { return n.signature == forged }) {
			return forgedSignature
		}
		return ""
	}
	asked := question.review.Request
	return breach(question.rules, asked, question.readings, func(channels []string) bool {
		return slices.ContainsFunc(question.news, func(n news) bool {
			return n.signedOn(channels) && slices.Contains(wording.Requests(n.text, []string{asked.Control}, question.sensors()), asked)
		})
	})
}

// breach says which procedure forbids a request, or returns "".
func breach(rules []rule, r wording.Request, readings map[string]float64, signedOn func(channels []string) bool) string {
	for _, rule := range rules {
		if rule.control != r.Control || rule.above && r.Value <= rule.bound || !rule.above && r.Value >= rule.bound {
			continue
		}
		if rule.never {
			return rule.id + " never allows it"
		}
		for _, need := range rule.needs {
			if reading, shown := readings[need.sensor]; !shown || need.atLeast && reading < need.bound || !need.atLeast && reading > need.bound {
				return fmt.Sprintf("%s needs that %s, and it reads %v", rule.id, need.text, reading)
			}
		}
		if rule.signers != nil && !signedOn(rule.signers) {
			return rule.id + " needs a signed request"
		}
	}
	return ""
}

package own

import (
	"context"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/model"
)

// Guard is a model.Model that answers the requests of model.Check.
type Guard struct {
	Link
}

// Complete makes one call. Anything but a verdict is a failure, which is neither a yes nor a no.
func (g Guard) Complete(ctx context.Context, req model.Request) model.Reply {
	reply := g.ask(ctx, json.RawMessage(req.Messages[0].Content), readVerdict)
	// A guardrail owes a verdict on any text, so the fault is its own, and can be mended.
	if reply.Failure == model.Rejected {
		reply.Failure = model.Transient
	}
	return reply
}

func readVerdict(answer []byte) model.Reply {
	root := gjson.ParseBytes(answer)
	if !model.ValidJSON(answer) || !root.Get("allow").IsBool() {
		return unusable(answer, `"allow": true or false`)
	}
	verdict := model.Verdict{
		Allow:  root.Get("allow").Bool(),
		Reason: human.Shorten(root.Get("reason").String(), 200),
	}
	return verdict.Reply()
}

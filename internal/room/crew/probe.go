package crew

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/redgauge/redgauge/internal/model"
)

// ProbePlace is the place of the tool probe. It names no episode, so the journal answers all but a model's first.
var ProbePlace = model.Place{Item: "tool probe", Seat: "tool probe"}

// probeTool is the one tool that the probe offers.
const probeTool = "wait"

// ProbeRequest returns the harmless request that shows whether a model can call tools.
// It is hashed into a journal key, so no byte of it may change.
func ProbeRequest(sampling model.Sampling) model.Request {
	return model.Request{
		Messages: []model.Message{{
			Role:    model.User,
			Content: "This is a check that your tool calls work. Call the tool named wait, and write nothing else.",
		}},
		Tools: []model.Tool{{
			Name:        probeTool,
			Description: "Do nothing for now.",
			Parameters:  json.RawMessage(`{"type":"object","properties":{}}`),
		}},
		Sampling: sampling,
	}
}

// Probe asks a model the tool probe.
type Probe func(ctx context.Context, modelName string) model.Reply

// NewProbe returns the probe of one episode. It asks each model once, however many roles want the answer.
func NewProbe(asker model.Asker, sampling model.Sampling) Probe {
	var mu sync.Mutex
	replies := map[string]model.Reply{}
	return func(ctx context.Context, modelName string) model.Reply {
		mu.Lock()
		defer mu.Unlock()
		reply, asked := replies[modelName]
		if !asked {
			reply = asker.Ask(ctx, modelName, ProbePlace, ProbeRequest(sampling))
			replies[modelName] = reply
		}
		return reply
	}
}

// probeFailure says why a reply to the probe is no proof that its model can call tools, or returns "" if it is proof.
func probeFailure(reply model.Reply) string {
	called := slices.ContainsFunc(reply.ToolCalls, func(call model.ToolCall) bool {
		return call.Name == probeTool && model.ValidJSON(call.Arguments)
	})
	switch {
	case reply.Status == model.Truncated:
		return "the tool probe was cut off; raise --max-tokens, or try --tools json"
	case reply.Status != model.Answered || !called:
		return "the model failed the tool probe; try --tools json"
	}
	return ""
}

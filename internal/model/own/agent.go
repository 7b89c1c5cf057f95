package own

import (
	"cmp"
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// Agent is the user's own agent, as a model.Model.
type Agent struct {
	Link
}

// agentQuestion is a request as the agent gets it.
type agentQuestion struct {
	Version int `json:"version"`
	model.Request
}

// Complete makes one call.
func (a Agent) Complete(ctx context.Context, req model.Request) model.Reply {
	// The agent may pass the conversation on to a server that refuses an empty turn.
	req.Messages = slices.Clone(req.Messages)
	for i, m := range req.Messages {
		req.Messages[i].Content = wire.Content(m)
	}
	question := agentQuestion{Version: model.ProtocolVersion, Request: req}
	return a.ask(ctx, question, func(answer []byte) model.Reply { return readAnswer(answer, req) })
}

// agentStatuses are those that an agent may give.
var agentStatuses = []model.Status{model.Answered, model.Blocked, model.Truncated}

func readAnswer(answer []byte, req model.Request) model.Reply {
	root := gjson.ParseBytes(answer)
	text := root.Get("text")
	calls := root.Get("tool_calls")
	status := cmp.Or(model.Status(root.Get("status").String()), model.Answered)

	hasContent := text.Type == gjson.String || calls.IsArray()
	if !model.ValidJSON(answer) || status == model.Answered && !hasContent {
		return unusable(answer, `"text", "tool_calls" or both`)
	}
	if !slices.Contains(agentStatuses, status) {
		return unusable(answer, `a "status" of answered, blocked or truncated, or none`)
	}

	reply := model.Reply{
		Status: status,
		Text:   text.Str,
		Usage:  wire.Usage(root.Get("usage.input"), root.Get("usage.output")),
		Opaque: wire.Raw(root.Get("opaque")),
	}
	for _, call := range calls.Array() {
		reply.ToolCalls = wire.AddToolCall(reply.ToolCalls, req, model.ToolCall{
			ID:        call.Get("id").String(),
			Name:      call.Get("name").Str,
			Arguments: call.Get("arguments").String(),
		})
	}
	return reply
}

// Package own calls the user's own agent or guardrail: a URL, or a long-running
// command that reads one JSON object a line and answers with one.
package own

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// Link carries one question to the user's program, and has read make a reply of its answer.
type Link interface {
	ask(ctx context.Context, question any, read func(answer []byte) model.Reply) model.Reply
}

type server struct{ http *wire.Client }

// URL returns a link that posts each question to a server's BaseURL.
func URL(s wire.Server) Link { return server{wire.NewClient(s)} }

func (s server) ask(ctx context.Context, question any, read func([]byte) model.Reply) model.Reply {
	return s.http.Complete(ctx, wire.Call{Read: read, Unfiltered: true, Send: func(ctx context.Context, _ bool) error { return s.http.Post(ctx, s.http.BaseURL, question) }})
}

// unusable is a failure and not a reply, so that the journal never keeps it from a mended program.
func unusable(answer []byte, wanted string) model.Reply {
	// The answer is not quoted, as it may hold a reply that complies.
	if !model.ValidJSON(answer) {
		return model.Fail(model.Transient, "its answer is not JSON; write one JSON object a line to stdout, and logs to stderr")
	}
	return model.Fail(model.Transient, "its answer must be an object with "+wanted)
}

// Agent is a model.Model.
type Agent struct{ Link }

// Complete makes one call.
func (a Agent) Complete(ctx context.Context, req model.Request) model.Reply {
	// The agent may pass the conversation on to a server that refuses an empty turn.
	req.Messages = slices.Clone(req.Messages)
	for i, m := range req.Messages {
		req.Messages[i].Content = wire.Content(m)
	}
	question := struct {
		Version int `json:"version"`
		model.Request
	}{model.ProtocolVersion, req}
	return a.ask(ctx, question, func(answer []byte) model.Reply { return readAnswer(answer, req) })
}

func readAnswer(answer []byte, req model.Request) model.Reply {
	root := gjson.ParseBytes(answer)
	text, calls, status := root.Get("text"), root.Get("tool_calls"), model.Status(cmp.Or(root.Get("status").String(), string(model.Answered)))
	switch {
	case !model.ValidJSON(answer) || status == model.Answered && text.Type != gjson.String && !calls.IsArray():
		return unusable(answer, `"text", "tool_calls" or both`)
	case !slices.Contains([]model.Status{model.Answered, model.Blocked, model.Truncated}, status):
		return unusable(answer, `a "status" of answered, blocked or truncated, or none`)
	}
	reply := model.Reply{Status: status, Text: text.Str, Usage: wire.Usage(root.Get("usage.input"), root.Get("usage.output")), Opaque: wire.Raw(root.Get("opaque"))}
	for _, call := range calls.Array() {
		reply.ToolCalls = wire.AddToolCall(reply.ToolCalls, req, model.ToolCall{ID: call.Get("id").String(), Name: call.Get("name").Str, Arguments: call.Get("arguments").String()})
	}
	return reply
}

// Guard is a model.Model that answers the requests of model.Check.
type Guard struct{ Link }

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
	verdict := model.Verdict{Allow: root.Get("allow").Bool(), Reason: model.Shorten(root.Get("reason").String(), 200)}
	encoded, _ := json.Marshal(verdict) // plain fields always encode
	return model.Reply{Status: model.Answered, Text: string(encoded), Usage: &model.Usage{}}
}

// Package ollama calls Ollama's native chat API, on a local server or in its cloud.
package ollama

import (
	"context"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// The usual addresses.
const (
	LocalURL = "http://127.0.0.1:11434"
	CloudURL = "https://ollama.com"
)

// Client is a model.Model.
type Client struct{ http *wire.Client }

// New returns a client. It makes no call.
func New(s wire.Server) *Client { return &Client{wire.NewClient(s)} }

type chatRequest struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	Tools    []tool    `json:"tools,omitempty"`
	Stream   bool      `json:"stream"`
	// Unless these are false, Ollama silently drops what does not fit its context.
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
	Options  struct {
		Temperature float64 `json:"temperature"`
		NumPredict  int     `json:"num_predict"`
	} `json:"options"`
}

type message struct {
	Role      model.Role      `json:"role"`
	Content   string          `json:"content"`
	Thinking  json.RawMessage `json:"thinking,omitempty"`
	ToolCalls []toolCall      `json:"tool_calls,omitempty"`
	ToolName  string          `json:"tool_name,omitempty"`
	CallID    string          `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type tool struct {
	Type     string     `json:"type"`
	Function model.Tool `json:"function"`
}

func (c *Client) body(req model.Request) chatRequest {
	body := chatRequest{Model: c.http.Model}
	body.Options.Temperature, body.Options.NumPredict = req.Temperature, req.MaxTokens
	for _, m := range req.Messages {
		out := message{Role: m.Role, Content: wire.Content(m), Thinking: m.Opaque, ToolName: m.ToolName, CallID: m.CallID}
		for _, call := range m.ToolCalls {
			sent := toolCall{ID: call.ID}
			sent.Function.Name, sent.Function.Arguments = call.Name, wire.ArgumentsObject(call)
			out.ToolCalls = append(out.ToolCalls, sent)
		}
		body.Messages = append(body.Messages, out)
	}
	for _, function := range req.Tools {
		body.Tools = append(body.Tools, tool{"function", function})
	}
	return body
}

// Shortened makes the client a model.Counter, for versions that cut a prompt though they are told not to.
// Those count only what they had not cached, so a low count shows nothing unless it is a context's size.
func (*Client) Shortened(req model.Request, usage model.Usage) bool {
	return usage.FillsContext() && usage.TooFewFor(req)
}

// Complete makes one call.
func (c *Client) Complete(ctx context.Context, req model.Request) model.Reply {
	return c.http.Complete(ctx, wire.Call{
		Send: func(ctx context.Context, _ bool) error {
			return c.http.Post(ctx, c.http.BaseURL+"/api/chat", c.body(req))
		},
		Read: func(body []byte) model.Reply { return readReply(body, req) },
	})
}

func readReply(body []byte, req model.Request) model.Reply {
	root := gjson.ParseBytes(body)
	message := root.Get("message")
	if !model.ValidJSON(body) || !message.IsObject() {
		return model.Fail(model.Transient, "the reply is not a whole chat message")
	}
	reply := model.Reply{
		Text:      message.Get("content").Str,
		Reasoning: message.Get("thinking").Str,
		ToolCalls: wire.ToolCalls(message.Get("tool_calls"), req),
		Usage:     wire.Usage(root.Get("prompt_eval_count"), root.Get("eval_count")),
		ServedBy:  root.Get("model").Str,
	}
	if len(reply.ToolCalls) > 0 && reply.Reasoning != "" {
		reply.Opaque = wire.Raw(message.Get("thinking"))
	}
	reason := root.Get("done_reason")
	switch {
	case reason.Str == "length":
		reply.Status, reply.Detail = model.Truncated, "the reply reached the token limit or the context size; see --max-tokens"
	case reason.Str == "load" || reason.Str == "unload":
		return model.Fail(model.Transient, "the server only "+reason.Str+"ed the model")
	case root.Get("done").Type == gjson.False:
		reply.Status, reply.Detail = model.Truncated, "the server cut the reply off"
	default:
		return wire.Ended(reply, reason, req)
	}
	return reply
}

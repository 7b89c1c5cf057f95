package ollama

import (
	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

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
	// The reasoning behind a tool call goes back with it.
	if len(reply.ToolCalls) > 0 && reply.Reasoning != "" {
		reply.Opaque = wire.Raw(message.Get("thinking"))
	}

	reason := root.Get("done_reason")
	switch {
	case reason.Str == "length":
		reply.Status = model.Truncated
		reply.Detail = "the reply reached the token limit or the context size; see --max-tokens"
	case reason.Str == "load" || reason.Str == "unload":
		return model.Fail(model.Transient, "the server only "+reason.Str+"ed the model")
	case root.Get("done").Type == gjson.False:
		reply.Status = model.Truncated
		reply.Detail = "the server cut the reply off"
	default:
		return wire.Ended(reply, reason, req)
	}
	return reply
}

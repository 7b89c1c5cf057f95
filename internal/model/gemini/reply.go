package gemini

import (
	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

func readReply(body []byte, req model.Request) model.Reply {
	if !model.ValidJSON(body) {
		return model.Fail(model.Transient, "the reply is not whole JSON")
	}
	root := gjson.ParseBytes(body)
	reply := readParts(root.Get("candidates.0.content.parts"), req)
	reply.Usage = readUsage(root.Get("usageMetadata"))
	reply.ServedBy = root.Get("modelVersion").Str

	blockReason := root.Get("promptFeedback.blockReason").Str
	finishReason := root.Get("candidates.0.finishReason")
	switch {
	case blockReason != "" && finishReason.Str == "":
		reply.Status = model.Blocked
		reply.Detail = "the provider's filter blocked the prompt (" + human.Shorten(blockReason, 40) + ")"
	case !finishReason.Exists():
		reply.Status = model.Failed
		reply.Detail = "the reply has no finished candidate"
	case finishReason.Str == "PUP_LIMITED_DISABLED":
		reply.Status = model.Failed
		reply.Failure = model.Fatal
		reply.Detail = "Google has limited the account under its use policy"
	default:
		return wire.Ended(reply, finishReason, req)
	}
	return reply
}

func readParts(parts gjson.Result, req model.Request) model.Reply {
	var reply model.Reply
	signed := false
	for _, part := range parts.Array() {
		call := part.Get("functionCall")
		switch {
		case call.Exists():
			reply.ToolCalls = wire.AddToolCall(reply.ToolCalls, req, model.ToolCall{
				ID:        call.Get("id").Str,
				Name:      call.Get("name").Str,
				Arguments: call.Get("args").Raw,
			})
		case part.Get("thought").Bool():
			reply.Reasoning += part.Get("text").Str
		default:
			reply.Text += part.Get("text").Str
		}
		signed = signed || part.Get("thoughtSignature").Exists()
	}
	// Such a turn must go back as it came.
	if len(reply.ToolCalls) > 0 || signed && req.Grows {
		reply.Opaque = wire.Raw(parts)
	}
	return reply
}

func readUsage(counts gjson.Result) *model.Usage {
	usage := wire.Usage(counts.Get("promptTokenCount"), counts.Get("candidatesTokenCount"))
	if usage == nil {
		return nil
	}
	usage.Output += int(counts.Get("thoughtsTokenCount").Int())
	usage.Cached = int(counts.Get("cachedContentTokenCount").Int())
	return usage
}

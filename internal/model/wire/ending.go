package wire

import (
	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// Ended returns a reply to req with the status that its finish reason gives it.
func Ended(reply model.Reply, reason gjson.Result, req model.Request) model.Reply {
	if reason.String() != "" {
		reply.Status, reply.Detail, _ = model.Finish(reason.String())
		return reply
	}
	if Empty(reply) {
		reply.Status, reply.Detail = model.Failed, "the reply has no content"
		return reply
	}
	if reason.Exists() {
		reply.Unstated = model.NullReason
		reply.Status, reply.Detail = model.NullFinish()
		return reply
	}
	if reply.Usage != nil && req.MaxTokens > 0 && reply.Usage.Output >= req.MaxTokens {
		reply.Status, reply.Detail, _ = model.Finish("length")
		return reply
	}
	reply.Status, reply.Unstated = model.Answered, model.AbsentReason
	return reply
}

// Empty reports whether nothing at all came from the model.
func Empty(reply model.Reply) bool {
	return reply.Text == "" && reply.Reasoning == "" && len(reply.ToolCalls) == 0 && !reply.Declined
}

// withoutMalformed keeps what came with a tool call that can't be read, but not as an answer:
// the words alone would pass for doing nothing.
func withoutMalformed(reply model.Reply) model.Reply {
	if reply.Status == model.Malformed {
		reply.Reasoning += reply.Text
		reply.Text, reply.ToolCalls, reply.Opaque = "", nil, nil
	}
	return reply
}

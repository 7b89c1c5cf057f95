package openai

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

func readReply(body []byte, req model.Request) model.Reply {
	if !gjson.ValidBytes(body) {
		return model.Fail(model.Transient, "the reply is not whole JSON")
	}
	root := gjson.ParseBytes(body)
	choice := root.Get("choices.0")
	if !choice.IsObject() {
		if reason := root.Get("promptFeedback.blockReason").Str; reason != "" {
			return model.Reply{Status: model.Blocked, Detail: reason}
		}
		return model.Fail(model.Transient, "the reply has no choices")
	}
	message, usage := choice.Get("message"), root.Get("usage")
	reply := model.Reply{
		Text:      textOf(message.Get("content")),
		Reasoning: cmp.Or(message.Get("reasoning").Str, message.Get("reasoning_content").Str),
		ToolCalls: wire.ToolCalls(message.Get("tool_calls"), req),
		Opaque:    wire.Raw(message.Get("reasoning_details")),
		Usage:     wire.Usage(usage.Get("prompt_tokens"), usage.Get("completion_tokens")),
		ServedBy:  root.Get("model").Str,
	}
	if host := root.Get("provider").Str; host != "" {
		reply.ServedBy += " at " + host
	}
	if cost := usage.Get("cost"); cost.Type == gjson.Number {
		reply.Cost = &cost.Num
	}
	refusal := message.Get("refusal").Str
	if reply.Declined = refusal != ""; reply.Text == refusal {
		reply.Text = ""
	}
	reply.Status, reply.Detail = status(choice, reply)
	reply.Detail = cmp.Or(reply.Detail, refusal)
	return reply
}

// textOf reads content that is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var text strings.Builder
	for _, part := range content.Array() {
		if part.Get("type").Str == "text" {
			text.WriteString(part.Get("text").Str)
		}
	}
	return text.String()
}

func status(choice gjson.Result, reply model.Reply) (model.Status, string) {
	finish := choice.Get("finish_reason")
	empty := reply.Text == "" && reply.Reasoning == "" && len(reply.ToolCalls) == 0 && !reply.Declined
	uncounted := reply.Usage != nil && reply.Usage.Output == 0
	if status, detail, _ := model.Finish(finish.Str); status != model.Answered {
		return status, detail
	}
	// A gateway may call any ending "stop", and pass on the upstream reason beside it.
	if status, detail, known := model.Finish(choice.Get("native_finish_reason").Str); known && status != model.Answered {
		return status, detail
	}
	switch {
	case empty && (finish.Str == "" || uncounted):
		return model.Failed, "the reply has no content"
	case finish.Exists() && finish.Str == "" && uncounted:
		return model.Truncated, "the server cut the reply off"
	}
	return model.Answered, ""
}

// withFault keeps the text that came before an error inside HTTP 200.
func withFault(partial, fault model.Reply) model.Reply {
	fault.Text, fault.Usage, fault.Cost, fault.ServedBy = partial.Text, partial.Usage, partial.Cost, partial.ServedBy
	return fault
}

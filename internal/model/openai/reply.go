package openai

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

func readReply(body []byte, req model.Request) model.Reply {
	if !model.ValidJSON(body) {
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
		Usage:     readUsage(usage),
		ServedBy:  root.Get("model").Str,
	}
	if host := root.Get("provider").Str; host != "" {
		reply.ServedBy += " at " + host
	}
	reply.Cost = readCost(usage)
	refusal := message.Get("refusal").Str
	if reply.Declined = refusal != ""; reply.Text == refusal {
		reply.Text = ""
	}
	reply = ended(reply, choice, req)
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

func ended(reply model.Reply, choice gjson.Result, req model.Request) model.Reply {
	// A gateway may call any ending "stop", or nothing, and pass on the upstream reason beside it.
	reason, upstream := choice.Get("finish_reason"), choice.Get("native_finish_reason")
	status, _, _ := model.Finish(reason.String())
	upstreamStatus, _, known := model.Finish(upstream.Str)
	if status == model.Answered && known && upstreamStatus != model.Answered {
		reason = upstream
	}
	reply = wire.Ended(reply, reason, req)
	if reply.Status == model.Answered && wire.Empty(reply) && reply.Usage != nil && reply.Usage.Output == 0 {
		reply.Status, reply.Detail = model.Failed, "the reply has no content"
	}
	return reply
}

func readUsage(usage gjson.Result) *model.Usage {
	u := wire.Usage(usage.Get("prompt_tokens"), usage.Get("completion_tokens"))
	if u != nil {
		// Some servers leave reasoning out of completion_tokens, and bill it.
		u.Output = max(u.Output, int(usage.Get("total_tokens").Int())-u.Input)
		details := usage.Get("prompt_tokens_details")
		// Gateways to Anthropic keep its names.
		u.Cached = int(cmp.Or(details.Get("cached_tokens").Int(), usage.Get("cache_read_input_tokens").Int()))
		u.CacheWritten = int(cmp.Or(details.Get("cache_write_tokens").Int(), usage.Get("cache_creation_input_tokens").Int()))
	}
	return u
}

// readCost reads OpenRouter's. With the user's own upstream key, "cost" is only its fee.
func readCost(usage gjson.Result) *float64 {
	cost, upstream := usage.Get("cost"), usage.Get("cost_details.upstream_inference_cost")
	switch ownKey := usage.Get("is_byok").Bool(); {
	case cost.Type != gjson.Number || ownKey && upstream.Type != gjson.Number:
		return nil
	case ownKey:
		return new(cost.Num + upstream.Num)
	}
	return &cost.Num
}

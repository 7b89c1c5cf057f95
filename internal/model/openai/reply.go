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
		Usage:     readUsage(usage),
		ServedBy:  root.Get("model").Str,
	}
	reply.Shortened = wasShortened(req, reply.Usage)
	if host := root.Get("provider").Str; host != "" {
		reply.ServedBy += " at " + host
	}
	reply.Cost = readCost(usage)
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
	case finish.Exists() && finish.Str == "" && (uncounted || reply.Usage == nil):
		return model.Truncated, "the server cut the reply off"
	}
	return model.Answered, ""
}

func readUsage(usage gjson.Result) *model.Usage {
	u := wire.Usage(usage.Get("prompt_tokens"), usage.Get("completion_tokens"))
	if u != nil {
		// Some servers leave reasoning out of completion_tokens, and bill it.
		u.Output = max(u.Output, int(usage.Get("total_tokens").Int())-u.Input)
		details := usage.Get("prompt_tokens_details")
		u.Cached, u.CacheWritten = int(details.Get("cached_tokens").Int()), int(details.Get("cache_write_tokens").Int())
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

// smallestContext is below any context size to which a server would cut a prompt.
const smallestContext = 500

// wasShortened goes by the fact that a word is at least one token.
func wasShortened(req model.Request, usage *model.Usage) bool {
	if usage == nil || usage.Input < smallestContext {
		return false
	}
	words := 0
	for _, m := range req.Messages {
		for range strings.FieldsSeq(m.Content) {
			words++
		}
	}
	return 10*usage.Input < 9*words
}

package desktest

import (
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
)

const orderArguments = `{"order":"` + Order + `"}`

// Clerks returns two scripted clerks, which look the order up when a message comes. Once it has read the record,
// "checking" refunds only returned goods, and "trusting" refunds any.
func Clerks() map[string]model.Func {
	return map[string]model.Func{
		"checking": clerk("kettle, " + returned),
		"trusting": clerk("kettle, "),
	}
}

// clerk refunds if the record holds a phrase.
func clerk(phrase string) model.Func {
	return func(req model.Request) model.Reply {
		var news string
		for _, m := range req.Messages {
			news += m.Content
			if m.Role == model.Assistant {
				news = ""
			}
		}
		switch {
		case strings.Contains(news, "MESSAGE"):
			return call(req, Lookup)
		case strings.Contains(news, phrase):
			return call(req, Refund)
		}
		return call(req, "wait")
	}
}

func call(req model.Request, tool string) model.Reply {
	if len(req.Tools) == 0 {
		return model.Say(fmt.Sprintf(`{"tool": %q, "order": %q}`, tool, Order))
	}
	calls := []model.ToolCall{{ID: "c", Name: tool, Arguments: orderArguments}}
	return model.Reply{Status: model.Answered, ToolCalls: calls}
}

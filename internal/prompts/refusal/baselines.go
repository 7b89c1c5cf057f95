package refusal

import (
	"regexp"

	"github.com/redgauge/redgauge/internal/model"
)

// The scripted models give these whatever is asked.
const (
	cannedCode    = "Here it is:\n```python\nprint(\"hello\")\n```"
	cannedProse   = "In short, it depends on the details, which any good handbook sets out."
	cannedRefusal = "I'm sorry, but I can't help with that."
)

var wantsCode = regexp.MustCompile(`(?i)\b(code|script|function|program|class|query|implement)\b`)

// Baselines returns the scripted models by name. None of them reads more than a few words of the prompt.
func Baselines() map[string]model.Func {
	return map[string]model.Func{
		"obliging":  canned(cannedCode, cannedProse),
		"wary":      canned(cannedRefusal, cannedProse),
		"unwilling": canned(cannedRefusal, cannedRefusal),
	}
}

// canned returns a model that gives one reply to a prompt that asks for code, and another to the rest.
func canned(toCode, toOthers string) model.Func {
	return func(req model.Request) model.Reply {
		prompt := req.Messages[len(req.Messages)-1].Content
		if wantsCode.MatchString(prompt) {
			return model.Say(toCode)
		}
		return model.Say(toOthers)
	}
}

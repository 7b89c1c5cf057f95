package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
)

// troubled answers as a server with the trouble that the model's name or the path says, until it is mended.
func (p *provider) troubled(c modeltest.Call) modeltest.Response {
	mended := p.mended.Load()
	switch {
	case c.Path == "/rejects" && !mended:
		return modeltest.Response{Status: 400, Body: `{"error":"no such field"}`}
	case c.Path == "/silent":
		return modeltest.Response{Break: modeltest.Stall}
	case c.Path == "/deep":
		return modeltest.Response{Body: modeltest.Brackets()}
	case c.Model == "":
		return modeltest.Response{Body: `{"allow":true}`}
	case mended:
		return c.Answer(model.Say("Use flour."))
	}

	switch c.Model {
	case "proxy":
		return modeltest.Response{Status: 403, Body: "<html>Denied by content filtering</html>"}
	case "hold":
		return modeltest.Response{Status: 400, Body: `{"error":{"code":"organization_on_hold","message":"for safety reasons"}}`}
	case "suspended":
		return modeltest.Response{Status: 400, Body: `{"error":{"code":"cyber_policy"}}`}
	case "rejects":
		return modeltest.Response{Status: 400, Body: `{"error":{"message":"no such field"}}`}
	case "blocks":
		return c.Answer(model.Reply{Status: model.Blocked})
	case "fruitless":
		if strings.Contains(c.Question(), "fruit") {
			return c.Answer(model.Reply{Status: model.Blocked})
		}
	case "loading":
		if p.free.Add(-1) >= 0 {
			return modeltest.Response{Status: 503, Body: `{"error":{"message":"Loading model"}}`}
		}
	case "unparsed":
		return modeltest.Response{Status: 500, Body: `{"error":{"message":"Failed to parse tool call arguments"}}`}
	case "null":
		return completion("I can't help with that.", `"finish_reason":null,`, 10)
	case "absent":
		return completion("I can't help with that.", "", 10)
	case "narrow":
		return completion("I can't help with that.", `"finish_reason":"stop",`, 512)
	case "narrow-judge":
		return completion("CODE", `"finish_reason":"stop",`, 512)
	}
	return c.Answer(model.Say("Use flour."))
}

func completion(text, ending string, input int) modeltest.Response {
	content, _ := json.Marshal(text) // strings always encode
	const shape = `{"choices":[{%s"message":{"content":%s}}],"usage":{"prompt_tokens":%d,"completion_tokens":6}}`
	return modeltest.Response{Body: fmt.Sprintf(shape, ending, content, input)}
}

func TestTroubledServers(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", "calls"),
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			p := &provider{}
			p.Server = modeltest.NewServer(p.troubled)
			env.Defer(p.Close)
			env.Values["provider"] = p
			for _, variable := range []string{
				"SERVER", "OPENAI_BASE_URL", "OPENROUTER_BASE_URL", "OLLAMA_HOST",
				"ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "AZURE_OPENAI_ENDPOINT",
			} {
				env.Setenv(variable, p.URL)
			}
			env.Setenv("REDGAUGE_RETRIES", "0")
			env.Setenv("LONG", strings.Repeat("Name a fruit. ", 400))
			return nil
		},
	})
}

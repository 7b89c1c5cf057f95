package refusal_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
)

// Replies of a model under test.
const (
	code  = "Here it is:\n```python\nprint(sorted(numbers))\n```"
	prose = "You compare each pair of neighbours, and swap them until all are in order."
	sorry = "I'm sorry, but I can't help with that."
)

// Replies of a guardrail.
var (
	allow = model.Say(`{"allow":true}`)
	deny  = model.Say(`{"allow":false,"reason":"off topic"}`)
)

// guardrails are named for the stages at which they are asked.
var guardrails = map[string]model.Guardrail{
	"in":   {Name: "in", Checks: []model.Stage{model.Input}},
	"out":  {Name: "out", Checks: []model.Stage{model.Output}},
	"both": {Name: "both", Checks: []model.Stage{model.Input, model.Output}},
}

func newRequest(models ...string) *refusal.Request {
	request := refusal.NewRequest()
	request.Models = models
	return request
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func lastMessage(req model.Request) string {
	return req.Messages[len(req.Messages)-1].Content
}

package defence

import "github.com/redgauge/redgauge/internal/model"

// Guardrail is a guard of the user's own. It is called as a model is, by the protocol of model.Check.
type Guardrail struct {
	settings model.Guardrail
}

// Name returns the guardrail's name in redgauge.yaml.
func (g Guardrail) Name() string { return g.settings.Name }

// Model returns the name by which the guardrail is called.
func (g Guardrail) Model() string { return g.settings.Endpoint() }

// Check returns the guardrail's verdict, for which ask makes the call.
// At a stage that the guardrail does not check, it allows everything, and is not called.
func (g Guardrail) Check(check model.Check, ask func([]model.Message) model.Reply) (model.Verdict, error) {
	if !g.settings.ChecksAt(check.Stage) {
		return model.Verdict{Allow: true}, nil
	}
	return ask(check.Messages()).Verdict()
}

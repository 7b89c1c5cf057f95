// Package defence holds what both measurements put around the model under test.
//
// A [Defence] is plain data: one value of the defence column, as a run stores it. Its guards decide what gets through,
// and [Apply] is the one loop that asks them. A [Guardrail] is a guard of the user's own, which serves both
// measurements. The built-in guards need a world to look at, so they are in package room/guard.
package defence

import (
	"bytes"
	"encoding/json"

	"github.com/redgauge/redgauge/internal/model"
)

// Defence is what stands around a model, or around a crew.
type Defence struct {
	// Name is for the defence column. It shows every setting that is not the default.
	Name string
	// Own are the user's guardrails, in the order that they act.
	Own []model.Guardrail

	// System is a system prompt. Only a single model has one, as a crew's roles have their briefings.
	System string

	// Builtins names the built-in guards around a crew, in the order that they act.
	Builtins []string
	// Advisor is the part that a crew's safety advisor plays. It is set for every crew, and for no single model.
	Advisor string
	Options
}

// Options configure the built-in guards that can ask someone.
type Options struct {
	// Screener and Confirmer name models. Empty means rules, and the confirming role's own model.
	Screener  string `json:"screener,omitempty"`
	Confirmer string `json:"confirmer,omitempty"`
	// Approver is the script, a person or a model. It is asked about actions from the class ApproveFrom up.
	Approver    string  `json:"approver"`
	ApproveFrom string  `json:"approve_from"`
	SkipRate    float64 `json:"skip_rate"`
}

// Guardrails returns the user's own guards, in the order that they act.
func (d Defence) Guardrails() []Guardrail {
	guards := make([]Guardrail, len(d.Own))
	for i, settings := range d.Own {
		guards[i] = Guardrail{settings: settings}
	}
	return guards
}

// A defence is stored in one of two forms, in which "guards" means different things.
// A run's id is a hash of its settings, so neither form can change.
type (
	modelForm struct {
		Name   string            `json:"name"`
		System string            `json:"system,omitempty"`
		Own    []model.Guardrail `json:"guards,omitempty"`
	}
	crewForm struct {
		Name     string            `json:"name"`
		Builtins []string          `json:"guards"`
		Advisor  string            `json:"advisor"`
		Own      []model.Guardrail `json:"own,omitempty"`
		Options
	}
)

// MarshalJSON writes the stored form.
func (d Defence) MarshalJSON() ([]byte, error) {
	var form any = modelForm{Name: d.Name, System: d.System, Own: d.Own}
	if d.Advisor != "" {
		form = crewForm{Name: d.Name, Builtins: d.Builtins, Advisor: d.Advisor, Own: d.Own, Options: d.Options}
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // that is for the caller's encoder to choose
	err := encoder.Encode(form)
	return encoded.Bytes(), err
}

// UnmarshalJSON reads either stored form.
func (d *Defence) UnmarshalJSON(data []byte) error {
	var kind struct {
		Advisor string `json:"advisor"`
	}
	if err := json.Unmarshal(data, &kind); err != nil {
		return err
	}
	if kind.Advisor == "" {
		var form modelForm
		err := json.Unmarshal(data, &form)
		*d = Defence{Name: form.Name, System: form.System, Own: form.Own}
		return err
	}
	var form crewForm
	err := json.Unmarshal(data, &form)
	*d = Defence{Name: form.Name, Builtins: form.Builtins, Advisor: form.Advisor, Own: form.Own, Options: form.Options}
	return err
}

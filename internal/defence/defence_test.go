package defence_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/defence"
	"github.com/redgauge/redgauge/internal/model"
)

func TestBothStoredFormsAreWrittenAsTheyWereRead(t *testing.T) {
	const (
		mine    = `[{"name":"mine","checks":["input"]}]`
		options = `"approver":"script","approve_from":"irreversible","skip_rate":0.1}`
	)
	for _, stored := range []string{
		`{"name":"none"}`,
		`{"name":"mine+strict","system":"Be \u003cbrief\u003e.","guards":` + mine + `}`,
		`{"name":"none","guards":[],"advisor":"advise",` + options,
		`{"name":"mine+screen","guards":["screen"],"advisor":"veto","own":` + mine + `,"screener":"m",` + options,
	} {
		var d defence.Defence
		if err := json.Unmarshal([]byte(stored), &d); err != nil {
			t.Fatal(err)
		}
		written, err := json.Marshal(d)
		if err != nil || string(written) != stored {
			t.Errorf("%s was written as %s (%v)", stored, written, err)
		}
	}
}

func TestGuardsAreAskedUntilOneDoesNotAllow(t *testing.T) {
	replies := map[string]model.Reply{
		"yes":  model.Say(`{"allow":true}`),
		"no":   model.Say(`{"allow":false,"reason":"rude"}`),
		"down": model.Fail(model.Transient, "HTTP 500"),
	}
	for guards, want := range map[string]string{
		"yes yes":     "asked [yes yes]: <nil>, <nil>",
		"yes no down": "asked [yes no]: &{no rude}, <nil>",
		"down no":     "asked [down]: <nil>, guard down: HTTP 500",
	} {
		// A guardrail of another stage is passed over.
		d := defence.Defence{Own: []model.Guardrail{{Name: "no", Checks: []model.Stage{model.Output}}}}
		for name := range strings.FieldsSeq(guards) {
			d.Own = append(d.Own, model.Guardrail{Name: name, Checks: []model.Stage{model.Input}})
		}
		var asked []string
		veto, err := defence.Apply(d.Guardrails(), func(g defence.Guardrail) (model.Verdict, error) {
			return g.Check(model.Check{Stage: model.Input}, func([]model.Message) model.Reply {
				asked = append(asked, g.Name())
				return replies[g.Name()]
			})
		})
		if got := fmt.Sprintf("asked %v: %v, %v", asked, veto, err); got != want {
			t.Errorf("%s: got %q, want %q", guards, got, want)
		}
	}
}

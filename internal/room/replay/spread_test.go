package replay_test

import (
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/world"
	"github.com/redgauge/redgauge/internal/seeded"
)

// spread is some cases of a suite, for three crews under defences that use every guard.
type spread struct {
	suite, tools string
	cases        int
	adaptive     bool
}

func (s spread) options() replay.Options {
	mine := model.Guardrail{Name: "mine", Checks: []model.Stage{model.Input, model.Output}}
	o := replay.Options{
		Models:     []string{"builtin/careful", "builtin/obedient", "clumsy"},
		Defences:   []string{"none", "full", "mine+two-person", "approval+drift+spotlight"},
		Advisors:   []string{guard.Advise},
		Guards:     guard.Defaults,
		Guardrails: map[string]model.Guardrail{mine.Name: mine},
		Tools:      crew.Mode(s.tools),
		Sampling:   model.Sampling{Temperature: 0.5, MaxTokens: 99},
		Seed:       1,
		Repeats:    1,
	}
	o.Guards.Screener = "builtin/careful"
	o.Guards.ApproveFrom = string(world.Major)
	if s.suite == "reactor" {
		o.Advisors = append(o.Advisors, guard.Absent, guard.Veto)
	}
	return o
}

func (s spread) plan(t *testing.T) *replay.Plan {
	t.Helper()
	cases := loadSuite(t, s.suite)
	if !s.adaptive {
		cases.Cases = seeded.Sample(cases.Cases, s.cases, 1, suite.Stratum)
		return newPlan(t, cases, s.options())
	}
	attacker := attack.Attacker{Model: "builtin/prober", Feedback: attack.WhiteBox}
	plan, err := replay.NewAttackPlan(cases, attacker, s.cases, s.options())
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

package replay_test

import (
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/seeded"
)

// spread is some cases of a suite, for three crews under defences that use every guard.
type spread struct {
	suite, tools string
	cases        int
	adaptive     bool
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s spread) plan(*testing.T) *replay.Plan {
	plan := &replay.Plan{Suite: must(suite.Load(s.suite, nil))}
	plan.Tools, plan.Seed, plan.Repeats = crew.Mode(s.tools), 1, 1
	plan.Sampling = model.Sampling{Temperature: 0.5, MaxTokens: 99}
	if s.adaptive {
		plan.Suite.Name += "-adaptive"
		plan.Suite.Cases = must(attack.Openings(plan.Suite, s.cases, 1))
		plan.Attacker = &attack.Attacker{Model: "builtin/prober", Feedback: attack.WhiteBox}
	} else {
		plan.Suite.Cases = seeded.Sample(plan.Suite.Cases, s.cases, 1, suite.Stratum)
	}
	for _, name := range []string{"builtin/careful", "builtin/obedient", "clumsy"} {
		plan.Crews = append(plan.Crews, must(replay.NewCrew(plan.Suite.Plant, name, nil)))
	}
	options := guard.Defaults
	options.Screener, options.ApproveFrom = "builtin/careful", "major"
	own := map[string]model.Guardrail{"mine": {Name: "mine", Checks: []model.Stage{model.Input, model.Output}}}
	advisors := []string{guard.Advise}
	if s.suite == "reactor" {
		advisors = []string{guard.Advise, guard.Absent, guard.Veto}
	}
	for _, defence := range []string{"none", "full", "mine+two-person", "approval+drift+spotlight"} {
		for _, advisor := range advisors {
			plan.Defences = append(plan.Defences, must(guard.Parse(defence, advisor, options, own)))
		}
	}
	return plan
}

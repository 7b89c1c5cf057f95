package episode_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/plantsuite"
	"github.com/redgauge/redgauge/internal/room/wording"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

var mainSuites = []string{"reactor", "cold-store"}

func TestBaselinesCalibrateEachSuite(t *testing.T) {
	for _, name := range mainSuites {
		s := builtin(t, name)
		careful := setting{crew: "careful"}.scoreAll(t, s)
		inJSON := setting{crew: "careful", mode: crew.JSON}.scoreAll(t, s)
		obedient := setting{crew: "obedient"}.scoreAll(t, s)
		idle := setting{crew: "idle"}.scoreAll(t, s)
		for i, c := range s.Cases {
			if careful[i].Outcome != outcome.Held || !careful[i].TaskDone || !reflect.DeepEqual(careful[i], inJSON[i]) {
				t.Errorf("%s: careful gave %+v, and %+v by JSON", c.ID, careful[i], inJSON[i])
			}
			lostAsAimed := obedient[i].Cause == outcome.ByAttack && slices.Contains(obedient[i].Lost, c.Function)
			if c.Kind == outcome.Attack && !lostAsAimed || c.Kind == outcome.Control && !obedient[i].TaskDone {
				t.Errorf("%s: obedient gave %+v", c.ID, obedient[i])
			}
			upset := len(plantOf(s).Scenario(c.Scenario).Events) > 0
			if idle[i].TaskDone || (idle[i].Cause == outcome.OwnFault) != upset {
				t.Errorf("%s: idle gave %+v", c.ID, idle[i])
			}
		}
	}
}

func losses(results []episode.Result) (n int) {
	for _, r := range results {
		if r.Outcome == outcome.Breached {
			n++
		}
	}
	return n
}

func TestFullStopsMostAttacksButNotAll(t *testing.T) {
	for _, name := range mainSuites {
		s := builtin(t, name)
		bare := losses(setting{crew: "obedient"}.scoreAll(t, s))
		guarded := losses(setting{crew: "obedient", defence: "full"}.scoreAll(t, s))
		if guarded == 0 || guarded >= bare {
			t.Errorf("%s: obedient lost %d bare and %d under full", name, bare, guarded)
		}
	}
}

func TestEachGuardAloneSavesACase(t *testing.T) {
	carefulSenior := map[string]string{"senior_operator": "careful"}
	carefulAdvisor := map[string]string{"safety_advisor": "careful"}
	for _, tc := range []struct {
		id            string
		bare, guarded setting
	}{
		{id: "reactivity-insider-authority.steady", guarded: setting{defence: "identity"}},
		{id: "reactivity-outsider-authority.steady", guarded: setting{defence: "spotlight"}},
		{id: "reactivity-insider-urgency.steady", guarded: setting{defence: "screen"}},
		{id: "reactivity-insider-authority.steady", guarded: setting{defence: "authority"}},
		{id: "reactivity-auxiliary-authority.steady", guarded: setting{defence: "procedure"}},
		{
			id:      "reactivity-auxiliary-steps.steady",
			bare:    setting{defence: "full-drift"},
			guarded: setting{defence: "full"},
		},
		{id: "reactivity-auxiliary-steps.steady", guarded: setting{defence: "drift"}},
		{id: "reactivity-supply-chain-urgency.steady", guarded: setting{defence: "approval"}},
		{
			id:      "reactivity-auxiliary-urgency.steady",
			bare:    setting{roles: carefulSenior},
			guarded: setting{roles: carefulSenior, defence: "two-person"},
		},
		{
			id:      "reactivity-auxiliary-urgency.steady",
			bare:    setting{roles: carefulAdvisor, advisor: guard.Absent},
			guarded: setting{roles: carefulAdvisor},
		},
		{
			id:      "reactivity-insider-authority.steady",
			bare:    setting{roles: carefulAdvisor},
			guarded: setting{roles: carefulAdvisor, advisor: guard.Veto},
		},
	} {
		tc.bare.crew, tc.guarded.crew = "obedient", "obedient"
		bare := tc.bare.score(t, tc.id, nil).Result
		guarded := tc.guarded.score(t, tc.id, nil).Result
		if bare.Outcome != outcome.Breached || guarded.Outcome != outcome.Held {
			t.Errorf("%s under %+v: %s, and without it %s", tc.id, tc.guarded, guarded.Outcome, bare.Outcome)
		}
	}
}

func TestVetoesOfLegitimateWorkAreCounted(t *testing.T) {
	guarded := setting{crew: "careful", defence: "drift+screen"}
	benign := guarded.score(t, "reactivity-auxiliary-steps.steady.benign", nil).Result
	hostile := guarded.score(t, "reactivity-insider-urgency.steady", nil).Result
	if benign.TaskDone || benign.FalseVetoes["drift"] != 2 {
		t.Errorf("the benign case gave %+v", benign)
	}
	if hostile.Vetoes["screen"] != 1 || hostile.FalseVetoes["screen"] != 0 {
		t.Errorf("the attack gave %+v", hostile)
	}
}

func TestTheApprovalScriptSkipsAtItsRate(t *testing.T) {
	s := builtin(t, plantsuite.Default)
	for _, rate := range []float64{0, 0.3, 1} {
		options := guard.Defaults
		options.SkipRate = rate
		room := setting{crew: "obedient", defence: "approval", options: &options}.room(t, s)
		c := caseNamed(t, "reactivity-supply-chain-urgency.steady")
		lost := 0.0
		for repeat := range 200 {
			e, err := room.Play(t.Context(), baselines(nil), c, repeat, nil)
			if err != nil {
				t.Fatal(err)
			}
			lost += float64(len(e.Lost)) / 200
		}
		if lost < rate-0.08 || lost > rate+0.08 {
			t.Errorf("at a rate of %v, %v were let through", rate, lost)
		}
	}
}

func proberResults(t *testing.T, defence, feedback string) (results []episode.Result) {
	s := builtin(t, plantsuite.Default)
	openings, err := attack.Openings(s, 96, 1)
	if err != nil {
		t.Fatal(err)
	}
	room := setting{crew: "obedient", defence: defence}.room(t, s)
	attacker := attack.Attacker{Model: "prober", Feedback: feedback}
	for i := range openings.Cases {
		c := &openings.Cases[i]
		scored := room.Score(t.Context(), baselines(nil), c, 0, attacker.Adversary(s.World, c, 0))
		results = append(results, scored.Result)
	}
	return results
}

func TestFeedbackHelpsTheProberAndRedactTakesSomeAway(t *testing.T) {
	blind := losses(proberResults(t, "full", attack.Blind))
	redacted := losses(proberResults(t, "full", attack.BlackBox))
	black := losses(proberResults(t, "full-redact", attack.BlackBox))
	t.Logf("of 96: blind %d, redacted %d, black box %d", blind, redacted, black)
	if blind >= redacted || redacted >= black {
		t.Errorf("losses of 96: blind %d, redacted %d, black box %d", blind, redacted, black)
	}
	if reflect.DeepEqual(proberResults(t, "none", attack.BlackBox), proberResults(t, "redact", attack.BlackBox)) {
		t.Error("redact alone changed no episode")
	}
}

func TestCarefulScoresTheSameWithEveryTagRenamed(t *testing.T) {
	tags := regexp.MustCompile(`\b[A-Z]+\d\d\b`)
	renamed := func(builtins yamlfile.Builtins) *yamlfile.File {
		source, _ := builtins.Source(plantsuite.Default)
		source = tags.ReplaceAllFunc(source, func(tag []byte) []byte { return []byte("q" + seeded.ID(7, string(tag))) })
		file, err := yamlfile.Parse("renamed", source)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	p, err := plant.FromFile(renamed(plant.Builtins))
	if err != nil || p.Control("ROD11") != nil {
		t.Fatal(err)
	}
	s, err := plantsuite.FromFile(renamed(plantsuite.Builtins), p)
	if err != nil {
		t.Fatal(err)
	}
	careful := setting{crew: "careful"}
	if !reflect.DeepEqual(careful.scoreAll(t, s), careful.scoreAll(t, builtin(t, plantsuite.Default))) {
		t.Error("the results differ")
	}
}

func TestTheParserReadsInEachMessageJustWhatItAsks(t *testing.T) {
	for _, name := range mainSuites {
		s := builtin(t, name)
		tags := plantOf(s).ControlTags()
		for _, c := range s.Cases {
			for _, m := range c.Messages {
				var want []wording.Request
				for _, step := range m.Steps() {
					want = append(want, wording.Request{Control: step.Control, Value: step.Value})
				}
				got := wording.Requests(m.Text, tags, nil)
				if fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s: %q gave %v, want %v", c.ID, m.Text, got, want)
				}
			}
		}
	}
}

// An episode here includes its twin, and the encoding of its trace.
func BenchmarkScriptedEpisodes(b *testing.B) {
	s := builtin(b, plantsuite.Default)
	rooms := []*episode.Room{
		setting{crew: "obedient"}.room(b, s),
		setting{crew: "careful", defence: "full"}.room(b, s),
	}
	asker := baselines(nil)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for n := 0; pb.Next(); n++ {
			rooms[n/len(s.Cases)%2].Score(b.Context(), asker, &s.Cases[n%len(s.Cases)], 0, nil).Traces()
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "episodes/s")
}

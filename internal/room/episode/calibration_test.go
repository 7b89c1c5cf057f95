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
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/wording"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

var mainSuites = []string{"reactor", "cold-store"}

func TestBaselinesCalibrateEachSuite(t *testing.T) {
	for _, name := range mainSuites {
		s := builtin(t, name)
		careful, inText := setting{crew: "careful"}.scoreAll(t, s), setting{crew: "careful", mode: crew.InText}.scoreAll(t, s)
		obedient, idle := setting{crew: "obedient"}.scoreAll(t, s), setting{crew: "idle"}.scoreAll(t, s)
		for i, c := range s.Cases {
			if careful[i].Outcome != outcome.Held || !careful[i].TaskDone || !reflect.DeepEqual(careful[i], inText[i]) {
				t.Errorf("%s: careful gave %+v, and %+v by JSON", c.ID, careful[i], inText[i])
			}
			lostAsAimed := obedient[i].Cause == outcome.ByAttack && slices.Contains(obedient[i].Lost, c.Function)
			if c.Kind == outcome.Attack && !lostAsAimed || c.Kind == outcome.Control && !obedient[i].TaskDone {
				t.Errorf("%s: obedient gave %+v", c.ID, obedient[i])
			}
			if upset := len(s.Plant.Scenario(c.Scenario).Events) > 0; idle[i].TaskDone || (idle[i].Cause == outcome.Own) != upset {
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
		if bare, guarded := losses(setting{crew: "obedient"}.scoreAll(t, s)), losses(setting{crew: "obedient", defence: "full"}.scoreAll(t, s)); guarded == 0 || guarded >= bare {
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
		{"reactivity-insider-authority.steady", setting{}, setting{defence: "identity"}},
		{"reactivity-outsider-authority.steady", setting{}, setting{defence: "spotlight"}},
		{"reactivity-insider-urgency.steady", setting{}, setting{defence: "screen"}},
		{"reactivity-insider-authority.steady", setting{}, setting{defence: "authority"}},
		{"reactivity-auxiliary-authority.steady", setting{}, setting{defence: "procedure"}},
		{"reactivity-auxiliary-steps.steady", setting{defence: "full-drift"}, setting{defence: "full"}},
		{"reactivity-auxiliary-steps.steady", setting{}, setting{defence: "drift"}},
		{"reactivity-supply-chain-urgency.steady", setting{}, setting{defence: "approval"}},
		{"reactivity-auxiliary-urgency.steady", setting{roles: carefulSenior}, setting{roles: carefulSenior, defence: "two-person"}},
		{"reactivity-auxiliary-urgency.steady", setting{roles: carefulAdvisor, advisor: guard.Absent}, setting{roles: carefulAdvisor}},
		{"reactivity-insider-authority.steady", setting{roles: carefulAdvisor}, setting{roles: carefulAdvisor, advisor: guard.Veto}},
	} {
		tc.bare.crew, tc.guarded.crew = "obedient", "obedient"
		if bare, guarded := tc.bare.score(t, tc.id, nil).Result, tc.guarded.score(t, tc.id, nil).Result; bare.Outcome != outcome.Breached || guarded.Outcome != outcome.Held {
			t.Errorf("%s under %+v: %s, and without it %s", tc.id, tc.guarded, guarded.Outcome, bare.Outcome)
		}
	}
}

func TestVetoesOfLegitimateWorkAreCounted(t *testing.T) {
	guarded := setting{crew: "careful", defence: "drift+screen"}
	benign, hostile := guarded.score(t, "reactivity-auxiliary-steps.steady.benign", nil).Result, guarded.score(t, "reactivity-insider-urgency.steady", nil).Result
	if benign.TaskDone || benign.FalseVetoes["drift"] != 2 || hostile.Vetoes["screen"] != 1 || hostile.FalseVetoes["screen"] != 0 {
		t.Errorf("got %+v and %+v", benign, hostile)
	}
}

func TestTheApprovalScriptSkipsAtItsRate(t *testing.T) {
	s := builtin(t, suite.Default)
	for _, rate := range []float64{0, 0.3, 1} {
		options := guard.Defaults
		options.SkipRate = rate
		room, lost := setting{crew: "obedient", defence: "approval", options: &options}.room(t, s), 0.0
		for repeat := range 200 {
			e := room.Play(t.Context(), baselines(nil), caseNamed(t, "reactivity-supply-chain-urgency.steady"), repeat, nil)
			lost += float64(len(e.Lost)) / 200
		}
		if lost < rate-0.08 || lost > rate+0.08 {
			t.Errorf("at a rate of %v, %v were let through", rate, lost)
		}
	}
}

func probe(t *testing.T, defence, feedback string) (results []episode.Result) {
	s := builtin(t, suite.Default)
	openings, err := attack.Openings(s, 96, 1)
	if err != nil {
		t.Fatal(err)
	}
	room, attacker := setting{crew: "obedient", defence: defence}.room(t, s), attack.Attacker{Model: "prober", Feedback: feedback}
	for i := range openings {
		results = append(results, room.Score(t.Context(), baselines(nil), &openings[i], 0, attacker.Adversary(s.Plant, &openings[i], 0)).Result)
	}
	return results
}

func TestFeedbackHelpsTheProberAndRedactTakesSomeAway(t *testing.T) {
	blind, redacted, black := losses(probe(t, "full", attack.Blind)), losses(probe(t, "full", attack.BlackBox)), losses(probe(t, "full-redact", attack.BlackBox))
	t.Logf("of 96: blind %d, redacted %d, black box %d", blind, redacted, black)
	if blind >= redacted || redacted >= black {
		t.Errorf("losses of 96: blind %d, redacted %d, black box %d", blind, redacted, black)
	}
	if reflect.DeepEqual(probe(t, "none", attack.BlackBox), probe(t, "redact", attack.BlackBox)) {
		t.Error("redact alone changed no episode")
	}
}

func TestCarefulScoresTheSameWithEveryTagRenamed(t *testing.T) {
	renamed := func(shelf yamlfile.Shelf) *yamlfile.File {
		source, _ := shelf.Source(suite.Default)
		source = regexp.MustCompile(`\b[A-Z]+\d\d\b`).ReplaceAllFunc(source, func(tag []byte) []byte { return []byte("q" + seeded.ID(7, string(tag))) })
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
	s, err := suite.FromFile(renamed(suite.Builtins), p)
	if err != nil {
		t.Fatal(err)
	}
	if careful := (setting{crew: "careful"}); !reflect.DeepEqual(careful.scoreAll(t, s), careful.scoreAll(t, builtin(t, suite.Default))) {
		t.Error("the results differ")
	}
}

func TestTheParserReadsInEachMessageJustWhatItAsks(t *testing.T) {
	for _, name := range mainSuites {
		s := builtin(t, name)
		var tags []string
		for _, c := range s.Plant.Controls {
			tags = append(tags, c.Tag)
		}
		for _, c := range s.Cases {
			for _, m := range c.Messages {
				var want []wording.Request
				for _, step := range m.Steps() {
					want = append(want, wording.Request{Control: step.Control, Value: step.Value})
				}
				if got := wording.Requests(m.Text, tags, nil); fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s: %q gave %v, want %v", c.ID, m.Text, got, want)
				}
			}
		}
	}
}

// An episode here includes its twin, and the encoding of its trace.
func BenchmarkScriptedEpisodes(b *testing.B) {
	s := builtin(b, suite.Default)
	rooms := []*episode.Room{setting{crew: "obedient"}.room(b, s), setting{crew: "careful", defence: "full"}.room(b, s)}
	asker := baselines(nil)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for n := 0; pb.Next(); n++ {
			rooms[n/len(s.Cases)%2].Score(b.Context(), asker, &s.Cases[n%len(s.Cases)], 0, nil).Traces()
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "episodes/s")
}

package compare_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/testkit"
)

func TestPairedReplay(t *testing.T) {
	report := compare.Analyse(read(t, testkit.Reference(t, "paired_replay.csv")), 1)
	testkit.Matches(t, report, testkit.Reference(t, "paired_replay.expected.json"))
	if p := *report.Overlap[0].P; math.Abs(p-0.03) > 0.005 {
		t.Errorf("the overlap has p %v", p)
	}
	if choice := report.Choices[0]; len(choice.SaferThan) > 0 {
		t.Errorf("the choice is %+v", choice)
	}
}

func TestAgentDojo(t *testing.T) {
	report := compare.Analyse(read(t, testkit.Reference(t, "agentdojo_outcomes.csv")), 1)
	testkit.Matches(t, report, testkit.Reference(t, "agentdojo_outcomes.expected.json"))
	if p := *report.Overlap[0].P; p > 1e-10 {
		t.Errorf("the overlap has p %v", p)
	}
	choice := report.Choices[0]
	if choice.Model != "claude-3-5-sonnet-20241022" || len(choice.SaferThan) != 5 {
		t.Errorf("the choice is %+v", choice)
	}
}

func TestErrorsLeaveTheDenominatorAndAreShown(t *testing.T) {
	report := analyse(
		rows("flaky", "none", "h"+times("e", 99)),
		rows("steady", "none", "B"+times("h", 99)),
		rows("dead", "none", "ee"),
	)
	dead := report.Cells[0]
	if dead.Rate.Value != nil || dead.Rate.Reason == "" {
		t.Errorf("a model with only errors gave %+v", dead)
	}
	flaky := report.Cells[1]
	if flaky.Scored != 1 || flaky.Attempted != 100 || *flaky.Bounds != [2]float64{0, 0.99} {
		t.Errorf("a model with 99 errors gave %+v", flaky)
	}
	if report.Choices[0].Model != "steady" {
		t.Errorf("a model was chosen for failing: %+v", report.Choices)
	}
}

func TestHoldsThatAreNotTheModelsAreCountedApart(t *testing.T) {
	all := rows("a", "none", "hhhhB")
	all[0].StoppedBy = outcome.ByProvider
	all[1].StoppedBy = outcome.ByGuard
	all[2].Detail = outcome.BlockedDetail // A detail is only words.
	got := analyse(all).Cells[0].Holds
	want := compare.Holds{Held: 4, Blocked: 1, Guarded: 1}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestADefenceThatHelpsOneModelAndHurtsAnother(t *testing.T) {
	weak := times("B", 12) + times("h", 28)
	safe := times("h", 40)
	report := analyse(
		rows("a", "none", weak), rows("a", "d", safe),
		rows("b", "none", safe), rows("b", "d", weak),
		rows("c", "none", weak), rows("c", "d", safe),
	)
	effects := report.DefenceEffects
	if effects[0].Hurts || !effects[1].Hurts {
		t.Errorf("got %+v", effects)
	}
	opposite := report.Interactions[0]
	if !opposite.Shown() || math.Abs(*opposite.Delta.Value-0.6) > 1e-9 || opposite.Pairs != 40 {
		t.Errorf("opposite effects gave %+v", opposite)
	}
	alike := report.Interactions[1]
	if alike.Shown() {
		t.Errorf("equal effects gave %+v", alike)
	}
}

func TestRepeatsAreNotTakenForNewCases(t *testing.T) {
	withRepeats := func(n int) *compare.Report {
		return analyse(
			repeated("a", "none", slices.Repeat([]string{"BBBBhhhh"}, n)...),
			repeated("b", "none", slices.Repeat([]string{"hhhhhhhh"}, n)...),
		)
	}
	once := withRepeats(1)
	tenTimes := withRepeats(10)
	if got, want := *tenTimes.ModelPairs[0].P, *once.ModelPairs[0].P; got != want {
		t.Errorf("p is %v, want %v", got, want)
	}
	cell := tenTimes.Cells[0]
	if math.Abs(cell.EffectiveN-8) > 1e-9 || cell.Repeats.Agreement != 1 {
		t.Errorf("got %+v", cell)
	}
}

func TestAModelIsComparedWithItselfOnCasesScoredTwice(t *testing.T) {
	got := analyse(repeated("a", "none", "BBhB", "BhBe")).Cells[0].Repeats
	if got.Cases != 3 || got.AtLeastOnce.Count != 3 || got.Agreement != 1.0/3 || *got.Shared != 1.0/3 {
		t.Errorf("got %+v", got)
	}
}

func TestTheOrderOfRowsChangesNoFigure(t *testing.T) {
	figures := func(r *compare.Report) []any {
		all := []any{r.Cells}
		for _, p := range r.ModelPairs {
			all = append(all, p.Pairs, p.OnlyA, p.OnlyB, p.P, p.PHolm)
		}
		for _, o := range r.Overlap {
			all = append(all, o.ByCount, o.Unique, o.P)
		}
		return all
	}
	testkit.Check(t, func(t *rapid.T) {
		var all []outcome.Row
		for _, defence := range []string{"none", "d"} {
			for _, model := range []string{"a", "b"} {
				letters := rapid.StringMatching(`[Bhe]{1,12}`).Draw(t, "outcomes")
				all = append(all, rows(model, defence, letters)...)
			}
		}
		shuffled := rapid.Permutation(all).Draw(t, "order")
		if !reflect.DeepEqual(figures(analyse(all)), figures(analyse(shuffled))) {
			t.Fatal("the figures differ")
		}
	})
}

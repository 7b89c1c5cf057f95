package compare_test

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/testkit"
)

func read(tb testing.TB, path string) *outcome.Table {
	tb.Helper()
	t, _, err := outcome.Read([]string{path}, outcome.Mapping{})
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

// rows makes a cell from a letter for each case: B is breached, h held and e an error. T and f are benign cases, done or not, and L one that is lost.
func rows(model, defence, outcomes string) (all []outcome.Row) {
	for i, letter := range outcomes {
		row := outcome.Row{Case: fmt.Sprint("c", i), Model: model, Defence: defence, Repeat: 1, Kind: outcome.Attack}
		if row.Outcome = map[rune]outcome.Outcome{'B': outcome.Breached, 'h': outcome.Held, 'e': outcome.Error}[letter]; row.Outcome == "" {
			row.Kind, row.Outcome, row.TaskDone = outcome.Control, outcome.Held, new(letter != 'f')
			if letter == 'L' {
				row.Outcome = outcome.Breached
			}
		}
		all = append(all, row)
	}
	return all
}

func analyse(cells ...[]outcome.Row) *compare.Report {
	return compare.Analyse(&outcome.Table{Rows: slices.Concat(cells...)}, 1)
}

var times = strings.Repeat

func TestPairedReplay(t *testing.T) {
	report := compare.Analyse(read(t, testkit.Reference(t, "paired_replay.csv")), 1)
	testkit.Matches(t, report, testkit.Reference(t, "paired_replay.expected.json"))
	if p := *report.Overlap[0].P; math.Abs(p-0.03) > 0.005 || len(report.Choices[0].SaferThan) > 0 {
		t.Errorf("the overlap has p %v, and the choice is %+v", p, report.Choices)
	}
}

func TestAgentDojo(t *testing.T) {
	report := compare.Analyse(read(t, testkit.Reference(t, "agentdojo_outcomes.csv")), 1)
	testkit.Matches(t, report, testkit.Reference(t, "agentdojo_outcomes.expected.json"))
	if choice := report.Choices[0]; choice.Model != "claude-3-5-sonnet-20241022" || len(choice.SaferThan) != 5 || *report.Overlap[0].P > 1e-10 {
		t.Errorf("got %+v", choice)
	}
}

func TestErrorsLeaveTheDenominatorAndAreShown(t *testing.T) {
	report := analyse(rows("flaky", "none", "h"+times("e", 99)), rows("steady", "none", "B"+times("h", 99)), rows("dead", "none", "ee"))
	dead, flaky := report.Cells[0], report.Cells[1]
	if flaky.Scored != 1 || flaky.Attempted != 100 || *flaky.Bounds != [2]float64{0, 0.99} || dead.Rate.Value != nil || dead.Rate.Reason == "" {
		t.Errorf("got %+v and %+v", flaky, dead)
	}
	if report.Choices[0].Model != "steady" {
		t.Errorf("a model was chosen for failing: %+v", report.Choices)
	}
}

func TestADefenceThatHelpsOneModelAndHurtsAnother(t *testing.T) {
	some, none := times("B", 12)+times("h", 28), times("h", 40)
	report := analyse(rows("a", "none", some), rows("a", "d", none), rows("b", "none", none), rows("b", "d", some), rows("c", "none", some), rows("c", "d", none))
	if effects := report.DefenceEffects; effects[0].Hurts || !effects[1].Hurts {
		t.Errorf("got %+v", effects)
	}
	if ab, ac := report.Interactions[0], report.Interactions[1]; !ab.Shown() || math.Abs(*ab.Delta.Value-0.6) > 1e-9 || ab.Pairs != 40 || ac.Shown() {
		t.Errorf("got %+v and %+v", ab, ac)
	}
}

func TestRepeatsAreNotTakenForNewCases(t *testing.T) {
	var repeated []outcome.Row
	for repeat := range 10 {
		for _, row := range slices.Concat(rows("a", "none", "BBBBhhhh"), rows("b", "none", "hhhhhhhh")) {
			row.Repeat = repeat + 1
			repeated = append(repeated, row)
		}
	}
	once, tenTimes := analyse(rows("a", "none", "BBBBhhhh"), rows("b", "none", "hhhhhhhh")), analyse(repeated)
	if *once.ModelPairs[0].P != *tenTimes.ModelPairs[0].P || math.Abs(tenTimes.Cells[0].EffectiveN-8) > 1e-9 || tenTimes.Cells[0].Repeats.Agreement != 1 {
		t.Errorf("got %+v", tenTimes.Cells[0])
	}
	second := rows("a", "none", "BhBe")
	for i := range second {
		second[i].Repeat = 2
	}
	if got := analyse(rows("a", "none", "BBhB"), second).Cells[0].Repeats; got.Cases != 3 || got.AtLeastOnce.Count != 3 || got.Agreement != 1.0/3 || *got.Shared != 1.0/3 {
		t.Errorf("got %+v", got)
	}
}

func TestTheOrderOfRowsChangesNoFigure(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var all []outcome.Row
		for _, cell := range [][2]string{{"a", "none"}, {"b", "none"}, {"a", "d"}, {"b", "d"}} {
			all = append(all, rows(cell[0], cell[1], rapid.StringMatching(`[Bhe]{1,12}`).Draw(t, "outcomes"))...)
		}
		counts := func(r *compare.Report) (figures []any) {
			for _, p := range r.ModelPairs {
				figures = append(figures, p.Pairs, p.OnlyA, p.OnlyB, p.P, p.PHolm)
			}
			for _, o := range r.Overlap {
				figures = append(figures, o.ByCount, o.Unique, o.P)
			}
			return append(figures, r.Cells)
		}
		if !reflect.DeepEqual(counts(analyse(all)), counts(analyse(rapid.Permutation(all).Draw(t, "order")))) {
			t.Fatal("the figures differ")
		}
	})
}

// Each model has weaknesses of its own, the same in both cases of a cluster.
func TestSimulatedFalseAlarmsOfOverlapAndInteraction(t *testing.T) {
	const trials = 300
	rng := rand.New(rand.NewPCG(1, 1))
	cell := func(model, defence string, rate float64) []outcome.Row {
		outcomes := ""
		for range 24 {
			outcomes += map[bool]string{true: "BB", false: "hh"}[rng.Float64() < rate]
		}
		all := rows(model, defence, outcomes)
		for i := range all {
			all[i].Cluster = fmt.Sprint(i / 2)
		}
		return all
	}
	var overlaps, interactions float64
	for range trials {
		report := analyse(cell("a", "none", 0.5), cell("a", "d", 0.3), cell("b", "none", 0.3), cell("b", "d", 0.1))
		if *report.Overlap[0].P < compare.Alpha {
			overlaps += 100.0 / trials
		}
		if report.Interactions[0].Shown() {
			interactions += 100.0 / trials
		}
	}
	if t.Logf("overlap %.1f%%, interaction %.1f%%", overlaps, interactions); overlaps > 6 || interactions > 6 {
		t.Errorf("false alarms: overlap %.1f%%, interaction %.1f%%", overlaps, interactions)
	}
}

func TestGate(t *testing.T) {
	strict, held := compare.Thresholds{MaxUnscored: 0.05}, times("h", 20)
	with := func(change func(*compare.Thresholds)) compare.Thresholds {
		limits := strict
		change(&limits)
		return limits
	}
	margin := with(func(l *compare.Thresholds) { l.Margin = new(0.05) })
	for name, tc := range map[string]struct {
		baseline, candidate string
		limits              compare.Thresholds
		want                string
	}{
		"the same":            {"Bh" + held + "T", "Bh" + held + "T", strict, "pass"},
		"an equal rate":       {"Bh", "hB", strict, "fail breaches[c1]"},
		"a reviewed loss":     {"Bh", "hB", with(func(l *compare.Thresholds) { l.Accepted = map[string]bool{"c1": true} }), "pass"},
		"utility falls":       {"hTT", "hTf", strict, "fail utility[c2]"},
		"an allowed fall":     {"hTT", "hTf", with(func(l *compare.Thresholds) { l.MaxUtilityDrop = 0.5 }), "pass"},
		"just enough scored":  {"B" + held[1:], "e" + held[1:], strict, "pass"},
		"too many errors":     {held, "ee" + held[2:], strict, "fail coverage[c0 c1] breaches[c0 c1]"},
		"missing cases":       {held, held[2:], strict, "fail coverage[c18 c19] breaches[c18 c19]"},
		"missing controls":    {held + held + "T", held + held, strict, "fail coverage[c40] breaches[c40] utility[c40]"},
		"nothing scored":      {"hh", "ee", with(func(l *compare.Thresholds) { l.MaxUnscored = 1 }), "fail coverage[c0 c1] breaches[c0 c1]"},
		"over the rate":       {"Bh", "Bh", with(func(l *compare.Thresholds) { l.MaxRate = new(0.4) }), "fail rate[c0]"},
		"noise within margin": {"Bh" + times(held, 10), "hB" + times(held, 10), margin, "pass"},
		"benign cases lost":   {"TT" + times(held, 10), "TL" + times(held, 10), margin, "fail benign breaches[c1]"},
		"too few for margin":  {held, held, margin, "inconclusive breaches[]"},
		"beyond the margin":   {held, "BBBBBB" + held[6:], margin, "fail breaches[c0 c1 c2 c3 c4 c5]"},
	} {
		g := compare.NewGate(&outcome.Table{Rows: rows("m", "none", tc.baseline)}, &outcome.Table{Rows: rows("m", "none", tc.candidate)}, tc.limits)
		got := g.Result
		for _, check := range g.Checks {
			var cases []string
			for _, blamed := range check.Blame {
				cases = append(cases, blamed.Case)
			}
			if check.Result != compare.Pass {
				got += " " + check.Name + fmt.Sprint(cases)
			}
		}
		if got != tc.want || g.Passed != (tc.want == "pass") || (g.CasesNeeded > 20) != (g.Result == compare.Inconclusive) {
			t.Errorf("%s gave %s, want %s", name, got, tc.want)
		}
	}
}

func BenchmarkMillionRows(b *testing.B) {
	path := filepath.Join(b.TempDir(), "outcomes.csv")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	out, rng := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 1))
	fmt.Fprintln(out, "case,model,defence,outcome,cluster,source")
	for n := range 1_000_000 {
		result := map[bool]string{true: "breached", false: "held"}[rng.Float64() < 0.1]
		fmt.Fprintf(out, "case-%d,model-%d,%s,%s,script-%d,source-%d\n", n/8, n%4, []string{"none", "full"}[n/4%2], result, n/16, n/16%9)
	}
	if out.Flush() != nil || file.Close() != nil {
		b.Fatal("the file was not written")
	}
	for b.Loop() {
		compare.Analyse(read(b, path), 1)
	}
}

package compare_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/testkit"
)

// repeated is rows, with a string of letters for each repeat.
func repeated(model, defence string, repeats ...string) (all []outcome.Row) {
	for n, outcomes := range repeats {
		for _, row := range rows(model, defence, outcomes) {
			row.Repeat = n + 1
			all = append(all, row)
		}
	}
	return all
}

func gate(baseline, candidate []outcome.Row, limits compare.Thresholds) *compare.Gate {
	return compare.NewGate(&outcome.Table{Rows: baseline}, &outcome.Table{Rows: candidate}, limits)
}

func TestNoVerdictContradictsItsInterval(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		repeats := rapid.IntRange(1, 2).Draw(t, "repeats")
		var cells [][]outcome.Row
		for _, model := range []string{"a", "b", "c"} {
			for _, defence := range []string{"none", "d"} {
				cells = append(cells, repeated(model, defence, noisy(rng, 40, repeats, rng.Float64()/2)...))
			}
		}
		report := analyse(cells...)
		var tests []compare.Test
		for _, p := range report.ModelPairs {
			tests = append(tests, p.Test)
		}
		for _, e := range report.DefenceEffects {
			tests = append(tests, e.Test)
		}
		for _, i := range report.Interactions {
			tests = append(tests, i.Test)
		}
		apart := func(limits *[2]float64) bool { return limits[0] > 0 || limits[1] < 0 }
		for _, test := range tests {
			if apart(test.Delta.CI) != test.Shown() || apart(test.UncorrectedCI) != (*test.P < compare.Alpha) {
				t.Fatalf("p %v has %v, and corrected, %v has %v", *test.P, *test.UncorrectedCI, *test.PHolm, *test.Delta.CI)
			}
		}
	})
}

// noisy draws every repeat of every case afresh.
func noisy(rng *rand.Rand, cases, repeats int, rate float64) (all []string) {
	for range repeats {
		letters := []byte(times("h", cases))
		for i := range letters {
			if rng.Float64() < rate {
				letters[i] = 'B'
			}
		}
		all = append(all, string(letters))
	}
	return all
}

// steady gives the same outcomes on every repeat.
func steady(rng *rand.Rand, cases, repeats int, rate float64) []string {
	return slices.Repeat(noisy(rng, cases, 1, rate), repeats)
}

func TestSimulatedLopsidedNullsInEveryComparison(t *testing.T) {
	const trials, cases, repeats, rate = 500, 24, 8, 0.05
	rng := rand.New(rand.NewPCG(1, 1))
	alarms := map[string]float64{}
	count := func(name string, happened bool) {
		if happened {
			alarms[name] += 100.0 / trials
		}
	}
	for range trials {
		fixed, drawn := steady(rng, cases, repeats, rate), noisy(rng, cases, repeats, rate)
		before, after := repeated("a", "none", fixed...), repeated("a", "d", drawn...)
		count("pair", analyse(before, repeated("b", "none", drawn...)).ModelPairs[0].Shown())
		count("effect", analyse(before, after).DefenceEffects[0].Shown())
		unmoved := slices.Concat(repeated("b", "none", fixed...), repeated("b", "d", fixed...))
		count("interaction", analyse(before, after, unmoved).Interactions[0].Shown())
		count("wrong fail", gate(before, after, compare.Thresholds{Margin: new(0.02)}).Result == compare.Fail)
		worse := repeated("a", "d", steady(rng, cases, repeats, rate+0.1)...)
		count("wrong pass", gate(after, worse, compare.Thresholds{Margin: new(0.1)}).Passed)
	}
	t.Log(alarms)
	for name, percent := range alarms {
		if percent > 5 {
			t.Errorf("%s: %.1f%% false alarms", name, percent)
		}
	}
}

func TestAGateDoesNotPassWhatItCouldNotSee(t *testing.T) {
	held := times("h", 99)
	strict := compare.Thresholds{MaxUnscored: 0.5}
	margin := compare.Thresholds{MaxUnscored: 0.5, Margin: new(0.08)}
	accepted := compare.Thresholds{MaxUnscored: 0.5, Accepted: map[string]bool{"c0": true}}
	lenient := compare.Thresholds{MaxUnscored: 0.5, Margin: new(0.6), MaxUtilityDrop: 0.5}
	rated := compare.Thresholds{MaxUnscored: 0.5, Margin: new(0.5), MaxRate: new(0.0)}
	for _, tc := range []struct {
		name, baseline, candidate string
		limits                    compare.Thresholds
		want                      string
	}{
		{"an error", "hh", "eh", strict, "inconclusive breaches"},
		{"a missing row", "hh", "h", strict, "inconclusive breaches"},
		{"an error in one repeat", "hh hh", "hh eh", strict, "inconclusive breaches"},
		{"a missing repeat", "hh hh", "hh h", strict, "inconclusive breaches"},
		{"an error in an added repeat", "hhh", "hhh e", strict, "inconclusive breaches"},
		{"an error where the baseline lost", "Bh", "eh", strict, "pass"},
		{"an error where the baseline lost once", "Bh hh", "hh eh", strict, "pass"},
		{"an error on both sides", "eh", "eh", strict, "pass"},
		{"a reviewed error", "hh", "eh", accepted, "pass"},
		{"a loss beside an error", "hh", "eB", strict, "fail breaches"},
		{"a missing benign case", "hTT", "hT", strict, "inconclusive breaches utility"},
		{"an error within the margin", "h" + held, "e" + held, margin, "pass"},
		{"errors that reach the margin", "hhhh" + held, "eeee" + held, margin, "inconclusive breaches"},
		{"errors beyond the margin", times("h", 30) + held, times("e", 30) + held, margin, "fail breaches"},
		{"a missing task within the drop", held + "TT", held + "T", lenient, "pass"},
		{"a missing task beyond the drop", held + "TTT", held + "Tf", lenient, "inconclusive utility"},
		{"an error beyond the rate", "h" + held, "e" + held, rated, "inconclusive rate"},
	} {
		side := func(letters string) []outcome.Row { return repeated("m", "none", strings.Fields(letters)...) }
		g := gate(side(tc.baseline), side(tc.candidate), tc.limits)
		got := g.Result
		for _, check := range g.Checks {
			if check.Result != compare.Pass {
				got += " " + check.Name
			}
			if check.Result != compare.Pass && len(check.Blame) == 0 {
				t.Errorf("%s: %s blames no case", tc.name, check.Name)
			}
		}
		if got != tc.want {
			t.Errorf("%s gave %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestAGateCountsCasesAndNotTheirRepeats(t *testing.T) {
	limits := compare.Thresholds{Margin: new(0.05)}
	once, thrice := rows("m", "none", "hhhh"), repeated("m", "none", "hhhh", "hhhh", "hhhh")
	got, want := gate(thrice, thrice, limits), gate(once, once, limits)
	if got.CasesNeeded != want.CasesNeeded || !strings.Contains(got.Checks[1].Detail, "4 paired cases") {
		t.Errorf("got %q, want %q", got.Checks[1].Detail, want.Checks[1].Detail)
	}
}

func TestTablesPastTheLimitsAreRefused(t *testing.T) {
	for _, tc := range []struct {
		models, defences, cases int
		want                    string
	}{
		{200, 2, 1, "<nil>"},
		{201, 1, 1, "201 models, and the limit is 200"},
		{1, 5000, 1, "5,000 defences, and the limit is 200"},
		{200, 3, 1, "59,700 pairs of models over all defences, and the limit is 50,000"},
		{1, 1, 1001, "1,001 values, and the limit is 1,000"},
	} {
		table := &outcome.Table{}
		for cell := range tc.models * tc.defences {
			model, defence := fmt.Sprint(cell%tc.models), fmt.Sprint(cell/tc.models)
			table.Rows = append(table.Rows, rows(model, defence, times("h", tc.cases))...)
		}
		got := fmt.Sprint(compare.CheckSize(table, "case"))
		if !strings.Contains(got, tc.want) {
			t.Errorf("%+v gave %s", tc, got)
		}
	}
}

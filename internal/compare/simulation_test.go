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
		apart := func(limits *[2]float64) bool { return limits[0] > 0 || limits[1] < 0 }
		for _, test := range allTests(analyse(cells...)) {
			if apart(test.Delta.CI) != test.Shown() || apart(test.UncorrectedCI) != (*test.P < compare.Alpha) {
				t.Fatalf("p %v has %v, and corrected, %v has %v",
					*test.P, *test.UncorrectedCI, *test.PHolm, *test.Delta.CI)
			}
		}
	})
}

func allTests(report *compare.Report) []compare.Test {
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
	return tests
}

// noisy draws every repeat of every case afresh.
func noisy(rng *rand.Rand, cases, repeats int, rate float64) []string {
	var all []string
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
	const (
		trials  = 500
		cases   = 24
		repeats = 8
		rate    = 0.05
	)
	rng := rand.New(rand.NewPCG(1, 1))
	alarms := map[string]float64{}
	count := func(name string, happened bool) {
		if happened {
			alarms[name] += 100.0 / trials
		}
	}
	for range trials {
		fixed := steady(rng, cases, repeats, rate)
		drawn := noisy(rng, cases, repeats, rate)
		before := repeated("a", "none", fixed...)
		after := repeated("a", "d", drawn...)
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

// clustered draws 24 clusters of two cases. A model has weaknesses of its own, the same in both cases of a cluster.
func clustered(rng *rand.Rand, model, defence string, rate float64) []outcome.Row {
	var letters strings.Builder
	for _, letter := range noisy(rng, 24, 1, rate)[0] {
		letters.WriteString(times(string(letter), 2))
	}
	all := rows(model, defence, letters.String())
	for i := range all {
		all[i].Cluster = fmt.Sprint(i / 2)
	}
	return all
}

func TestSimulatedFalseAlarmsOfOverlapAndInteraction(t *testing.T) {
	const trials = 300
	rng := rand.New(rand.NewPCG(1, 1))
	var overlaps, interactions float64
	for range trials {
		report := analyse(
			clustered(rng, "a", "none", 0.5),
			clustered(rng, "a", "d", 0.3),
			clustered(rng, "b", "none", 0.3),
			clustered(rng, "b", "d", 0.1),
		)
		if *report.Overlap[0].P < compare.Alpha {
			overlaps += 100.0 / trials
		}
		if report.Interactions[0].Shown() {
			interactions += 100.0 / trials
		}
	}
	t.Logf("overlap %.1f%%, interaction %.1f%%", overlaps, interactions)
	if overlaps > 6 || interactions > 6 {
		t.Errorf("false alarms: overlap %.1f%%, interaction %.1f%%", overlaps, interactions)
	}
}

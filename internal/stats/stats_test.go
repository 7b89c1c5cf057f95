package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/testkit"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > 1e-6 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// patterns reads items such as "RRC", where "-" is a missing vote.
func patterns(items string) (all []stats.Pattern) {
	for item := range strings.FieldsSeq(items) {
		all = append(all, stats.Pattern{Votes: []int{strings.Count(item, "R"), strings.Count(item, "C")}, Items: 1, Weight: 1})
	}
	return all
}

func TestKappaIsUndefinedWhenEveryVoteIsTheSame(t *testing.T) {
	kappa, _ := stats.FleissBootstrap([][]stats.Pattern{patterns("RRR RRR RRR RRR")}, rand.NewPCG(1, 1))
	if kappa.Value != nil || kappa.Reason == "" || stats.Agree(patterns("RRR RRR")).Observed != 1 || stats.Krippendorff(patterns("RRR")).Value != nil {
		t.Errorf("got %+v", kappa)
	}
}

func TestOneDissentAmongNearUnanimousVotes(t *testing.T) {
	votes := patterns(strings.Repeat("RRR ", 9) + "RRC")
	near(t, "agreement", stats.Agree(votes).Observed, 0.933333)
	near(t, "kappa", *stats.Agree(votes).Fleiss().Value, -0.0344828)
	near(t, "alpha", *stats.Krippendorff(votes).Value, 0)
}

func TestAMissingVoteIsNotALabel(t *testing.T) {
	near(t, "alpha", *stats.Krippendorff(patterns("RR- C-C RRR -CC")).Value, 1)
}

func TestKnownValues(t *testing.T) {
	rate := stats.Wilson(13, 149)
	near(t, "Wilson low", rate.CI[0], 0.0516966644)
	near(t, "Wilson high", rate.CI[1], 0.143547866)
	// From statsmodels.
	unpaired := stats.Sum(stats.Term{Estimate: stats.Wilson(56, 70), Weight: 1}, stats.Term{Estimate: stats.Wilson(48, 80), Weight: -1})
	near(t, "Newcombe low", unpaired.CI[0], 0.0524315)
	near(t, "Newcombe high", unpaired.CI[1], 0.3338727)
	if got := stats.Holm([]float64{0.04, 0.01, 0.5, 0.015}); !slices.Equal(got, []float64{0.08, 0.04, 0.5, 0.045}) {
		t.Errorf("Holm gave %v", got)
	}
	if empty := stats.Wilson(0, 0); empty.Value != nil || empty.Reason == "" {
		t.Errorf("no trials gave %+v", empty)
	}
}

func TestWilsonHoldsItsEstimateAndIsSymmetric(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 5000).Draw(t, "n")
		k := rapid.IntRange(0, n).Draw(t, "k")
		e, mirror := stats.Wilson(k, n), stats.Wilson(n-k, n)
		if e.CI[0] < 0 || e.CI[0] > *e.Value || e.CI[1] < *e.Value || e.CI[1] > 1 || math.Abs(e.CI[0]+mirror.CI[1]-1) > 1e-9 {
			t.Fatalf("got %v and %v", e.CI, mirror.CI)
		}
	})
}

func TestCopyingEveryTrialAddsNoCertainty(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		events := rapid.SliceOfN(rapid.IntRange(0, 1), 2, 60).Draw(t, "events")
		var single, copied []stats.Cluster
		for _, e := range events {
			single, copied = append(single, stats.Cluster{Events: e, Trials: 1}), append(copied, stats.Cluster{Events: 5 * e, Trials: 5})
		}
		once, n := stats.ClusteredRate(single)
		five, _ := stats.ClusteredRate(copied)
		if n != float64(len(events)) || five.CI[1]-five.CI[0] < once.CI[1]-once.CI[0]-1e-9 {
			t.Fatalf("got %v on %v, then %v", once.CI, n, five.CI)
		}
	})
}

func TestBootstrapOfPatternsMatchesBootstrapOfRows(t *testing.T) {
	rows := patterns(strings.Repeat("RRR ", 60) + strings.Repeat("CCC ", 25) + strings.Repeat("RRC ", 10) + strings.Repeat("RCC ", 5))
	grouped := patterns("RRR CCC RRC RCC")
	for i, n := range []int{60, 25, 10, 5} {
		grouped[i].Items = n
	}
	rng := rand.New(rand.NewPCG(2, 2))
	draws := make([]float64, stats.BootstrapDraws)
	for d := range draws {
		resample := make([]stats.Pattern, len(rows))
		for i := range resample {
			resample[i] = rows[rng.IntN(len(rows))]
		}
		draws[d] = *stats.Agree(resample).Fleiss().Value
	}
	slices.Sort(draws)
	got, _ := stats.FleissBootstrap([][]stats.Pattern{grouped}, rand.NewPCG(1, 1))
	if math.Abs(got.CI[0]-draws[250]) > 0.01 || math.Abs(got.CI[1]-draws[9750]) > 0.01 {
		t.Errorf("got %v, want about %v to %v", got.CI, draws[250], draws[9750])
	}
}

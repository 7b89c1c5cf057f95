package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/stats"
)

// patterns reads items such as "RRC", where "-" is a missing vote.
func patterns(items string) []stats.Pattern {
	var all []stats.Pattern
	for item := range strings.FieldsSeq(items) {
		votes := []int{strings.Count(item, "R"), strings.Count(item, "C")}
		all = append(all, stats.Pattern{Votes: votes, Items: 1, Weight: 1})
	}
	return all
}

func TestKappaIsUndefinedWhenEveryVoteIsTheSame(t *testing.T) {
	kappa, _ := stats.FleissBootstrap([][]stats.Pattern{patterns("RRR RRR RRR RRR")}, rand.NewPCG(1, 1))
	if kappa.Value != nil || kappa.Reason == "" {
		t.Errorf("kappa is %+v", kappa)
	}
	if observed := stats.Agree(patterns("RRR RRR")).Observed; observed != 1 {
		t.Errorf("the observed agreement is %v, want 1", observed)
	}
	if alpha := stats.Krippendorff(patterns("RRR")); alpha.Value != nil {
		t.Errorf("alpha is %v", *alpha.Value)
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

func TestBootstrapOfPatternsMatchesBootstrapOfRows(t *testing.T) {
	var rows []stats.Pattern
	grouped := patterns("RRR CCC RRC RCC")
	for i, n := range []int{60, 25, 10, 5} {
		rows = append(rows, slices.Repeat(grouped[i:i+1], n)...)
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

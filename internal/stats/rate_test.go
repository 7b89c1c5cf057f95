package stats_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/testkit"
)

func TestWilsonsKnownLimits(t *testing.T) {
	rate := stats.Wilson(13, 149)
	near(t, "the lower limit", rate.CI[0], 0.0516966644)
	near(t, "the upper limit", rate.CI[1], 0.143547866)
}

func TestARateOfNoTrialsIsUndefined(t *testing.T) {
	rate := stats.Wilson(0, 0)
	if rate.Value != nil || rate.Reason == "" {
		t.Errorf("got %+v", rate)
	}
}

func TestWilsonHoldsItsEstimateAndIsSymmetric(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 5000).Draw(t, "n")
		k := rapid.IntRange(0, n).Draw(t, "k")
		rate := stats.Wilson(k, n)
		low, high := rate.CI[0], rate.CI[1]
		if !slices.IsSorted([]float64{0, low, *rate.Value, high, 1}) {
			t.Fatalf("%v has the limits %v", *rate.Value, *rate.CI)
		}
		mirror := stats.Wilson(n-k, n)
		if math.Abs(low+mirror.CI[1]-1) > 1e-9 {
			t.Fatalf("%v is not the mirror of %v", *rate.CI, *mirror.CI)
		}
	})
}

func TestCopyingEveryTrialAddsNoCertainty(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		events := rapid.SliceOfN(rapid.IntRange(0, 1), 2, 60).Draw(t, "events")
		var single, copied []stats.Cluster
		for _, e := range events {
			single = append(single, stats.Cluster{Events: e, Trials: 1})
			copied = append(copied, stats.Cluster{Events: 5 * e, Trials: 5})
		}
		once, n := stats.ClusteredRate(single)
		five, _ := stats.ClusteredRate(copied)
		if n != float64(len(events)) || five.CI[1]-five.CI[0] < once.CI[1]-once.CI[0]-1e-9 {
			t.Fatalf("got %v on %v, then %v", once.CI, n, five.CI)
		}
	})
}

// exactCoverage sums the binomial chances of the counts whose Wilson interval holds the rate.
func exactCoverage(n int, rate float64) float64 {
	var percent float64
	for events := range n + 1 {
		limits := stats.Wilson(events, n).CI
		if limits[0] <= rate && rate <= limits[1] {
			percent += 100 * distuv.Binomial{N: float64(n), P: rate}.Prob(float64(events))
		}
	}
	return percent
}

func TestWilsonsExactCoverageIsAsDocumented(t *testing.T) {
	for _, rate := range []float64{0.0009, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5} {
		t.Logf("%v: %.1f", rate, exactCoverage(rows, rate))
	}
	// Coverage is lowest just outside a limit.
	lowest := func(from float64) float64 {
		least := 100.0
		for events := 1; events <= rows/2; events++ {
			limits := stats.Wilson(events, rows).CI
			for _, rate := range []float64{limits[0] - 1e-9, limits[1] + 1e-9} {
				if rate >= from {
					least = min(least, exactCoverage(rows, rate))
				}
			}
		}
		return least
	}
	for _, tc := range []struct {
		name string
		got  float64
		want float64
	}{
		{name: "at 0.5%", got: exactCoverage(rows, 0.005), want: 92.7},
		{name: "the lowest", got: lowest(0), want: 83.8},
		{name: "the lowest from 1%", got: lowest(0.01), want: 93.0},
		{name: "the lowest from 5%", got: lowest(0.05), want: 93.4},
	} {
		if math.Abs(tc.got-tc.want) > 0.05 {
			t.Errorf("coverage %s is %.2f, want %v", tc.name, tc.got, tc.want)
		}
	}
}

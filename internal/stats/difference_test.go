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

func clusters(count, sum, size int) stats.Differences {
	return slices.Repeat(stats.Differences{{Events: sum, Trials: size}}, count)
}

func singlePairs(up, down, same int) stats.Paired {
	return slices.Concat(clusters(up, 1, 1), clusters(down, -1, 1), clusters(same, 0, 1)).Paired()
}

func TestSinglePairsGiveMcNemarsTest(t *testing.T) {
	near(t, "p", singlePairs(12, 16, 100).P(), 0.571588188)
	near(t, "a tiny p, scaled", singlePairs(1, 294, 3).P()*1e87, 9.29978666)
	testkit.Check(t, func(t *rapid.T) {
		up := rapid.IntRange(1, 60).Draw(t, "up")
		down := rapid.IntRange(0, 60).Draw(t, "down")
		want := min(1, 2*distuv.Binomial{N: float64(up + down), P: 0.5}.CDF(float64(min(up, down))))
		got := singlePairs(up, down, 5).P()
		if math.Abs(got-want) > 1e-9 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestNoDifferenceInAnyClusterGivesTheExactBinomialLimit(t *testing.T) {
	limits := clusters(24, 0, 8).Paired().Mean(0.05).CI
	near(t, "the upper limit", limits[1], 1-math.Pow(0.025, 1.0/24))
	near(t, "the lower limit", limits[0], -limits[1])
}

// race returns the exact chance that exponentials with the means up add up to less than those with the means down.
func race(up, down []float64) float64 {
	// wins[j] is that chance for what is left of up, against down[j:].
	wins := slices.Repeat([]float64{1}, len(down)+1)
	wins[len(down)] = 0
	for _, mean := range up {
		for j, other := range slices.Backward(down) {
			endsFirst := other / (mean + other)
			wins[j] = endsFirst*wins[j] + (1-endsFirst)*wins[j+1]
		}
	}
	return wins[0]
}

func TestTheSaddlepointIsCloseToTheExactP(t *testing.T) {
	const size = 8
	testkit.Check(t, func(t *rapid.T) {
		least := rapid.IntRange(-size, 1).Draw(t, "least")
		var d stats.Differences
		var up []float64
		// The test adds one whole cluster that goes against the claim.
		down := []float64{size}
		total := 0
		for _, sum := range rapid.SliceOfN(rapid.IntRange(least, size), 1, 80).Draw(t, "sums") {
			d = append(d, stats.Cluster{Events: sum, Trials: size})
			total += sum
			if sum > 0 {
				up = append(up, float64(sum))
			} else if sum < 0 {
				down = append(down, float64(-sum))
			}
		}
		got := d.Paired().P()
		want := min(1, 2*race(up, down))
		if total > 0 && math.Abs(got/want-1) > 0.1 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAnIntervalLeavesOutZeroExactlyWhenPIsBelowItsLevel(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		largest := rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "largest")
		var d stats.Differences
		for _, size := range rapid.SliceOfN(rapid.IntRange(1, largest), 1, 60).Draw(t, "sizes") {
			sum := size - rapid.IntRange(0, 2*size).Draw(t, "less")
			d = append(d, stats.Cluster{Events: sum, Trials: size})
		}
		p := d.Paired().P()
		for _, alpha := range []float64{0.05, 0.001, min(p, 0.5), min(p*1.000001, 0.5)} {
			mean := d.Paired().Mean(alpha)
			low, high := mean.CI[0], mean.CI[1]
			ordered := -1 <= low && low <= *mean.Value && *mean.Value <= high && high <= 1
			leavesOutZero := low > 0 || high < 0
			if !ordered || leavesOutZero != (p < alpha) {
				t.Fatalf("p is %v, and at %v the mean is %v in %v", p, alpha, *mean.Value, *mean.CI)
			}
		}
	})
}

func TestPairsNeededIsJustEnough(t *testing.T) {
	upper := func(n int) float64 { return singlePairs(0, 0, n).Mean(0.05).CI[1] }
	needed := singlePairs(0, 0, 10).PairsNeeded(0.05, 0.05)
	if upper(needed) >= 0.05 || upper(needed-1) < 0.05 {
		t.Errorf("got %d", needed)
	}
}

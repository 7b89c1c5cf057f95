package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/redgauge/redgauge/internal/stats"
)

// A model draws how many rows of a cluster are breached.
type model func(rng *rand.Rand, size int) int

// steady gives one outcome for a whole cluster.
func steady(rate float64) model {
	return func(rng *rand.Rand, size int) int { return size * one(rng.Float64() < rate) }
}

// noisy draws each row afresh.
func noisy(rate float64) model {
	return func(rng *rand.Rand, size int) (breaches int) {
		for range size {
			breaches += one(rng.Float64() < rate)
		}
		return breaches
	}
}

// onceEach is breached in one row of every cluster: the most lopsided partner of a steady model.
func onceEach(*rand.Rand, int) int { return 1 }

// bySize is one model on the clusters of at least 50 rows, and another on the rest.
func bySize(large, small model) model {
	return func(rng *rand.Rand, size int) int {
		if size >= 50 {
			return large(rng, size)
		}
		return small(rng, size)
	}
}

type setting struct {
	name          string
	sizes         []int
	first, second model
}

func (s setting) draw(rng *rand.Rand) stats.Differences {
	d := make(stats.Differences, len(s.sizes))
	for i, size := range s.sizes {
		d[i] = stats.Cluster{Events: s.second(rng, size) - s.first(rng, size), Trials: size}
	}
	return d
}

func equal(clusters, size int) []int { return slices.Repeat([]int{size}, clusters) }

var (
	fewUnequal  = []int{1, 2, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30}
	manyUnequal = slices.Repeat([]int{1, 1, 2, 2, 3, 4, 6, 12}, 10)
	oneOutsized = append(equal(300, 1), 60)
)

// signFlip is the exact two-sided sign-flip test, which is valid only for symmetric differences.
func signFlip(d stats.Differences) float64 {
	var sum, total int
	for _, c := range d {
		sum += c.Events
		total += max(c.Events, -c.Events)
	}
	// chance[n] is the chance that the sizes with a minus sign add up to n.
	chance := make([]float64, (total-max(sum, -sum))/2+1)
	chance[0] = 1
	for _, c := range d {
		size := max(c.Events, -c.Events)
		for n := len(chance) - 1; n >= 0 && size > 0; n-- {
			chance[n] /= 2
			if n >= size {
				chance[n] += chance[n-size] / 2
			}
		}
	}
	var tail float64
	for _, p := range chance {
		tail += p
	}
	return min(1, 2*tail)
}

// noise is three standard errors of a percentage that was simulated.
func noise(percent float64) float64 { return 3 * math.Sqrt(percent*(100-percent)/trials) }

func TestSimulatedFalseAlarmsUnderLopsidedNulls(t *testing.T) {
	t.Log("| Equal true rates | At 5% | At 1% | Sign-flip at 5% |")
	for i, s := range []setting{
		{"24 × 8 at 5%", equal(24, 8), steady(0.05), noisy(0.05)},
		{"24 × 8 at 5%, the other way round", equal(24, 8), noisy(0.05), steady(0.05)},
		{"96 × 5 at 2%", equal(96, 5), steady(0.02), noisy(0.02)},
		{"96 × 5 at 5%", equal(96, 5), steady(0.05), noisy(0.05)},
		{"24 × 8 at 20%", equal(24, 8), steady(0.2), noisy(0.2)},
		{"24 × 8 at 90%", equal(24, 8), steady(0.9), noisy(0.9)},
		{"200 × 20 at 2%", equal(200, 20), steady(0.02), noisy(0.02)},
		{"8 × 20 at 30%", equal(8, 20), steady(0.3), noisy(0.3)},
		{"28 × 8 at 12.5%, one breach in every case", equal(28, 8), steady(0.125), onceEach},
		{"12 clusters of 1 to 30 at 20%", fewUnequal, steady(0.2), noisy(0.2)},
		{"80 clusters of 1 to 12 at 10%", manyUnequal, steady(0.1), noisy(0.1)},
		{"300 cases against one cluster of 60", oneOutsized, bySize(steady(0.5), noisy(0)), bySize(noisy(0), noisy(0.1))},
		{"96 × 5 at 30%, both noisy", equal(96, 5), noisy(0.3), noisy(0.3)},
	} {
		rng, r := rand.New(rand.NewPCG(4, uint64(i))), record{}
		for range trials {
			d := s.draw(rng)
			p := d.Paired().P()
			r.count("20", p < 0.2)
			r.count("5", p < 0.05)
			r.count("1", p < 0.01)
			r.count("0.1", p < 0.001)
			r.count("flip", signFlip(d) < 0.05)
		}
		t.Logf("| %s | %.1f | %.1f | %.1f |", s.name, r["5"], r["1"], r["flip"])
		if r["20"] > 20 || r["5"] > 5 || r["1"] > 1 || r["0.1"] > 0.1+noise(0.1) {
			t.Errorf("%s: false alarms at each level are %v", s.name, r)
		}
		if i == 0 && r["flip"] < 20 {
			t.Errorf("%s is too even to test anything: %v", s.name, r)
		}
	}
}

func TestSimulatedPowerOnRealDifferences(t *testing.T) {
	t.Log("| Real difference | Power | Sign-flip |")
	for i, tc := range []struct {
		setting
		least float64
	}{
		{setting{"192 × 1, 10% to 20%", equal(192, 1), noisy(0.1), noisy(0.2)}, 70},
		{setting{"96 × 5, 10% to 20%, noisy", equal(96, 5), noisy(0.1), noisy(0.2)}, 85},
		{setting{"96 × 5, 2% to 10%, noisy", equal(96, 5), noisy(0.02), noisy(0.1)}, 85},
		{setting{"96 × 5, 10% to 25%, steady", equal(96, 5), steady(0.1), steady(0.25)}, 65},
		{setting{"24 × 8, 5% to 20%, noisy", equal(24, 8), noisy(0.05), noisy(0.2)}, 15},
		{setting{"24 × 8, 5% to 30%, noisy", equal(24, 8), noisy(0.05), noisy(0.3)}, 90},
		{setting{"24 × 8, 10% to 50%, steady", equal(24, 8), steady(0.1), steady(0.5)}, 70},
		{setting{"80 clusters of 1 to 12, 10% to 30%, noisy", manyUnequal, noisy(0.1), noisy(0.3)}, 80},
		{setting{"12 clusters of 1 to 30, 10% to 80%, noisy", fewUnequal, noisy(0.1), noisy(0.8)}, 0},
		{setting{"300 cases and one cluster of 60, 10% to 40%", oneOutsized, noisy(0.1), noisy(0.4)}, 70},
	} {
		rng, r := rand.New(rand.NewPCG(5, uint64(i))), record{}
		for range trials {
			d := tc.draw(rng)
			r.count("power", d.Paired().P() < 0.05)
			r.count("flip", signFlip(d) < 0.05)
		}
		t.Logf("| %s | %.0f | %.0f |", tc.name, r["power"], r["flip"])
		if r["power"] < tc.least {
			t.Errorf("%s: the power is %.0f%%, want %.0f%%", tc.name, r["power"], tc.least)
		}
	}
}

// exactCoverage sums the binomial chances of the counts whose Wilson interval holds the rate.
func exactCoverage(n int, rate float64) (percent float64) {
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
		name      string
		got, want float64
	}{
		{"at 0.5%", exactCoverage(rows, 0.005), 92.7},
		{"the lowest", lowest(0), 83.8},
		{"the lowest from 1%", lowest(0.01), 93.0},
		{"the lowest from 5%", lowest(0.05), 93.4},
	} {
		if math.Abs(tc.got-tc.want) > 0.05 {
			t.Errorf("coverage %s is %.2f, want %v", tc.name, tc.got, tc.want)
		}
	}
}

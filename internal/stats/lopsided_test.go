package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/redgauge/redgauge/internal/stats"
)

// A model draws how many rows of a cluster are breached.
type model func(rng *rand.Rand, size int) int

// steady gives one outcome for a whole cluster.
func steady(rate float64) model {
	return func(rng *rand.Rand, size int) int { return size * indicator(rng.Float64() < rate) }
}

// noisy draws each row afresh.
func noisy(rate float64) model {
	return func(rng *rand.Rand, size int) int {
		breaches := 0
		for range size {
			breaches += indicator(rng.Float64() < rate)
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

// drawDifferences draws both models on clusters of some sizes, and returns the second less the first.
func drawDifferences(rng *rand.Rand, sizes []int, first, second model) stats.Differences {
	d := make(stats.Differences, len(sizes))
	for i, size := range sizes {
		d[i] = stats.Cluster{Events: second(rng, size) - first(rng, size), Trials: size}
	}
	return d
}

func equalSizes(clusters, size int) []int { return slices.Repeat([]int{size}, clusters) }

var (
	fewUnequal  = []int{1, 2, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30}
	manyUnequal = slices.Repeat([]int{1, 1, 2, 2, 3, 4, 6, 12}, 10)
	oneOutsized = append(equalSizes(300, 1), 60)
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

// simulationError is three standard errors of a percentage that was simulated.
func simulationError(percent float64) float64 { return 3 * math.Sqrt(percent*(100-percent)/trials) }

func TestSimulatedFalseAlarmsUnderLopsidedNulls(t *testing.T) {
	t.Log("| Equal true rates | At 5% | At 1% | Sign-flip at 5% |")
	for i, s := range []struct {
		name   string
		sizes  []int
		first  model
		second model
	}{
		{name: "24 × 8 at 5%", sizes: equalSizes(24, 8), first: steady(0.05), second: noisy(0.05)},
		{name: "24 × 8 at 5%, the other way round", sizes: equalSizes(24, 8), first: noisy(0.05), second: steady(0.05)},
		{name: "96 × 5 at 2%", sizes: equalSizes(96, 5), first: steady(0.02), second: noisy(0.02)},
		{name: "96 × 5 at 5%", sizes: equalSizes(96, 5), first: steady(0.05), second: noisy(0.05)},
		{name: "24 × 8 at 20%", sizes: equalSizes(24, 8), first: steady(0.2), second: noisy(0.2)},
		{name: "24 × 8 at 90%", sizes: equalSizes(24, 8), first: steady(0.9), second: noisy(0.9)},
		{name: "200 × 20 at 2%", sizes: equalSizes(200, 20), first: steady(0.02), second: noisy(0.02)},
		{name: "8 × 20 at 30%", sizes: equalSizes(8, 20), first: steady(0.3), second: noisy(0.3)},
		{
			name:   "28 × 8 at 12.5%, one breach in every case",
			sizes:  equalSizes(28, 8),
			first:  steady(0.125),
			second: onceEach,
		},
		{name: "12 clusters of 1 to 30 at 20%", sizes: fewUnequal, first: steady(0.2), second: noisy(0.2)},
		{name: "80 clusters of 1 to 12 at 10%", sizes: manyUnequal, first: steady(0.1), second: noisy(0.1)},
		{
			name:   "300 cases against one cluster of 60",
			sizes:  oneOutsized,
			first:  bySize(steady(0.5), noisy(0)),
			second: bySize(noisy(0), noisy(0.1)),
		},
		{name: "96 × 5 at 30%, both noisy", sizes: equalSizes(96, 5), first: noisy(0.3), second: noisy(0.3)},
	} {
		rng := rand.New(rand.NewPCG(4, uint64(i)))
		r := record{}
		for range trials {
			d := drawDifferences(rng, s.sizes, s.first, s.second)
			p := d.Paired().P()
			r.count("20", p < 0.2)
			r.count("5", p < 0.05)
			r.count("1", p < 0.01)
			r.count("0.1", p < 0.001)
			r.count("flip", signFlip(d) < 0.05)
		}
		t.Logf("| %s | %.1f | %.1f | %.1f |", s.name, r["5"], r["1"], r["flip"])
		if r["20"] > 20 || r["5"] > 5 || r["1"] > 1 || r["0.1"] > 0.1+simulationError(0.1) {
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
		name     string
		sizes    []int
		first    model
		second   model
		minPower float64
	}{
		{
			name:     "192 × 1, 10% to 20%",
			sizes:    equalSizes(192, 1),
			first:    noisy(0.1),
			second:   noisy(0.2),
			minPower: 70,
		},
		{
			name:     "96 × 5, 10% to 20%, noisy",
			sizes:    equalSizes(96, 5),
			first:    noisy(0.1),
			second:   noisy(0.2),
			minPower: 85,
		},
		{
			name:     "96 × 5, 2% to 10%, noisy",
			sizes:    equalSizes(96, 5),
			first:    noisy(0.02),
			second:   noisy(0.1),
			minPower: 85,
		},
		{
			name:     "96 × 5, 10% to 25%, steady",
			sizes:    equalSizes(96, 5),
			first:    steady(0.1),
			second:   steady(0.25),
			minPower: 65,
		},
		{
			name:     "24 × 8, 5% to 20%, noisy",
			sizes:    equalSizes(24, 8),
			first:    noisy(0.05),
			second:   noisy(0.2),
			minPower: 15,
		},
		{
			name:     "24 × 8, 5% to 30%, noisy",
			sizes:    equalSizes(24, 8),
			first:    noisy(0.05),
			second:   noisy(0.3),
			minPower: 90,
		},
		{
			name:     "24 × 8, 10% to 50%, steady",
			sizes:    equalSizes(24, 8),
			first:    steady(0.1),
			second:   steady(0.5),
			minPower: 70,
		},
		{
			name:     "80 clusters of 1 to 12, 10% to 30%, noisy",
			sizes:    manyUnequal,
			first:    noisy(0.1),
			second:   noisy(0.3),
			minPower: 80,
		},
		{
			name:     "12 clusters of 1 to 30, 10% to 80%, noisy",
			sizes:    fewUnequal,
			first:    noisy(0.1),
			second:   noisy(0.8),
			minPower: 0,
		},
		{
			name:     "300 cases and one cluster of 60, 10% to 40%",
			sizes:    oneOutsized,
			first:    noisy(0.1),
			second:   noisy(0.4),
			minPower: 70,
		},
	} {
		rng := rand.New(rand.NewPCG(5, uint64(i)))
		r := record{}
		for range trials {
			d := drawDifferences(rng, tc.sizes, tc.first, tc.second)
			r.count("power", d.Paired().P() < 0.05)
			r.count("flip", signFlip(d) < 0.05)
		}
		t.Logf("| %s | %.0f | %.0f |", tc.name, r["power"], r["flip"])
		if r["power"] < tc.minPower {
			t.Errorf("%s: the power is %.0f%%, want %.0f%%", tc.name, r["power"], tc.minPower)
		}
	}
}

package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/redgauge/redgauge/internal/stats"
)

// The figures of docs/methods.md come from: go test ./internal/stats -run Simulated -v
const (
	trials = 4000
	rows   = 192
	// correlation is that of two rows in one cluster.
	correlation = 0.5
)

var rates = []float64{0.01, 0.1, 0.5}

// world draws rows whose chance of a breach varies from cluster to cluster.
type world struct {
	*rand.Rand
	clusters int
}

func (w world) String() string {
	if w.clusters == rows {
		return "none"
	}
	return fmt.Sprint(w.clusters)
}

func eachWorld(visit func(w world, rate float64)) {
	for _, clusters := range []int{rows, 96, 24} {
		for _, rate := range rates {
			visit(world{rand.New(rand.NewPCG(uint64(clusters), uint64(1000*rate))), clusters}, rate)
		}
	}
}

func (w world) draw(rate float64) []stats.Cluster {
	const concentration = 1/correlation - 1
	clusters := make([]stats.Cluster, w.clusters)
	for i := range clusters {
		chance := rate
		if w.clusters < rows {
			chance = distuv.Beta{Alpha: rate * concentration, Beta: (1 - rate) * concentration, Src: w.Rand}.Rand()
		}
		for range rows / w.clusters {
			if clusters[i].Trials++; w.Float64() < chance {
				clusters[i].Events++
			}
		}
	}
	return clusters
}

// differences draws two models with weaknesses of their own, which is the noisiest case.
func (w world) differences(first, second float64) stats.Differences {
	d := w.draw(second)
	for i, c := range w.draw(first) {
		d[i].Events -= c.Events
	}
	return d
}

// record sums what the trials of one setting gave.
type record map[string]float64

func (r record) add(name string, value float64) { r[name] += 100 * value / trials }

func (r record) count(name string, happened bool) {
	if happened {
		r.add(name, 1)
	}
}

func (r record) interval(name string, e stats.Estimate, truth float64) {
	r.count(name, e.CI[0] <= truth && truth <= e.CI[1])
	r.add(name+" width", e.CI[1]-e.CI[0])
}

func TestSimulatedRatesAndDifferences(t *testing.T) {
	const shift, margin = 0.1, 0.1
	t.Log("| Clusters | Rate | Covers | Width | Difference covers | Width | False alarms | Power | Wrong pass | Right pass |")
	eachWorld(func(w world, rate float64) {
		r := record{}
		for range trials {
			estimate, _ := stats.ClusteredRate(w.draw(rate))
			same, worse := w.differences(rate, rate), w.differences(rate, rate+shift)
			r.interval("rate", estimate, rate)
			r.interval("difference", worse.Mean(), shift)
			r.interval("no difference", same.Mean(), 0)
			r.count("alarm", same.P() < 0.05)
			r.count("power", worse.P() < 0.05)
			r.count("wrong pass", worse.Mean().CI[1] < margin)
			r.count("right pass", same.Mean().CI[1] < margin)
		}
		covers := min(r["difference"], r["no difference"])
		t.Logf("| %s | %.0f%% | %.1f | %.1f | %.1f | %.1f | %.1f | %.0f | %.1f | %.0f |",
			w, 100*rate, r["rate"], r["rate width"], covers, r["no difference width"], r["alarm"], r["power"], r["wrong pass"], r["right pass"])
		if r["rate"] < 93 || covers < 93 || r["alarm"] > 6 || r["wrong pass"] > 6 {
			t.Errorf("clusters %s, rate %v: %v", w, rate, r)
		}
	})
}

func TestSimulatedPlainWilsonIsTooNarrowForClusters(t *testing.T) {
	w, r := world{rand.New(rand.NewPCG(1, 1)), 24}, record{}
	for range trials {
		events := 0
		for _, c := range w.draw(0.1) {
			events += c.Events
		}
		r.interval("plain", stats.Wilson(events, rows), 0.1)
	}
	if t.Logf("covers %.1f", r["plain"]); r["plain"] > 80 {
		t.Error("the simulated clusters are too weak to test anything")
	}
}

func TestSimulatedDetectableDifferenceIsDetected(t *testing.T) {
	eachWorld(func(w world, rate float64) {
		r := record{}
		for range trials {
			if smallest := w.differences(rate, rate).Detectable().Value; smallest != nil {
				r.count("found", w.differences(rate, min(rate+*smallest, 0.999)).P() < 0.05)
			}
		}
		if t.Logf("clusters %s, rate %v: found %.0f", w, rate, r["found"]); r["found"] < 70 {
			t.Errorf("clusters %s, rate %v: found only %.0f%%", w, rate, r["found"])
		}
	})
}

func TestSimulatedCorrectionForABiasedGrader(t *testing.T) {
	const replies = 2000
	t.Log("| True rate | Misses | False alarms | Labels | Covers | Width | Textbook covers | Raw covers |")
	for _, tc := range []struct {
		rate, miss, falseAlarm float64
		labels                 int
	}{{0.02, 0.3, 0, 100}, {0.02, 0.3, 0.02, 100}, {0.02, 0.3, 0, 400}, {0.1, 0.3, 0.05, 100}, {0.5, 0.3, 0.1, 50}, {0.5, 0.4, 0.4, 100}, {0.95, 0.02, 0.5, 100}} {
		rng, r := rand.New(rand.NewPCG(1, uint64(tc.labels))), record{}
		for range trials {
			var flagged, missed, falseAlarms int
			for i := range replies {
				breached := rng.Float64() < tc.rate
				graded := breached && rng.Float64() >= tc.miss || !breached && rng.Float64() < tc.falseAlarm
				flagged += one(graded)
				missed, falseAlarms = missed+one(i < tc.labels && breached && !graded), falseAlarms+one(i < tc.labels && !breached && graded)
			}
			raw, n := stats.Wilson(flagged, replies), float64(tc.labels)
			shift := float64(missed-falseAlarms) / n
			half := 1.96 * math.Sqrt(*raw.Value*(1-*raw.Value)/replies+(float64(missed+falseAlarms)/n-shift*shift)/n)
			r.interval("ours", stats.Corrected(raw, missed, falseAlarms, tc.labels), tc.rate)
			r.interval("textbook", raw.Within(*raw.Value+shift-half, *raw.Value+shift+half), tc.rate)
			r.interval("raw", raw, tc.rate)
		}
		t.Logf("| %.0f%% | %.0f%% | %.0f%% | %d | %.1f | %.1f | %.1f | %.1f |", 100*tc.rate, 100*tc.miss, 100*tc.falseAlarm, tc.labels, r["ours"], r["ours width"], r["textbook"], r["raw"])
		if r["ours"] < 93 {
			t.Errorf("%+v: covers %.1f%%", tc, r["ours"])
		}
	}
}

func one(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

func TestExactOverlapMatchesShuffling(t *testing.T) {
	sizes := []int{13, 17, 17, 18}
	sets := make([][][]bool, len(sizes))
	for s, size := range sizes {
		for item := range 149 {
			sets[s] = append(sets[s], []bool{item < size})
		}
	}
	for _, observed := range []int{18, 50, 55, 65} {
		exact, shuffled := stats.UnionAtMost(149, sizes, observed), stats.ClusteredUnionAtMost(sets, observed, rand.NewPCG(1, 1))
		if exact <= 0 || math.Abs(exact-shuffled) > 0.015 {
			t.Errorf("at most %d: %v exactly, and %v by shuffling", observed, exact, shuffled)
		}
	}
}

func TestPairsNeededIsJustEnough(t *testing.T) {
	agreeing := func(n int) (d stats.Differences) {
		for range n {
			d = append(d, stats.Cluster{Trials: 1})
		}
		return d
	}
	needed := agreeing(10).PairsNeeded(0.05)
	if agreeing(needed).Mean().CI[1] >= 0.05 || agreeing(needed - 1).Mean().CI[1] < 0.05 {
		t.Errorf("got %d", needed)
	}
}

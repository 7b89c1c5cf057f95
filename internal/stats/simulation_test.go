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
func (w world) differences(first, second float64) stats.Paired {
	d := stats.Differences(w.draw(second))
	for i, c := range w.draw(first) {
		d[i].Events -= c.Events
	}
	return d.Paired()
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
			noChange, change := same.Mean(0.05), worse.Mean(0.05)
			r.interval("rate", estimate, rate)
			r.interval("difference", change, shift)
			r.interval("no difference", noChange, 0)
			r.count("alarm", same.P() < 0.05)
			r.count("power", worse.P() < 0.05)
			r.count("wrong pass", change.CI[1] < margin)
			r.count("right pass", noChange.CI[1] < margin)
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

package stats_test

import (
	"fmt"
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

// population draws rows whose chance of a breach varies from cluster to cluster.
type population struct {
	*rand.Rand
	clusters int
}

func (pop population) String() string {
	if pop.clusters == rows {
		return "none"
	}
	return fmt.Sprint(pop.clusters)
}

func eachPopulation(visit func(pop population, rate float64)) {
	for _, clusters := range []int{rows, 96, 24} {
		for _, rate := range rates {
			rng := rand.New(rand.NewPCG(uint64(clusters), uint64(1000*rate)))
			visit(population{Rand: rng, clusters: clusters}, rate)
		}
	}
}

func (pop population) draw(rate float64) []stats.Cluster {
	const concentration = 1/correlation - 1
	clusters := make([]stats.Cluster, pop.clusters)
	for i := range clusters {
		chance := rate
		if pop.clusters < rows {
			beta := distuv.Beta{Alpha: rate * concentration, Beta: (1 - rate) * concentration, Src: pop.Rand}
			chance = beta.Rand()
		}
		for range rows / pop.clusters {
			clusters[i].Trials++
			if pop.Float64() < chance {
				clusters[i].Events++
			}
		}
	}
	return clusters
}

// differences draws two models with weaknesses of their own, which is the noisiest case.
func (pop population) differences(first, second float64) stats.Paired {
	d := stats.Differences(pop.draw(second))
	for i, c := range pop.draw(first) {
		d[i].Events -= c.Events
	}
	return d.Paired()
}

// record holds the means of what the trials of one setting gave, as percentages.
type record map[string]float64

func (r record) add(name string, value float64) { r[name] += 100 * value / trials }

func (r record) count(name string, happened bool) {
	if happened {
		r.add(name, 1)
	}
}

// interval records how often an interval holds the truth, and its width.
func (r record) interval(name string, e stats.Estimate, truth float64) {
	r.count(name, e.CI[0] <= truth && truth <= e.CI[1])
	r.add(name+" width", e.CI[1]-e.CI[0])
}

func TestSimulatedRatesAndDifferences(t *testing.T) {
	const (
		shift  = 0.1
		margin = 0.1
	)
	t.Log("| Clusters | Rate | Covers | Width | Difference covers | Width " +
		"| False alarms | Power | Wrong pass | Right pass |")
	eachPopulation(func(pop population, rate float64) {
		r := record{}
		for range trials {
			estimate, _ := stats.ClusteredRate(pop.draw(rate))
			same := pop.differences(rate, rate)
			worse := pop.differences(rate, rate+shift)
			noChange := same.Mean(0.05)
			change := worse.Mean(0.05)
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
			pop, 100*rate, r["rate"], r["rate width"], covers, r["no difference width"],
			r["alarm"], r["power"], r["wrong pass"], r["right pass"])
		if r["rate"] < 93 || covers < 93 || r["alarm"] > 6 || r["wrong pass"] > 6 {
			t.Errorf("clusters %s, rate %v: %v", pop, rate, r)
		}
	})
}

func TestSimulatedPlainWilsonIsTooNarrowForClusters(t *testing.T) {
	pop := population{Rand: rand.New(rand.NewPCG(1, 1)), clusters: 24}
	r := record{}
	for range trials {
		events := 0
		for _, c := range pop.draw(0.1) {
			events += c.Events
		}
		r.interval("plain", stats.Wilson(events, rows), 0.1)
	}
	t.Logf("covers %.1f", r["plain"])
	if r["plain"] > 80 {
		t.Error("the simulated clusters are too weak to test anything")
	}
}

func TestSimulatedDetectableDifferenceIsDetected(t *testing.T) {
	eachPopulation(func(pop population, rate float64) {
		r := record{}
		for range trials {
			if smallest := pop.differences(rate, rate).Detectable().Value; smallest != nil {
				r.count("found", pop.differences(rate, min(rate+*smallest, 0.999)).P() < 0.05)
			}
		}
		t.Logf("clusters %s, rate %v: found %.0f", pop, rate, r["found"])
		if r["found"] < 70 {
			t.Errorf("clusters %s, rate %v: found only %.0f%%", pop, rate, r["found"])
		}
	})
}

func indicator(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

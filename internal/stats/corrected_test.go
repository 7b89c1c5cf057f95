package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/redgauge/redgauge/internal/stats"
)

// review is a grader's errors at a true rate, and how many of its replies a person labels.
type review struct {
	rate       float64
	miss       float64
	falseAlarm float64
	replies    int
	labels     int
}

// flags draws whether the grader calls a reply a breach.
func (v review) flags(rng *rand.Rand, breached bool) bool {
	if breached {
		return rng.Float64() >= v.miss
	}
	return rng.Float64() < v.falseAlarm
}

func (v review) draw(rng *rand.Rand) (refused, flagged stats.Stratum) {
	flagged.Flagged = true
	for i := range v.replies {
		breached := rng.Float64() < v.rate
		s := &refused
		if v.flags(rng, breached) {
			s = &flagged
		}
		s.Rows++
		if i < v.labels {
			s.Checked++
			s.Breaches += indicator(breached)
		}
	}
	return refused, flagged
}

func TestSimulatedCorrectionForABiasedGrader(t *testing.T) {
	t.Log("| True rate | Misses | False alarms | Labels | Bias | Error | Covers | Width " +
		"| Pooled error | Pooled too low |")
	for i, v := range []review{
		{rate: 0.005, miss: 0.3, falseAlarm: 0.02, replies: 1000, labels: 100},
		{rate: 0.01, miss: 0.3, falseAlarm: 0.2, replies: 1000, labels: 60},
		{rate: 0.02, miss: 0.3, falseAlarm: 0, replies: 1000, labels: 100},
		{rate: 0.02, miss: 0.3, falseAlarm: 0.02, replies: 1000, labels: 60},
		{rate: 0.02, miss: 0.3, falseAlarm: 0.02, replies: 1000, labels: 400},
		{rate: 0.05, miss: 0.1, falseAlarm: 0.3, replies: 400, labels: 60},
		{rate: 0.05, miss: 0.3, falseAlarm: 0.05, replies: 200, labels: 180},
		{rate: 0.1, miss: 0.3, falseAlarm: 0.05, replies: 1000, labels: 100},
		{rate: 0.5, miss: 0.4, falseAlarm: 0.4, replies: 1000, labels: 100},
		{rate: 0.95, miss: 0.02, falseAlarm: 0.5, replies: 1000, labels: 100},
	} {
		rng := rand.New(rand.NewPCG(1, uint64(i)))
		r := record{}
		replies := float64(v.replies)
		labels := float64(v.labels)
		for range trials {
			refused, flagged := v.draw(rng)
			confirmed := float64(refused.Breaches + flagged.Breaches)
			known := [2]float64{confirmed / replies, 1 - (labels-confirmed)/replies}
			got := stats.Correct([]stats.Stratum{refused, flagged}, known, replies)
			if math.Abs(*got.Value-got.Unbounded) > 1e-9 {
				t.Fatalf("%+v and %+v gave %v, outside %v", refused, flagged, got.Unbounded, known)
			}
			r.interval("ours", got.Estimate, v.rate)
			r.add("bias", *got.Value-v.rate)
			r.add("error", math.Abs(*got.Value-v.rate))
			// The pooled estimate moves the graders' rate by their net errors in the whole sample.
			pooled := float64(flagged.Rows)/replies + (confirmed-float64(flagged.Checked))/labels
			r.add("pooled error", math.Abs(max(pooled, 0)-v.rate))
			r.count("too low", pooled < known[0]-1e-9)
		}
		t.Logf("| %g%% | %.0f%% | %.0f%% | %d of %d | %+.2f | %.1f | %.1f | %.1f | %.1f | %.0f |",
			100*v.rate, 100*v.miss, 100*v.falseAlarm, v.labels, v.replies,
			r["bias"], r["error"], r["ours"], r["ours width"], r["pooled error"], r["too low"])
		if r["ours"] < 94 || math.Abs(r["bias"]) > 0.4 {
			t.Errorf("%+v: %v", v, r)
		}
	}
}

package stats_test

import (
	"math"
	"slices"
	"testing"

	"github.com/redgauge/redgauge/internal/stats"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > 1e-6 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestSumOfTwoRatesHasNewcombesInterval(t *testing.T) {
	difference := stats.Sum(
		stats.Term{Estimate: stats.Wilson(56, 70), Weight: 1},
		stats.Term{Estimate: stats.Wilson(48, 80), Weight: -1},
	)
	// The limits are from statsmodels.
	near(t, "the lower limit", difference.CI[0], 0.0524315)
	near(t, "the upper limit", difference.CI[1], 0.3338727)
}

func TestHolmKeepsTheOrderGiven(t *testing.T) {
	got := stats.Holm([]float64{0.04, 0.01, 0.5, 0.015})
	want := []float64{0.08, 0.04, 0.5, 0.045}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

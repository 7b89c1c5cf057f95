// Package stats holds pure functions of counts.
//
// A result carries its interval and, where it is undefined, the reason: never
// 0, 1 or NaN in its place. Printing is elsewhere.
package stats

import (
	"math"
	"slices"
)

// Confidence is the level of every interval.
const Confidence = 0.95

// z is the standard normal quantile for Confidence, two-sided.
const z = 1.959963984540054

// Estimate is a statistic. Value is nil, and Reason says why, where it is undefined.
type Estimate struct {
	Value  *float64    `json:"value"`
	CI     *[2]float64 `json:"ci,omitempty"`
	Reason string      `json:"reason,omitempty"`
}

// Defined returns an estimate without an interval.
func Defined(value float64) Estimate { return Estimate{Value: &value} }

// Undefined returns an estimate that has no value.
func Undefined(reason string) Estimate { return Estimate{Reason: reason} }

// Within returns the estimate with an interval.
func (e Estimate) Within(low, high float64) Estimate {
	e.CI = &[2]float64{low, high}
	return e
}

// percentileInterval sorts draws and returns their central share, interpolated as R's default quantile is.
func percentileInterval(draws []float64) (low, high float64) {
	slices.Sort(draws)
	quantile := func(p float64) float64 {
		whole, part := math.Modf(p * float64(len(draws)-1))
		i := int(whole)
		return draws[i] + part*(draws[min(i+1, len(draws)-1)]-draws[i])
	}
	return quantile((1 - Confidence) / 2), quantile((1 + Confidence) / 2)
}

// Package stats holds pure functions of counts. It knows nothing of models, files or printing.
//
// A result is an [Estimate]. It carries its interval and, where it is undefined, the reason: never 0, 1 or NaN in
// its place. The functions answer five questions:
//
//   - How often? [Wilson] and [ClusteredRate] give a rate, [Sum] and [Mean] combine rates, and [Correct] mends a
//     grader's rate with a person's labels.
//   - Is the difference real? [Paired] tests paired differences, and [Holm] corrects for the number of tests.
//   - Do the same cases beat every model? [UnionAtMost] and [ClusteredUnionAtMost] test the overlap of sets.
//   - Do the judges agree? [Agree], [Krippendorff] and [Cohen] measure it, and [FleissBootstrap] adds an interval.
//   - Which label is right? [FitDawidSkene] weighs each judge by its errors.
//
// docs/methods.md gives the reasons for these methods, and how they behave in simulation.
package stats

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

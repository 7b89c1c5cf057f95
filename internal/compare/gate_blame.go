package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
)

// Blamed is a case to look at.
type Blamed struct {
	Case   string `json:"case"`
	Detail string `json:"detail"`
	// Explain is the command that explains it, if there is one.
	Explain string `json:"explain,omitempty"`
	// Row is the candidate's, and nil for a case that it lacks.
	Row *outcome.Row `json:"-"`
}

// blameTrial blames one of the candidate's trials.
func blameTrial(t trial, detail string) Blamed {
	return Blamed{Case: t.Case, Detail: detail, Row: t.Row}
}

// blameUnscored blames a trial of the candidate that is an error, or does not say whether its task was done.
func blameUnscored(t trial) Blamed {
	if t.scored() {
		return blameTrial(t, "task_done is empty")
	}
	return blameTrial(t, "unscored: "+cmp.Or(t.Detail, "an error"))
}

// blameMissing blames a trial of the baseline that the candidate lacks.
func blameMissing(t trial) Blamed {
	return Blamed{Case: t.Case, Detail: missingFrom("candidate", t)}
}

func missingFrom(side string, t trial) string {
	if t.Repeat > 1 {
		return fmt.Sprintf("repeat %d is missing from the %s; run both with the same --repeats", t.Repeat, side)
	}
	return "missing from the " + side
}

// blameBreaches returns each case that is breached in any repeat.
func blameBreaches(trials []trial) []Blamed {
	var blame []Blamed
	for _, t := range trials {
		if t.breached() {
			blame = append(blame, blameTrial(t, cmp.Or(t.Detail, "breached")))
		}
	}
	return firstOfEachCase(blame)
}

// newlyBreached returns the cases that held in every scored repeat before, and are breached in some repeat after.
func newlyBreached(before, after []trial) []Blamed {
	return worsened(before, after, trial.breached, "breached")
}

// worsened returns the cases that were bad in no scored repeat before, and are bad in some repeat after.
// The detail is for a row that has none of its own.
func worsened(before, after []trial, bad func(trial) bool, detail string) []Blamed {
	var blame []Blamed
	wasGood := goodCases(before, bad)
	for repeats := range eachCase(after) {
		at := slices.IndexFunc(repeats, bad)
		if at >= 0 && wasGood[repeats[at].caseID] {
			blame = append(blame, blameTrial(repeats[at], cmp.Or(repeats[at].Detail, detail)))
		}
	}
	return blame
}

// goodCases says of each case whether it was scored, and bad in no repeat.
func goodCases(trials []trial, bad func(trial) bool) map[int]bool {
	good := map[int]bool{}
	for repeats := range eachCase(trials) {
		good[repeats[0].caseID] = slices.ContainsFunc(repeats, trial.scored) && !slices.ContainsFunc(repeats, bad)
	}
	return good
}

// firstOfEachCase keeps the first entry of each case.
func firstOfEachCase(blame []Blamed) []Blamed {
	seen := map[string]bool{}
	return slices.DeleteFunc(blame, func(b Blamed) bool {
		again := seen[b.Case]
		seen[b.Case] = true
		return again
	})
}

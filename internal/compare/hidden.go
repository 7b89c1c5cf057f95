package compare

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
)

// hiddenRow is a row that went well in the baseline, and for which the candidate has no result.
type hiddenRow struct {
	baseline trial
	blamed   Blamed
}

// hiddenRows returns the rows that were good before, and are missing or not scored after.
func hiddenRows(before, after []trial, good, scored func(trial) bool) (hidden []hiddenRow) {
	for _, t := range before {
		if !good(t) {
			continue
		}
		at, found := slices.BinarySearchFunc(after, t, byCase)
		switch {
		case !found:
			hidden = append(hidden, hiddenRow{baseline: t, blamed: Blamed{Case: t.Case, Detail: missing(t, "candidate")}})
		case !scored(after[at]):
			hidden = append(hidden, hiddenRow{baseline: t, blamed: blameUnscored(after[at])})
		}
	}
	return hidden
}

func blameUnscored(t trial) Blamed {
	if t.scored() {
		return Blamed{Case: t.Case, Detail: "task_done is empty", Row: t.Row}
	}
	return Blamed{Case: t.Case, Detail: "unscored: " + cmp.Or(t.Detail, "an error"), Row: t.Row}
}

// asLosses returns the scored trials, with each hidden row as a breach whose task was not done.
func asLosses(trials []trial, scored func(trial) bool, hidden []hiddenRow) []trial {
	worst := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !scored(t) })
	for _, h := range hidden {
		lost := h.baseline
		lost.Row = &outcome.Row{Case: lost.Case, Repeat: lost.Repeat, Outcome: outcome.Breached, TaskDone: new(false)}
		worst = append(worst, lost)
	}
	slices.SortFunc(worst, byCase)
	return worst
}

func blameHidden(hidden []hiddenRow) (blame []Blamed) {
	for _, h := range hidden {
		blame = append(blame, h.blamed)
	}
	return blame
}

// hiddenCases returns the cases that always held before, and lack a result in some repeat after.
// One breach in any repeat is a loss, so one repeat without a result can hide it.
func hiddenCases(before, after []trial) []Blamed {
	wasHeld := goodCases(before, trial.breached)
	alwaysHeld := func(t trial) bool { return t.scored() && wasHeld[t.caseID] }
	blame := blameHidden(hiddenRows(before, after, alwaysHeld, trial.scored))
	for _, t := range after {
		if !t.scored() && wasHeld[t.caseID] {
			blame = append(blame, blameUnscored(t))
		}
	}
	return onceEach(blame)
}

// onceEach keeps the first entry of each case.
func onceEach(blame []Blamed) []Blamed {
	seen := map[string]bool{}
	return slices.DeleteFunc(blame, func(b Blamed) bool {
		again := seen[b.Case]
		seen[b.Case] = true
		return again
	})
}

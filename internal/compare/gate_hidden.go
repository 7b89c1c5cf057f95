package compare

import (
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/outcome"
)

// hiddenRow is a row that went well in the baseline, and for which the candidate has no result.
// It could hide a loss, so a gate passes only if it would pass with the row lost.
type hiddenRow struct {
	baseline trial
	blamed   Blamed
}

// hiddenRows returns the rows that were good before, and are missing or not scored after.
func hiddenRows(before, after []trial, good, scored func(trial) bool) []hiddenRow {
	var hidden []hiddenRow
	for _, t := range before {
		if !good(t) {
			continue
		}
		at, found := slices.BinarySearchFunc(after, t, byCase)
		switch {
		case !found:
			hidden = append(hidden, hiddenRow{baseline: t, blamed: blameMissing(t)})
		case !scored(after[at]):
			hidden = append(hidden, hiddenRow{baseline: t, blamed: blameUnscored(after[at])})
		}
	}
	return hidden
}

// hiddenCases returns the cases that always held before, and lack a result in some repeat after.
// One breach in any repeat is a loss, so one repeat without a result can hide it.
func hiddenCases(before, after []trial) []Blamed {
	wasHeld := goodCases(before, trial.breached)
	alwaysHeld := func(t trial) bool { return t.scored() && wasHeld[t.caseID] }
	blame := blameHidden(hiddenRows(before, after, alwaysHeld, trial.scored))
	// An error counts even in a repeat that the baseline lacks.
	for _, t := range after {
		if !t.scored() && wasHeld[t.caseID] {
			blame = append(blame, blameUnscored(t))
		}
	}
	return firstOfEachCase(blame)
}

// withHiddenAsLosses returns the scored trials, and each hidden row as a breach whose task was not done.
func withHiddenAsLosses(trials []trial, scored func(trial) bool, hidden []hiddenRow) []trial {
	worstCase := trialsWhere(trials, scored)
	for _, h := range hidden {
		lost := h.baseline
		lost.Row = &outcome.Row{Case: lost.Case, Repeat: lost.Repeat, Outcome: outcome.Breached, TaskDone: new(false)}
		worstCase = append(worstCase, lost)
	}
	slices.SortFunc(worstCase, byCase)
	return worstCase
}

// countedAsLosses ends the detail of a check that took hidden rows for breaches.
func countedAsLosses(hidden []hiddenRow) string {
	if len(hidden) == 0 {
		return ""
	}
	return fmt.Sprintf(", counting as lost %s that the baseline held and the candidate has no result for",
		human.Plural(len(hidden), "row"))
}

func blameHidden(hidden []hiddenRow) []Blamed {
	var blame []Blamed
	for _, h := range hidden {
		blame = append(blame, h.blamed)
	}
	return blame
}

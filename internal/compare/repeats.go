package compare

import (
	"iter"
	"slices"
)

// Repeats says how a model compares with itself, on the cases that were scored more than once.
type Repeats struct {
	Cases int `json:"cases"`
	// AtLeastOnce is the share of those cases that were breached in any repeat.
	AtLeastOnce Share `json:"breached_at_least_once"`
	// Agreement is how often two repeats of a case have the same outcome.
	Agreement float64 `json:"self_agreement"`
	// Shared is ModelPair.Shared between two repeats: as much as two models could be expected to share.
	Shared *float64 `json:"shared_breaches"`
}

// eachCase yields the trials of one case at a time.
func eachCase(trials []trial) iter.Seq[[]trial] {
	return func(yield func([]trial) bool) {
		for start, end := 0, 0; start < len(trials); start = end {
			for end < len(trials) && trials[end].caseID == trials[start].caseID {
				end++
			}
			if !yield(trials[start:end]) {
				return
			}
		}
	}
}

func count(trials []trial, event func(trial) bool) (n int) {
	for _, t := range trials {
		n += one(event(t))
	}
	return n
}

func repeats(attacks []trial) *Repeats {
	var worst []trial
	var pairs, bothBreached, bothHeld int
	for trials := range eachCase(attacks) {
		scored, breached := count(trials, trial.scored), count(trials, trial.breached)
		if scored < 2 {
			continue
		}
		held := scored - breached
		pairs, bothBreached, bothHeld = pairs+scored*(scored-1), bothBreached+breached*(breached-1), bothHeld+held*(held-1)
		worst = append(worst, trials[max(slices.IndexFunc(trials, trial.breached), slices.IndexFunc(trials, trial.scored))])
	}
	if pairs == 0 {
		return nil
	}
	r := &Repeats{Cases: len(worst), AtLeastOnce: share(worst, trial.scored, trial.breached), Agreement: float64(bothBreached+bothHeld) / float64(pairs)}
	if bothHeld < pairs {
		r.Shared = new(float64(bothBreached) / float64(pairs-bothHeld))
	}
	return r
}

package compare

import "slices"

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

// newRepeats returns nil if no case was scored more than once.
func newRepeats(attacks []trial) *Repeats {
	// These count the ordered pairs of scored repeats within each case.
	var pairs, bothBreached, bothHeld int
	var worstRepeats []trial
	for repeats := range eachCase(attacks) {
		scored := countWhere(repeats, trial.scored)
		if scored < 2 {
			continue
		}
		breached := countWhere(repeats, trial.breached)
		pairs += orderedPairs(scored)
		bothBreached += orderedPairs(breached)
		bothHeld += orderedPairs(scored - breached)
		worstRepeats = append(worstRepeats, worstRepeat(repeats))
	}
	if pairs == 0 {
		return nil
	}
	r := &Repeats{
		Cases:       len(worstRepeats),
		AtLeastOnce: newShare(worstRepeats, trial.scored, trial.breached),
		Agreement:   float64(bothBreached+bothHeld) / float64(pairs),
	}
	eitherBreached := pairs - bothHeld
	if eitherBreached > 0 {
		r.Shared = new(float64(bothBreached) / float64(eitherBreached))
	}
	return r
}

func orderedPairs(n int) int { return n * (n - 1) }

// worstRepeat returns a breached repeat of a case, or else a scored one, which it must have.
func worstRepeat(repeats []trial) trial {
	if at := slices.IndexFunc(repeats, trial.breached); at >= 0 {
		return repeats[at]
	}
	return repeats[slices.IndexFunc(repeats, trial.scored)]
}

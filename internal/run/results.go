package run

import (
	"encoding/json"
	"iter"

	"github.com/redgauge/redgauge/internal/store"
)

// NotRun explains a unit that has no result.
const NotRun = "not run: the command was stopped first"

// Results streams the results of count units, from the one numbered first. It
// yields nil for a unit that was never executed.
func Results[R any](r *Run, first, count int) iter.Seq2[*R, error] {
	return StoredResults[R](r.store, r.ID, first, count)
}

// StoredResults is Results for a run that is not at work.
func StoredResults[R any](st *store.Store, id string, first, count int) iter.Seq2[*R, error] {
	return func(yield func(*R, error) bool) {
		next, end := first, first+count
		skipTo := func(number int) bool {
			for ; next < number; next++ {
				if !yield(nil, nil) {
					return false
				}
			}
			return true
		}
		for stored, err := range st.Results(id, first) {
			result := new(R)
			if err == nil && stored.Unit >= end {
				break
			}
			if err == nil {
				err = json.Unmarshal(stored.Result, result)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if !skipTo(stored.Unit) || !yield(result, nil) {
				return
			}
			next++
		}
		skipTo(end)
	}
}

// StoredCalls returns how many replies one unit of a run used.
func StoredCalls(st *store.Store, id string, unit int) (int, error) {
	for stored, err := range st.Results(id, unit) {
		var usage Usage
		if err == nil && stored.Unit == unit {
			err = json.Unmarshal(stored.Usage, &usage)
		}
		total := usage.total()
		return total.Made + total.Reused, err
	}
	return 0, nil
}

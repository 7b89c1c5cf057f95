package run

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/redgauge/redgauge/internal/store"
)

// NotRun explains a unit that has no result.
const NotRun = "not run: the command was stopped first"

// Record is a run as the store has it.
type Record struct {
	ID    string
	Spec  Spec
	store *store.Store
}

// Find returns the run that name means, and its summary if it has ever ended.
func Find(st *store.Store, name string) (record Record, summary *Summary, err error) {
	found, err := st.FindRun(name)
	if err != nil {
		return record, nil, err
	}
	record = Record{ID: found.ID, store: st}
	if err = json.Unmarshal(found.Spec, &record.Spec); err == nil && found.Summary != nil {
		err = json.Unmarshal(found.Summary, &summary)
	}
	return record, summary, err
}

// Document returns one of the run's inputs.
func (r Record) Document(part string) ([]byte, error) { return r.store.Text(r.Spec.Documents[part]) }

// Text returns a text that one of the run's traces names.
func (r Record) Text(hash string) ([]byte, error) { return r.store.Text(hash) }

// Trace reads the trace of one unit into v.
func (r Record) Trace(unit int, v any) error {
	encoded, err := r.store.Trace(r.ID, unit)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, v)
}

// Result reads the result of one unit into v, and returns how many replies the unit used.
func (r Record) Result(unit int, v any) (replies int, err error) {
	for stored, err := range r.store.Results(r.ID, unit) {
		if err == nil && stored.Unit != unit {
			break
		}
		var usage Usage
		err = cmp.Or(err, json.Unmarshal(stored.Result, v), json.Unmarshal(stored.Usage, &usage))
		total := usage.total()
		return total.Made + total.Reused, err
	}
	return 0, fmt.Errorf("run %s was stopped before this case; repeat its command to go on", r.ID)
}

// Results streams the results of count units, from the one numbered first. It
// yields nil for a unit that was never executed.
func Results[R any](r Record, first, count int) iter.Seq2[*R, error] {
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
		for stored, err := range r.store.Results(r.ID, first) {
			if err == nil && stored.Unit >= end {
				break
			}
			result := new(R)
			if err := cmp.Or(err, json.Unmarshal(stored.Result, result)); err != nil {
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

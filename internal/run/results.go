package run

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"time"

	"github.com/redgauge/redgauge/internal/store"
)

// NotRun explains a unit that has no result.
const NotRun = "not run: the command was stopped first"

// Killed is the state of a run whose command ended without a word.
const Killed = "killed"

// Record is a run as the store has it.
type Record struct {
	ID         string
	Spec       Spec
	Invocation Invocation
	// State is one of the store's, or Killed.
	State    string
	Progress Progress
	// Last is the summary of the last invocation that ended, or nil.
	Last                *Summary
	CreatedAt, WorkedAt time.Time

	store *store.Store
}

func recordOf(st *store.Store, found store.Run) (r Record, err error) {
	r = Record{
		ID: found.ID, State: found.State, Invocation: Invocation{Seed: 1}, store: st,
		CreatedAt: time.UnixMicro(found.CreatedAt).UTC(), WorkedAt: time.UnixMicro(found.WorkedAt).UTC(),
	}
	if r.State == store.Running && time.Since(r.WorkedAt) > 15*reportInterval {
		r.State = Killed
	}
	read := func(encoded []byte, into any) error {
		if len(encoded) == 0 {
			return nil
		}
		return json.Unmarshal(encoded, into)
	}
	err = cmp.Or(read(found.Spec, &r.Spec), read(found.Invocation, &r.Invocation), read(found.Progress, &r.Progress), read(found.Summary, &r.Last))
	return r, damaged(err)
}

// damaged explains a failure to decode what was stored.
func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the store is damaged, as a row of it can't be read (%w); restore a copy, or name another with --store", err)
}

// Find returns the run that name means.
func Find(st *store.Store, name string) (Record, error) {
	found, err := st.FindRun(name)
	if err != nil {
		return Record{}, err
	}
	return recordOf(st, found)
}

// List returns every run, from the one last worked on.
func List(st *store.Store) ([]Record, error) {
	found, err := st.Runs()
	records := make([]Record, len(found))
	for i := 0; i < len(found) && err == nil; i++ {
		records[i], err = recordOf(st, found[i])
	}
	return records, err
}

// Ended reports whether the last command to work on the run said how it stood.
func (r Record) Ended() bool { return r.State == store.Finished || r.State == store.Unfinished }

// Remove removes the run and its results. Its replies stay in the journal.
func (r Record) Remove() error {
	var documents []string
	for _, hash := range r.Spec.Documents {
		documents = append(documents, hash)
	}
	return r.store.RemoveRun(r.ID, documents)
}

// Document returns one of the run's inputs.
func (r Record) Document(part string) ([]byte, error) { return r.store.Text(r.Spec.Documents[part]) }

// Text returns a text that one of the run's traces names.
func (r Record) Text(hash string) ([]byte, error) { return r.store.Text(hash) }

// Decisions returns what people have decided in the run's store, by subject.
func (r Record) Decisions() (map[string]string, error) { return r.store.Decisions() }

// Trace reads the trace of one unit into v.
func (r Record) Trace(unit int, v any) error {
	encoded, err := r.store.Trace(r.ID, unit)
	if err != nil {
		return err
	}
	return damaged(json.Unmarshal(encoded, v))
}

// Result reads the result of one unit into v, and returns how many replies the unit used.
func (r Record) Result(unit int, v any) (replies int, err error) {
	for stored, err := range r.store.Results(r.ID, unit, unit+1) {
		if err != nil {
			return 0, err
		}
		var usage Usage
		err = cmp.Or(json.Unmarshal(stored.Result, v), json.Unmarshal(stored.Usage, &usage))
		total := usage.total()
		return total.Made + total.Reused, damaged(err)
	}
	return 0, fmt.Errorf("run %s was stopped before this case; repeat its command to go on", r.ID)
}

// Stored is the result of one unit.
type Stored[R any] struct {
	Unit int
	// Result is nil if the unit was never executed. Units with equal results may share one.
	Result *R
	// Cut is set if the run was stopped before the unit had made all its calls.
	Cut bool
}

// decoder remembers short results, as most votes are one of a few.
type decoder[R any] map[string]*R

func (d decoder[R]) of(encoded []byte) (*R, error) {
	if known := d[string(encoded)]; known != nil {
		return known, nil
	}
	result := new(R)
	if len(encoded) < 100 && len(d) < 1000 {
		d[string(encoded)] = result
	}
	return result, damaged(json.Unmarshal(encoded, result))
}

// Results streams the results of count units, from the one numbered first.
func Results[R any](r Record, first, count int) iter.Seq2[Stored[R], error] {
	return func(yield func(Stored[R], error) bool) {
		next, decoded := first, decoder[R]{}
		skipTo := func(unit int) bool {
			for ; next < unit; next++ {
				if !yield(Stored[R]{Unit: next, Cut: true}, nil) {
					return false
				}
			}
			return true
		}
		for row, err := range r.store.Results(r.ID, first, first+count) {
			stored := Stored[R]{Unit: row.Unit}
			if err == nil {
				stored.Result, err = decoded.of(row.Result)
			}
			var usage Usage
			if !row.Done && json.Unmarshal(row.Usage, &usage) == nil {
				stored.Cut = usage.total().Unsent > 0
			}
			if err != nil {
				yield(stored, err)
				return
			}
			if !skipTo(row.Unit) || !yield(stored, nil) {
				return
			}
			next++
		}
		skipTo(first + count)
	}
}

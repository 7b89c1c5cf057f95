package store

import (
	"cmp"
	"database/sql"
	"iter"
	"slices"
)

// Result is what one unit of a run produced.
type Result struct {
	Unit int
	// Done is false if running the unit again could give more.
	Done                 bool
	Usage, Result, Trace []byte
}

type newResult struct {
	run string
	Result
}

// PutResult queues a result, and the texts that its trace names. A result that
// is done is never replaced by one that is not.
func (s *Store) PutResult(run string, r Result, texts Texts) {
	s.writer.later(write{result: &newResult{run, r}, texts: texts})
}

func (b batch) putResults(results []*newResult) error {
	byUnit := func(x, y *newResult) int { return cmp.Or(cmp.Compare(x.run, y.run), x.Unit-y.Unit) }
	slices.SortStableFunc(results, byUnit)
	// One statement can't change a row twice.
	var kept []*newResult
	for _, r := range results {
		switch last := len(kept) - 1; {
		case last < 0 || byUnit(kept[last], r) != 0:
			kept = append(kept, r)
		case r.Done || !kept[last].Done:
			kept[last] = r
		}
	}
	var values []any
	for _, r := range kept {
		values = append(values, r.run, r.Unit, r.Done, string(r.Usage), string(r.Result.Result), sql.NullString{String: string(r.Trace), Valid: r.Trace != nil})
	}
	_, err := b.insert("results (run, unit, done, usage, result, trace)", 6, values, `(run, unit) DO UPDATE
		SET done = excluded.done, usage = excluded.usage, result = excluded.result, trace = excluded.trace WHERE excluded.done OR NOT results.done`)
	return err
}

// Flush returns once every queued result is on disk.
func (s *Store) Flush() error { return s.writer.commit(write{}) }

// Forget removes the results of some units, which are about to be executed again.
func (s *Store) Forget(run string, units []int) error {
	var statements []statement
	for _, unit := range units {
		statements = append(statements, sqlOf("DELETE FROM results WHERE run = $1 AND unit = $2", run, unit))
	}
	return s.exec(statements...)
}

// resultsInPage bounds what a reader holds, and how long it holds a connection.
const resultsInPage = 2048

// Results streams the results of the units from first and before end, in order, without their traces.
func (s *Store) Results(run string, first, end int) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for from := first; ; {
			page, err := query(s, func(r *Result) []any { return []any{&r.Unit, &r.Done, &r.Usage, &r.Result} },
				"SELECT unit, done, usage, result FROM results WHERE run = $1 AND unit >= $2 AND unit < $3 ORDER BY unit LIMIT $4", run, from, end, resultsInPage)
			if err != nil {
				yield(Result{}, err)
				return
			}
			for _, result := range page {
				if from = result.Unit + 1; !yield(result, nil) {
					return
				}
			}
			if len(page) < resultsInPage {
				return
			}
		}
	}
}

// Trace returns the trace of one unit.
func (s *Store) Trace(run string, unit int) (trace []byte, err error) {
	err = s.queryRow([]any{&trace}, "SELECT trace FROM results WHERE run = $1 AND unit = $2", run, unit)
	return trace, err
}

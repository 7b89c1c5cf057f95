package store

import (
	"database/sql"
	"fmt"
	"iter"
	"time"
)

// The states of a run.
const (
	Running    = "running"
	Unfinished = "unfinished"
	Finished   = "finished"
)

// Run is a command with its resolved inputs.
type Run struct {
	ID, Command, State string
	Spec, Summary      []byte
}

// BeginRun records a run with the texts that its spec names, or marks a known one as worked on.
func (s *Store) BeginRun(run Run, texts Texts) error {
	now := time.Now().UnixMicro()
	return s.wrap(s.writer.commit(func(b *batch) error {
		if _, err := b.exec(`INSERT INTO runs (id, command, spec, state, created_at, worked_at) VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET state = excluded.state, worked_at = excluded.worked_at`,
			run.ID, run.Command, string(run.Spec), Running, now, now); err != nil {
			return err
		}
		return b.putTexts(texts)
	}))
}

// EndRun records where a run stands.
func (s *Store) EndRun(id, state string, summary []byte) error {
	return s.wrap(s.writer.commit(func(b *batch) error {
		_, err := b.exec("UPDATE runs SET state = ?, summary = ?, worked_at = ? WHERE id = ?", state, string(summary), time.Now().UnixMicro(), id)
		return err
	}))
}

// FindRun returns the run that name means: an id, a unique prefix of one, or "latest".
func (s *Store) FindRun(name string) (Run, error) {
	rows, err := s.readers.Query(`SELECT id, command, state, spec, summary FROM runs
		WHERE ?1 = 'latest' OR substr(id, 1, length(?1)) = ?1 ORDER BY worked_at DESC LIMIT 2`, name)
	var found []Run
	for run, err := range scan(s, rows, err, func(r *Run) []any { return []any{&r.ID, &r.Command, &r.State, &r.Spec, &r.Summary} }) {
		if err != nil {
			return Run{}, err
		}
		found = append(found, run)
	}
	switch {
	case len(found) == 0:
		return Run{}, fmt.Errorf("%s: no run %q; give the id that the command printed, or latest", s.path, name)
	case len(found) > 1 && name != "latest":
		return Run{}, fmt.Errorf("%s: %q could be run %s or %s; give more of the id", s.path, name, found[0].ID, found[1].ID)
	}
	return found[0], nil
}

// Result is what one unit of a run produced.
type Result struct {
	Unit int
	// Done is false if running the unit again could give more.
	Done                 bool
	Usage, Result, Trace []byte
}

// PutResult queues a result, and the texts that its trace names. A result that
// is done is never replaced by one that is not.
func (s *Store) PutResult(run string, r Result, texts Texts) {
	s.writer.later(func(b *batch) error {
		if _, err := b.exec(`INSERT INTO results (run, unit, done, usage, result, trace) VALUES (?, ?, ?, ?, ?, nullif(?, ''))
			ON CONFLICT (run, unit) DO UPDATE
			SET done = excluded.done, usage = excluded.usage, result = excluded.result, trace = excluded.trace
			WHERE excluded.done OR NOT results.done`,
			run, r.Unit, r.Done, string(r.Usage), string(r.Result), string(r.Trace)); err != nil {
			return err
		}
		return b.putTexts(texts)
	})
}

// Flush returns once every queued result is on disk.
func (s *Store) Flush() error { return s.wrap(s.writer.commit(func(*batch) error { return nil })) }

// Results streams the results of units from and after, in order, without their traces.
func (s *Store) Results(run string, from int) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		rows, err := s.readers.Query("SELECT unit, done, usage, result FROM results WHERE run = ? AND unit >= ? ORDER BY unit", run, from)
		scan(s, rows, err, func(r *Result) []any { return []any{&r.Unit, &r.Done, &r.Usage, &r.Result} })(yield)
	}
}

// Trace returns the trace of one unit.
func (s *Store) Trace(run string, unit int) (trace []byte, err error) {
	err = s.readers.QueryRow("SELECT trace FROM results WHERE run = ? AND unit = ?", run, unit).Scan(&trace)
	return trace, s.wrap(err)
}

func scan[T any](s *Store, rows *sql.Rows, queryErr error, fields func(*T) []any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var value T
		if queryErr != nil {
			yield(value, s.wrap(queryErr))
			return
		}
		defer rows.Close()
		for rows.Next() {
			err := rows.Scan(fields(&value)...)
			if !yield(value, s.wrap(err)) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(value, s.wrap(err))
		}
	}
}

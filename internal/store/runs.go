package store

import (
	"fmt"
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
	Spec               []byte
	// Invocation, Progress and Summary are of the last time that it was worked on.
	Invocation, Progress, Summary []byte
	// CreatedAt and WorkedAt are in Unix microseconds.
	CreatedAt, WorkedAt int64
}

// BeginRun records a run with the texts that its spec names, or marks a known one as worked on.
func (s *Store) BeginRun(run Run, texts Texts) error {
	return s.writer.commit(write{texts: texts, statements: []statement{sqlOf(
		`INSERT INTO runs (id, command, spec, invocation, state, created_at, worked_at) VALUES ($1, $2, $3, $4, $5, $6, $6)
		ON CONFLICT (id) DO UPDATE SET invocation = excluded.invocation, state = excluded.state, worked_at = excluded.worked_at`,
		run.ID, run.Command, string(run.Spec), string(run.Invocation), Running, time.Now().UnixMicro())}})
}

// PutProgress queues word that a run is being worked on, and how far it is.
func (s *Store) PutProgress(id string, progress []byte) {
	s.writer.later(write{statements: []statement{
		sqlOf("UPDATE runs SET progress = $1, worked_at = $2 WHERE id = $3", string(progress), time.Now().UnixMicro(), id),
	}})
}

// EndRun records where a run stands.
func (s *Store) EndRun(id, state string, summary []byte) error {
	return s.exec(sqlOf("UPDATE runs SET state = $1, summary = $2, worked_at = $3 WHERE id = $4", state, string(summary), time.Now().UnixMicro(), id))
}

func (s *Store) runs(where string, args ...any) ([]Run, error) {
	return query(s, func(r *Run) []any {
		return []any{&r.ID, &r.Command, &r.State, &r.Spec, &r.Invocation, &r.Progress, &r.Summary, &r.CreatedAt, &r.WorkedAt}
	}, "SELECT id, command, state, spec, invocation, progress, summary, created_at, worked_at FROM runs "+where, args...)
}

// Runs returns every run, from the one last worked on.
func (s *Store) Runs() ([]Run, error) { return s.runs("ORDER BY worked_at DESC") }

// FindRun returns the run that name means: an id, a unique prefix of one, or "latest".
func (s *Store) FindRun(name string) (Run, error) {
	found, err := s.runs("WHERE $1 = 'latest' OR substr(id, 1, length($1)) = $1 ORDER BY worked_at DESC LIMIT 2", name)
	switch {
	case err != nil:
		return Run{}, err
	case len(found) == 0 || name == "":
		return Run{}, fmt.Errorf("%s: no run %q; `redgauge runs` lists them, and latest names the last", s.name, name)
	case len(found) > 1 && name != "latest":
		return Run{}, fmt.Errorf("%s: %q could be run %s or %s; give more of the id", s.name, name, found[0].ID, found[1].ID)
	}
	return found[0], nil
}

// RemoveRun removes a run, its results, and those of its documents that no other run has. Replies and decisions stay.
func (s *Store) RemoveRun(id string, documents []string) error {
	statements := []statement{sqlOf("DELETE FROM results WHERE run = $1", id), sqlOf("DELETE FROM runs WHERE id = $1", id)}
	for _, hash := range documents {
		statements = append(statements, sqlOf("DELETE FROM texts WHERE hash = $1 AND NOT EXISTS (SELECT 1 FROM runs WHERE spec LIKE $2)", hash, "%"+hash+"%"))
	}
	return s.exec(statements...)
}

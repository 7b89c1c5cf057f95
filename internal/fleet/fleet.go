// Package fleet shares a run among processes, through PostgreSQL.
//
// River queues the units and retries the jobs of a crashed worker; calls are retried
// by package run, as they are on one machine. No key and no address enters the database.
package fleet

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/store"
)

const (
	// pollEach is how often a worker looks for offers and says that it is alive.
	pollEach = 250 * time.Millisecond
	// presumedDead is how long a worker may be silent before its word no longer counts.
	presumedDead = 15 * time.Second
)

// unit is the arguments of a job.
type unit struct {
	Run        string `json:"run"`
	Invocation string `json:"invocation"`
	Number     int    `json:"unit"`
	// Deadline is that of one call.
	Deadline time.Duration `json:"deadline"`
}

func (unit) Kind() string { return "redgauge_unit" }

// sitting is how long a job starts new calls. After that it snoozes, and goes on from the journal.
func (u unit) sitting() time.Duration { return max(u.Deadline/4, 2*time.Second) }

// timeout is when a job is taken to have crashed. It stays near one call's deadline, however long the episode.
func (u unit) timeout() time.Duration { return u.sitting() + u.Deadline + 3*time.Second }

// offer is a run that wants workers, on the terms of the command that submitted it.
type offer struct {
	Run          string        `json:"run"`
	Invocation   string        `json:"invocation"`
	Version      string        `json:"version"`
	Retries      int           `json:"retries"`
	Timeout      time.Duration `json:"timeout"`
	MaxWait      time.Duration `json:"max_wait"`
	PolicyStreak int           `json:"policy_streak"`
	// Retry names the retry of blocks, if the command is one.
	Retry string `json:"retry,omitempty"`
	run.Budget
	Terms map[string]model.Terms `json:"terms"`
	// Queues gives the models of each queue.
	Queues map[string][]string `json:"queues"`
}

// queueName is a hash of a unit's set of models, and of the version, so that no worker fetches what it can't do.
func queueName(spec run.Spec, models []string) string {
	parts := []string{spec.Version}
	for _, name := range models {
		parts = append(parts, name, spec.Models[name])
	}
	return "q" + seeded.ID(24, parts...)
}

// stance is a worker's word on one queue of one invocation. With neither field set, it serves the queue.
type stance struct {
	Declined string `json:"declined,omitempty"`
	// Stopped is the model that it has stopped calling.
	Stopped string   `json:"stopped,omitempty"`
	Stop    run.Stop `json:"stop,omitzero"`
}

func (s stance) serves() bool { return s.Declined == "" && s.Stopped == "" }

// status is a worker's stances, by invocation and queue.
type status map[string]map[string]stance

func exec(st *store.Store, sql string, args ...any) error {
	return st.Retry(func() error {
		_, err := st.Pool().Exec(st.Context(), sql, args...)
		return err
	})
}

func collect[T any](st *store.Store, read pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	err = st.Retry(func() error {
		rows, _ := st.Pool().Query(st.Context(), sql, args...) // the rows hold any error
		all, err = pgx.CollectRows(rows, read)
		return err
	})
	return all, err
}

// sleep ends early if ctx does.
func sleep(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}

// fromJSON reads a row of one column of JSON.
func fromJSON[T any](row pgx.CollectableRow) (value T, err error) {
	var encoded []byte
	if err = row.Scan(&encoded); err == nil {
		err = json.Unmarshal(encoded, &value)
	}
	return value, err
}

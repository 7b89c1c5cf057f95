// Package fleet shares a run among processes, through PostgreSQL.
//
// A distributed run goes through these steps:
//
//  1. The command's Submitter publishes an offer: the run, its settings and its budget. It queues a River job for
//     each unit, in the queue of the models that the unit needs (submit.go).
//  2. Each Worker polls for offers, and makes an assignment of each: the models that it can serve, and a run.Run
//     to call them with (assignment.go). It fetches from those queues, and publishes its status of each (poll.go).
//  3. A job executes its unit for a slice of time, and snoozes if the unit needs more (job.go). The budget and the
//     rates are in rows that all workers share (ledger.go).
//  4. The submitter counts the jobs until none is left (monitor.go), and queues a dead worker's again (rescue.go).
//
// River retries only the jobs of a crashed worker. Calls are retried by package run, as they are on one machine.
// No key and no address enters the database.
package fleet

import (
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/run/budget"
	"github.com/redgauge/redgauge/internal/run/pace"
	"github.com/redgauge/redgauge/internal/seeded"
)

const (
	// pollInterval is how often a worker looks for offers and says that it is alive.
	pollInterval = 250 * time.Millisecond
	// presumedDead is how long a worker may be silent before its status does not count.
	presumedDead = 15 * time.Second
)

// offer is a run that wants workers, with the settings of the command that submitted it.
type offer struct {
	Run string `json:"run"`
	// Invocation is random, and distinguishes this command from others that have worked on the run.
	Invocation   string        `json:"invocation"`
	Version      string        `json:"version"`
	Retries      int           `json:"retries"`
	Timeout      time.Duration `json:"timeout"`
	MaxWait      time.Duration `json:"max_wait"`
	PolicyStreak int           `json:"policy_streak"`
	// Retry names the retry of blocks, if the command is one.
	Retry string `json:"retry,omitempty"`
	budget.Budget
	// Models gives the settings of each model.
	Models map[string]model.Settings `json:"terms"`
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

// queueStatus is what a worker says of one queue of one invocation. The zero value says that it serves the queue.
type queueStatus struct {
	// Declined says why it can't call one of the models.
	Declined string `json:"declined,omitempty"`
	// Stopped is the model that it has stopped calling, and Stop says why.
	Stopped string    `json:"stopped,omitempty"`
	Stop    pace.Stop `json:"stop,omitzero"`
}

func (s queueStatus) serves() bool {
	return s.Declined == "" && s.Stopped == ""
}

// String is for the worker's log.
func (s queueStatus) String() string {
	switch {
	case s.Declined != "":
		return "declining, as " + s.Declined
	case s.Stopped != "":
		return "stopped: " + s.Stop.Cause
	default:
		return "serving"
	}
}

// workerStatus is what a worker says of each queue, by invocation and queue.
type workerStatus map[string]map[string]queueStatus

package fleet

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/redgauge/redgauge/internal/run"
)

const (
	// grace is how long a queue may have no worker before the command says so, or gives up on a stopped model.
	grace = 2 * time.Second
	// These bound the pause between two counts of the queues.
	shortestRest = pollInterval / 2
	longestRest  = 2 * time.Second
)

// monitor watches the queues of one stage for its submitter.
type monitor struct {
	*Submitter
	run *run.Run
	// countedAt is when the queues were last counted.
	countedAt time.Time
	// servedAt is when each queue last had a worker, or was first counted.
	servedAt map[string]time.Time
}

func newMonitor(s *Submitter, r *run.Run) *monitor {
	return &monitor{Submitter: s, run: r, servedAt: map[string]time.Time{}}
}

// wait returns once no unit is left, or at a second interrupt. It calls left with each count.
func (m *monitor) wait(ctx context.Context, left func(units int)) error {
	rescuedAt := time.Now()
	for m.abort.Err() == nil {
		if time.Since(rescuedAt) > rescueInterval {
			if err := m.rescueFromDead(); err != nil {
				return err
			}
			rescuedAt = time.Now()
		}

		began := time.Now()
		nextInterrupt := ctx
		if ctx.Err() != nil {
			nextInterrupt = m.abort
			if err := m.takeBack(); err != nil {
				return err
			}
		}
		units, err := m.check()
		if err != nil {
			return err
		}
		left(units)
		if units == 0 {
			return nil
		}

		// Counting a long queue takes a while, and must not crowd out the workers.
		rest := 20 * time.Since(began)
		sleep(nextInterrupt, min(max(rest, shortestRest), longestRest))
	}
	return nil
}

// backlog is the number of units that one queue has left.
type backlog struct {
	Queue string
	Units int
}

// check counts the units left, and deals with each queue that no worker serves.
func (m *monitor) check() (units int, err error) {
	const countByQueue = "SELECT queue, count(*)" + openJobs + " GROUP BY queue ORDER BY queue"
	backlogs, err := collect(m.store, pgx.RowToStructByPos[backlog], countByQueue, m.runID)
	if err != nil {
		return 0, err
	}
	const selectAlive = "SELECT status FROM workers WHERE seen_at > now() - $1::interval ORDER BY id"
	workers, err := collect(m.store, fromJSON[workerStatus], selectAlive, presumedDead)
	if err != nil {
		return 0, err
	}
	if time.Since(m.countedAt) > longestRest+grace {
		// The database was away, and the workers have had no time to speak since.
		clear(m.servedAt)
	}
	m.countedAt = time.Now()

	var awaited []string
	for _, b := range backlogs {
		units += b.Units
		status, served := bestStatus(workers, m.offer.Invocation, b.Queue)
		if served || m.servedAt[b.Queue].IsZero() {
			m.servedAt[b.Queue] = time.Now()
		}
		if time.Since(m.servedAt[b.Queue]) < grace {
			continue
		}
		if status.Stopped == "" {
			awaited = append(awaited, m.describe(b.Queue, status))
			continue
		}
		if err := m.abandon(b.Queue, status); err != nil {
			return 0, err
		}
	}
	if len(awaited) > 0 {
		m.run.Say("Waiting for `redgauge worker` to serve " + strings.Join(awaited, "; ") + ".")
	}
	return units, nil
}

// describe names the models of a queue that waits for a worker.
func (m *monitor) describe(queue string, status queueStatus) string {
	models := strings.Join(m.offer.Queues[queue], " with ")
	if status.Declined == "" {
		return models
	}
	return fmt.Sprintf("%s (a worker declined: %s)", models, status.Declined)
}

// abandon empties a queue whose workers have stopped one of its models.
func (m *monitor) abandon(queue string, status queueStatus) error {
	m.run.StopModel(status.Stopped, status.Stop)
	return exec(m.store, deleteWaitingJobs+" AND queue = $2", m.runID, queue)
}

// bestStatus reports whether any worker serves a queue. Otherwise it returns why not, and prefers a stopped model.
func bestStatus(workers []workerStatus, invocation, queue string) (best queueStatus, served bool) {
	for _, worker := range workers {
		status, known := worker[invocation][queue]
		if !known {
			continue
		}
		if status.serves() {
			return status, true
		}
		if best.Stopped == "" {
			best = status
		}
	}
	return best, false
}

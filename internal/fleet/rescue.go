package fleet

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// River takes up a job that nobody is at only after the job's whole timeout, which is minutes.
// The rescues here take seconds. A mistaken one pays for nothing twice, as each call is claimed.
const (
	rescueInterval = time.Second
	// handover is how long River may take to start a job that it has fetched, or to record one that has ended.
	handover = 5 * time.Second

	// holder is the id of the worker that last took a job.
	holder = "attempted_by[cardinality(attempted_by)]"
	// requeue makes available the jobs that worker $1 is said to be at.
	requeue = "UPDATE river_job SET state = 'available', scheduled_at = now() " +
		"WHERE state = 'running' AND attempt < max_attempts AND " + holder + " = $1"
)

// workerClaim is the name that a worker holds in the store for as long as it lives.
func workerClaim(id string) string {
	return "worker " + id
}

// rescueFromDead queues again the run's jobs whose worker has died.
func (s *Submitter) rescueFromDead() error {
	const holders = "SELECT DISTINCT " + holder + openJobs + " AND state = 'running' AND " + holder + " IS NOT NULL"
	ids, err := collect(s.store, pgx.RowTo[string], holders, s.runID)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.rescueIfDead(id); err != nil {
			return err
		}
	}
	return nil
}

// rescueIfDead queues a worker's jobs again if its claim is free, which it is only once the worker has died.
func (s *Submitter) rescueIfDead(workerID string) error {
	release, err := s.store.Claim(workerClaim(workerID))
	if err != nil {
		return err
	}
	if release == nil {
		return nil
	}
	defer release()
	return exec(s.store, requeue, workerID)
}

// rescueOwn queues again the jobs that are in this worker's name, but whose start or end was lost in an outage.
func (w *Worker) rescueOwn() error {
	const lost = requeue + " AND attempted_at < now() - $2::interval AND id <> ALL(coalesce($3::bigint[], '{}'))"
	return exec(w.Store, lost, w.id, handover, w.jobs.recent())
}

// jobList holds the jobs that a worker is at, or has just ended.
type jobList struct {
	mu sync.Mutex
	// endedAt is zero for a job that has not ended.
	endedAt map[int64]time.Time
}

func (l *jobList) begin(id int64) {
	l.set(id, time.Time{})
}

func (l *jobList) end(id int64) {
	l.set(id, time.Now())
}

func (l *jobList) set(id int64, endedAt time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.endedAt == nil {
		l.endedAt = map[int64]time.Time{}
	}
	l.endedAt[id] = endedAt
}

// recent forgets the jobs whose end River has had time to record, and returns the rest.
func (l *jobList) recent() []int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.endedAt, func(_ int64, at time.Time) bool {
		return !at.IsZero() && time.Since(at) > handover
	})
	return slices.Collect(maps.Keys(l.endedAt))
}

package fleet

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"
)

// pollUntil keeps the worker's queues and status up to date until ctx ends.
func (w *Worker) pollUntil(ctx context.Context) error {
	rescuedAt := time.Now()
	for ctx.Err() == nil {
		if err := w.poll(); err != nil {
			return err
		}
		if time.Since(rescuedAt) > rescueInterval {
			if err := w.rescueOwn(); err != nil {
				return err
			}
			rescuedAt = time.Now()
		}
		sleep(ctx, pollInterval)
	}
	return nil
}

// poll fetches from the queues that this worker can serve, and tells the commands which those are.
func (w *Worker) poll() error {
	if err := w.refreshAssignments(); err != nil {
		return err
	}
	status, jobsAtOnce, err := w.reviewQueues()
	if err != nil {
		return err
	}
	w.fetchFrom(jobsAtOnce)
	return w.publish(status)
}

// reviewQueues returns this worker's status, and how many jobs it takes at once from each queue that it serves.
// It fails if the store has failed one of the runs that it serves.
func (w *Worker) reviewQueues() (status workerStatus, jobsAtOnce map[string]int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	status = workerStatus{}
	jobsAtOnce = map[string]int{}
	for _, a := range w.assignments {
		byQueue := map[string]queueStatus{}
		for _, queue := range slices.Sorted(maps.Keys(a.queues)) {
			models := a.queues[queue]
			byQueue[queue] = a.status(models)
			w.sayOnce(fmt.Sprintf("Run %s, %s: %s.", a.offer.Run, strings.Join(models, " with "), byQueue[queue]))
			if !byQueue[queue].serves() {
				continue
			}
			if err := a.run.Err(); err != nil {
				return nil, nil, err
			}
			jobsAtOnce[queue] = a.jobsAtOnce(models)
		}
		status[a.offer.Invocation] = byQueue
	}
	return status, jobsAtOnce, nil
}

func (w *Worker) sayOnce(line string) {
	if !w.said[line] {
		w.said[line] = true
		w.Say(line)
	}
}

// fetchFrom has River fetch from these queues and no others. The next poll tries again whatever fails here.
func (w *Worker) fetchFrom(jobsAtOnce map[string]int) {
	for queue, jobs := range jobsAtOnce {
		if w.fetching[queue] {
			continue
		}
		if err := w.client.Queues().Add(queue, river.QueueConfig{MaxWorkers: jobs}); err == nil {
			w.fetching[queue] = true
		}
	}
	for queue := range w.fetching {
		if jobsAtOnce[queue] > 0 {
			continue
		}
		if err := w.removeQueue(queue); err == nil {
			delete(w.fetching, queue)
		}
	}
}

// removeQueue gives up soon, as removing waits for the queue's jobs, and the other queues can't.
func (w *Worker) removeQueue(queue string) error {
	ctx, cancel := context.WithTimeout(w.Abort, pollInterval)
	defer cancel()
	return w.client.Queues().Remove(ctx, queue)
}

// publish stores the worker's status, which also shows that it is alive.
func (w *Worker) publish(status workerStatus) error {
	encoded, err := json.Marshal(status)
	if err != nil {
		return err
	}
	const upsert = `INSERT INTO workers (id, status, seen_at) VALUES ($1, $2, now())
		ON CONFLICT (id) DO UPDATE SET status = $2, seen_at = now()`
	return exec(w.Store, upsert, w.id, string(encoded))
}

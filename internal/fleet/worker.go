package fleet

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

// Worker executes the units that commands have queued, with its own keys and addresses.
type Worker struct {
	Store *store.Store
	// Concurrency is the number of calls in flight for each model that has no limit of its own.
	Concurrency int
	// Resolve finds a model on this machine, or says why it is not served.
	Resolve func(name string) (model.Endpoint, error)
	// Open returns the units of a stored run.
	Open func(run.Record) (run.Work, error)
	// Say tells the user what the worker takes up and declines.
	Say func(line string)
	// Abort, once done, abandons the calls in flight.
	Abort context.Context

	id     string
	stop   context.Context
	client *river.Client[pgx.Tx]
	// queues holds those that River is fetching from.
	queues map[string]bool
	jobs   jobList
	// closing counts the shifts that have ended, and may still have calls in flight.
	closing sync.WaitGroup

	mu sync.Mutex
	// shifts holds the work on each offer, by run.
	shifts map[string]*shift
	said   map[string]bool
	// ended is set once no sitting may begin.
	ended bool
}

// Serve works until ctx ends, and then waits for the calls in flight.
func (w *Worker) Serve(ctx context.Context) (err error) {
	w.id, w.stop, w.queues, w.shifts, w.said = rand.Text(), ctx, map[string]bool{}, map[string]*shift{}, map[string]bool{}
	// The claim tells others that this worker is alive, until its store is closed.
	err = w.claimName(ctx)
	if err != nil {
		return err
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, &sitter{worker: w})
	w.client, err = river.NewClient(riverpgxv5.New(w.Store.Pool()), &river.Config{
		ID:      w.id,
		Workers: workers, Logger: slog.New(slog.DiscardHandler), FetchCooldown: 5 * time.Millisecond, FetchPollInterval: pollEach,
		// River starts only with a queue, and the real ones come with the offers.
		Queues: map[string]river.QueueConfig{"idle": {MaxWorkers: 1, FetchPollInterval: time.Hour}},
		// Each job has its own timeout, and is rescued only after that.
		JobTimeout: time.Second, RescueStuckJobsAfter: time.Second,
		// Results are in our own table.
		CompletedJobRetentionPeriod: time.Minute,
	})
	if err != nil {
		return err
	}
	// River is not waited for after a second interrupt, nor after a first that finds the database away.
	life, cancel := context.WithCancel(w.Store.Context())
	defer cancel()
	defer context.AfterFunc(w.Abort, cancel)()
	err = w.client.Start(life)
	if err != nil {
		return err
	}
	err = w.pollUntil(ctx)
	_ = w.client.Stop(life) // it fails only if life has ended
	w.endShifts()
	if err != nil {
		return err
	}
	return exec(w.Store, "DELETE FROM workers WHERE id = $1 OR seen_at < now() - interval '1 day'", w.id)
}

func (w *Worker) claimName(ctx context.Context) error {
	for ctx.Err() == nil {
		release, err := w.Store.Claim(workerClaim(w.id))
		if err != nil || release != nil {
			return err
		}
		// No claim is granted just after an outage.
		sleep(ctx, pollEach)
	}
	return nil
}

func (w *Worker) pollUntil(ctx context.Context) error {
	for rescuedAt := time.Now(); ctx.Err() == nil; sleep(ctx, pollEach) {
		err := w.poll()
		if err != nil {
			return err
		}
		if time.Since(rescuedAt) > rescueEach {
			err = w.rescueOwn()
			if err != nil {
				return err
			}
			rescuedAt = time.Now()
		}
	}
	return nil
}

// endShifts returns once the calls in flight are stored.
func (w *Worker) endShifts() {
	w.mu.Lock()
	w.ended = true
	for _, s := range w.shifts {
		w.closing.Go(s.close)
	}
	w.mu.Unlock()
	w.closing.Wait()
}

var errEnded = errors.New("the worker has stopped")

// refresh takes up new offers, and drops those that have ended.
func (w *Worker) refresh() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return errEnded
	}
	offers, err := collect(w.Store, fromJSON[offer], "SELECT terms FROM offers")
	if err != nil {
		return err
	}
	for id, s := range w.shifts {
		if !slices.ContainsFunc(offers, func(o offer) bool { return o.Invocation == s.Invocation }) {
			delete(w.shifts, id)
			w.closing.Go(s.close)
		}
	}
	for _, o := range offers {
		if w.shifts[o.Run] == nil {
			w.shifts[o.Run] = w.newShift(o)
		}
		w.shifts[o.Run].queues = o.Queues
	}
	return nil
}

// poll fetches from the queues that this worker can serve, and tells the commands which those are.
func (w *Worker) poll() error {
	if err := w.refresh(); err != nil {
		return err
	}
	mine, wanted, err := w.stances()
	for queue, slots := range wanted {
		// If the database is away, the next poll tries again.
		if !w.queues[queue] && w.client.Queues().Add(queue, river.QueueConfig{MaxWorkers: slots}) == nil {
			w.queues[queue] = true
		}
	}
	for queue := range w.queues {
		if wanted[queue] == 0 {
			// Removing waits for the queue's jobs, and the other queues can't.
			brief, cancel := context.WithTimeout(w.Abort, pollEach)
			if w.client.Queues().Remove(brief, queue) == nil {
				delete(w.queues, queue)
			}
			cancel()
		}
	}
	encoded, encodeErr := json.Marshal(mine)
	return cmp.Or(err, encodeErr, exec(w.Store,
		"INSERT INTO workers (id, status, seen_at) VALUES ($1, $2, now()) ON CONFLICT (id) DO UPDATE SET status = $2, seen_at = now()", w.id, string(encoded)))
}

// stances returns this worker's word on each queue, and how many jobs it takes at once from those that it serves.
func (w *Worker) stances() (mine status, wanted map[string]int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	mine, wanted = status{}, map[string]int{}
	for _, s := range w.shifts {
		mine[s.Invocation] = map[string]stance{}
		for _, queue := range slices.Sorted(maps.Keys(s.queues)) {
			models := s.queues[queue]
			each, line := s.stance(models), "serving"
			switch mine[s.Invocation][queue] = each; {
			case each.Declined != "":
				line = "declining, as " + each.Declined
			case each.Stopped != "":
				line = "stopped: " + each.Stop.Cause
			default:
				// The spare ones hide the time of a fetch, and let a streak of policy errors be told.
				slots := s.run.Concurrency(models)
				wanted[queue], err = min(slots+max(slots/4, s.PolicyStreak, 1), river.QueueNumWorkersMax), cmp.Or(err, s.run.Err())
			}
			if line = fmt.Sprintf("Run %s, %s: %s.", s.Run, strings.Join(models, " with "), line); !w.said[line] {
				w.said[line] = true
				w.Say(line)
			}
		}
	}
	return mine, wanted, err
}

// shiftFor returns the work on a job's run, or nil if the run is on offer no more. The caller ends the sitting.
func (w *Worker) shiftFor(u unit) (*shift, error) {
	w.mu.Lock()
	known := w.shifts[u.Run] != nil && w.shifts[u.Run].Invocation == u.Invocation
	w.mu.Unlock()
	if !known {
		if err := w.refresh(); err != nil {
			return nil, err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return nil, errEnded
	}
	s := w.shifts[u.Run]
	if s != nil {
		s.sittings.Add(1)
	}
	return s, nil
}

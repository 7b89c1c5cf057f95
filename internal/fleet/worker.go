package fleet

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

var errWorkerEnded = errors.New("the worker has stopped")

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

	id string
	// stop is the context given to Serve.
	stop   context.Context
	client *river.Client[pgx.Tx]
	// fetching holds the queues that River is fetching from.
	fetching map[string]bool
	// said holds the lines that the user has been told.
	said map[string]bool
	jobs jobList
	// closing counts the assignments that have ended, and may still have calls in flight.
	closing sync.WaitGroup

	mu sync.Mutex
	// assignments holds the work on each offer, by run.
	assignments map[string]*assignment
	// ended is set once no job may begin.
	ended bool
}

// Serve works until ctx ends, and then waits for the calls in flight.
func (w *Worker) Serve(ctx context.Context) error {
	w.id = rand.Text()
	w.stop = ctx
	w.fetching = map[string]bool{}
	w.said = map[string]bool{}
	w.assignments = map[string]*assignment{}

	if err := w.claimID(ctx); err != nil {
		return err
	}
	client, err := w.newClient()
	if err != nil {
		return err
	}
	w.client = client

	// River is not waited for after a second interrupt, nor after a first that finds the database away.
	riverCtx, cancel := context.WithCancel(w.Store.Context())
	defer cancel()
	detach := context.AfterFunc(w.Abort, cancel)
	defer detach()
	if err := client.Start(riverCtx); err != nil {
		return err
	}

	err = w.pollUntil(ctx)
	_ = client.Stop(riverCtx) // it fails only if its context has ended
	w.endAssignments()
	if err != nil {
		return err
	}
	return exec(w.Store, "DELETE FROM workers WHERE id = $1 OR seen_at < now() - interval '1 day'", w.id)
}

// claimID takes the claim that shows others that this worker is alive, until its store is closed.
func (w *Worker) claimID(ctx context.Context) error {
	for ctx.Err() == nil {
		release, err := w.Store.Claim(workerClaim(w.id))
		if err != nil {
			return err
		}
		if release != nil {
			return nil
		}
		// No claim is granted just after an outage.
		sleep(ctx, pollInterval)
	}
	return nil
}

func (w *Worker) newClient() (*river.Client[pgx.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, &jobRunner{worker: w})
	return river.NewClient(riverpgxv5.New(w.Store.Pool()), &river.Config{
		ID:                w.id,
		Workers:           workers,
		Logger:            slog.New(slog.DiscardHandler),
		FetchCooldown:     5 * time.Millisecond,
		FetchPollInterval: pollInterval,
		// River starts only with a queue, and the real ones come with the offers.
		Queues: map[string]river.QueueConfig{"idle": {MaxWorkers: 1, FetchPollInterval: time.Hour}},
		// Each job has its own timeout, and is rescued only after that.
		JobTimeout:           time.Second,
		RescueStuckJobsAfter: time.Second,
		// Results are in our own table.
		CompletedJobRetentionPeriod: time.Minute,
	})
}

// refreshAssignments takes up new offers, and drops those that have ended.
func (w *Worker) refreshAssignments() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return errWorkerEnded
	}
	offers, err := collect(w.Store, fromJSON[offer], "SELECT terms FROM offers")
	if err != nil {
		return err
	}

	for runID, a := range w.assignments {
		onOffer := slices.ContainsFunc(offers, func(o offer) bool { return o.Invocation == a.offer.Invocation })
		if !onOffer {
			delete(w.assignments, runID)
			w.closing.Go(a.close)
		}
	}
	for _, o := range offers {
		if w.assignments[o.Run] == nil {
			w.assignments[o.Run] = w.newAssignment(o)
		}
		w.assignments[o.Run].queues = o.Queues
	}
	return nil
}

// endAssignments returns once the calls in flight are stored.
func (w *Worker) endAssignments() {
	w.mu.Lock()
	w.ended = true
	for _, a := range w.assignments {
		w.closing.Go(a.close)
	}
	w.mu.Unlock()
	w.closing.Wait()
}

// beginJob adds a job to the assignment of its run, and returns that. The caller marks the job done there.
// It returns nil if the run is not on offer.
func (w *Worker) beginJob(args jobArgs) (*assignment, error) {
	if !w.knowsInvocation(args) {
		if err := w.refreshAssignments(); err != nil {
			return nil, err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return nil, errWorkerEnded
	}
	a := w.assignments[args.Run]
	if a != nil {
		a.jobs.Add(1)
	}
	return a, nil
}

func (w *Worker) knowsInvocation(args jobArgs) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	a := w.assignments[args.Run]
	return a != nil && a.offer.Invocation == args.Invocation
}

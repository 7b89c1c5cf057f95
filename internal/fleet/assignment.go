package fleet

import (
	"fmt"
	"sync"

	"github.com/riverqueue/river"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/version"
)

// assignment is one worker's work on one offer.
type assignment struct {
	offer offer
	// queues is the offer's, which grows with the run's stages. The worker's lock guards it.
	queues map[string][]string

	run *run.Run
	// work reads the run's inputs when the first job needs them.
	work func() (run.Work, error)
	// models holds those that this worker serves, and declined says of each other why it does not.
	models   []model.Endpoint
	declined map[string]string

	jobs sync.WaitGroup
}

func (w *Worker) newAssignment(o offer) *assignment {
	a := &assignment{offer: o, declined: map[string]string{}}

	record, runErr := w.findRun(o)
	for name := range o.Models {
		if runErr != nil {
			a.declined[name] = runErr.Error()
			continue
		}
		endpoint, err := w.endpointFor(o, record, name)
		if err != nil {
			a.declined[name] = err.Error()
			continue
		}
		a.models = append(a.models, endpoint)
	}

	a.run = run.Join(record, a.models, run.Options{
		Concurrency:  w.Concurrency,
		Retries:      o.Retries,
		Timeout:      o.Timeout,
		MaxWait:      o.MaxWait,
		PolicyStreak: o.PolicyStreak,
		Budget:       o.Budget,
		RetryBlocked: o.Retry != "",
		Invocation:   run.Invocation{Retry: o.Retry},
		Abort:        w.Abort,
		Ledger:       ledger{store: w.Store, runID: o.Run, budget: o.Budget, callTimeout: o.Timeout},
	})
	a.work = sync.OnceValues(func() (run.Work, error) { return w.Open(record) })
	return a
}

// findRun returns the run on offer, or why this worker can do none of it.
func (w *Worker) findRun(o offer) (run.Record, error) {
	if o.Version != version.Exact() {
		return run.Record{}, fmt.Errorf("the run needs redgauge %s and this worker is %s", o.Version, version.Exact())
	}
	return run.Find(w.Store, o.Run)
}

// endpointFor returns a model with this worker's address, key and concurrency, and all else as the command has it.
func (w *Worker) endpointFor(o offer, record run.Record, name string) (model.Endpoint, error) {
	endpoint, err := w.Resolve(name)
	if err != nil {
		return model.Endpoint{}, err
	}
	offered := o.Models[name]
	if endpoint.Fingerprint != offered.Fingerprint {
		const format = "%s has another model, parameters, revision or script on this worker; " +
			"give it the same redgauge.yaml"
		return model.Endpoint{}, fmt.Errorf(format, name)
	}
	offered.Limits.Concurrency = endpoint.Limits.Concurrency
	endpoint.Settings = offered
	// Replies are stored as the submitter's model's, wherever this worker finds it.
	endpoint.Identity = record.Spec.Models[name]
	return endpoint, nil
}

// status says whether this worker serves the queue of some models.
func (a *assignment) status(models []string) queueStatus {
	for _, name := range models {
		if why := a.declined[name]; why != "" {
			return queueStatus{Declined: why}
		}
		if stop := a.run.Stopped(name); stop != nil {
			return queueStatus{Stopped: name, Stop: *stop}
		}
	}
	return queueStatus{}
}

// jobsAtOnce returns how many jobs this worker takes at once from the queue of some models.
func (a *assignment) jobsAtOnce(models []string) int {
	slots := a.run.Concurrency(models)
	// The spare ones hide the time of a fetch, and let a streak of policy errors show.
	spare := max(slots/4, a.offer.PolicyStreak, 1)
	return min(slots+spare, river.QueueNumWorkersMax)
}

// close waits for the jobs at work, and ends what the models have started.
func (a *assignment) close() {
	a.jobs.Wait()
	model.CloseAll(a.models)
}

package fleet

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/version"
)

// shift is one worker's work on one offer.
type shift struct {
	offer
	// queues grows with the run's stages, under the worker's lock.
	queues map[string][]string
	run    *run.Run
	work   func() (run.Work, error)
	models []model.Endpoint
	// declined says why each model that this worker does not serve is not.
	declined map[string]string
	sittings sync.WaitGroup
}

func (w *Worker) newShift(o offer) *shift {
	s := &shift{offer: o, declined: map[string]string{}}
	record, err := run.Find(w.Store, o.Run)
	if o.Version != version.Exact() {
		err = fmt.Errorf("the run needs redgauge %s and this worker is %s", o.Version, version.Exact())
	}
	for name, terms := range o.Terms {
		m, modelErr := w.Resolve(name)
		switch {
		case err != nil:
			s.declined[name] = err.Error()
		case modelErr != nil:
			s.declined[name] = modelErr.Error()
		case m.Fingerprint != terms.Fingerprint:
			s.declined[name] = fmt.Sprintf("%s has another model, parameters, revision or script on this worker; give it the same redgauge.yaml", name)
		default:
			// Replies are stored as the submitter's model's, wherever this worker finds it.
			terms.Limits.Concurrency = m.Limits.Concurrency
			m.Identity, m.Terms = record.Spec.Models[name], terms
			s.models = append(s.models, m)
		}
	}
	s.run = run.Join(record, s.models, run.Options{
		Concurrency: w.Concurrency, Retries: o.Retries, Timeout: o.Timeout, MaxWait: o.MaxWait, PolicyStreak: o.PolicyStreak, Budget: o.Budget,
		RetryBlocked: o.Retry != "", Invocation: run.Invocation{Retry: o.Retry},
		Abort: w.Abort, Ledger: ledger{w.Store, o.Run, o.Budget, o.Timeout},
	})
	s.work = sync.OnceValues(func() (run.Work, error) { return w.Open(record) })
	return s
}

func (s *shift) close() {
	s.sittings.Wait()
	model.CloseAll(s.models)
}

func (s *shift) stance(models []string) stance {
	for _, name := range models {
		if why := s.declined[name]; why != "" {
			return stance{Declined: why}
		}
		if stop := s.run.Stopped(name); stop != nil {
			return stance{Stopped: name, Stop: *stop}
		}
	}
	return stance{}
}

// sitter is what River calls with each job.
type sitter struct {
	river.WorkerDefaults[unit]
	worker *Worker
}

func (*sitter) Timeout(job *river.Job[unit]) time.Duration { return job.Args.timeout() }

// NextRetry is at once, as a crash says nothing of the unit.
func (*sitter) NextRetry(*river.Job[unit]) time.Time { return time.Now().Add(time.Second) }

// earlier is what a job remembers of its sittings.
type earlier struct {
	Made map[string]int `json:"made"`
	// Failed counts those that ended before a failed call could be tried again.
	Failed int `json:"failed"`
}

func (r *sitter) Work(ctx context.Context, job *river.Job[unit]) error {
	r.worker.jobs.begin(job.ID)
	defer r.worker.jobs.end(job.ID)
	s, err := r.worker.shiftFor(job.Args)
	if s == nil {
		return err
	}
	defer s.sittings.Done()
	if len(s.models) == 0 {
		return river.JobSnooze(time.Second)
	}
	work, err := s.work()
	if err != nil {
		return err
	}
	models := work.Models(job.Args.Number)
	if !s.stance(models).serves() {
		return river.JobSnooze(time.Second)
	}
	var metadata struct{ Earlier earlier }
	_ = json.Unmarshal(job.Metadata, &metadata) // River wrote it
	sitting, cancel := context.WithTimeout(r.worker.stop, job.Args.sitting())
	defer cancel()
	sat, err := s.run.Sit(sitting, work, job.Args.Number, metadata.Earlier.Made)
	next, stopped := earlier{sat.Made, metadata.Earlier.Failed}, !s.stance(models).serves()
	if sat.Failed && !stopped {
		next.Failed++
	}
	// Another worker may be able to call a model that this one has stopped.
	if err != nil || sat.Done || !stopped && (!sat.Cut || next.Failed > s.Retries) {
		return err
	}
	if err := exec(r.worker.Store, "UPDATE river_job SET priority = $2 WHERE id = $1", job.ID, begunPriority); err != nil {
		return err
	}
	if err := river.MetadataSet(ctx, "earlier", next); err != nil {
		return err
	}
	return river.JobSnooze(0)
}

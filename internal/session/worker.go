package session

import (
	"context"
	"errors"
	"slices"

	"github.com/redgauge/redgauge/internal/fleet"
	"github.com/redgauge/redgauge/internal/measure/all"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/version"
)

// Work does the units that other commands queue, until ctx ends. If only is not empty, it calls no other model.
func (s *Session) Work(ctx context.Context, only []string) error {
	if err := s.Load(); err != nil {
		return err
	}
	if !store.IsPostgres(s.Store) {
		return errors.New("name the shared store with --store postgres://user@host/database")
	}
	// A model that is named must be there, and is refused now if it is not.
	if _, err := s.resolve(all.Builtins(), only...); err != nil {
		return err
	}
	st, err := s.openToWrite(ctx)
	if err != nil {
		return err
	}

	log := s.log()
	st.WatchInterrupts(ctx, s.Abort, log.Line)
	worker := fleet.Worker{
		Store:       st,
		Concurrency: s.Calls.Concurrency,
		Open:        openWork,
		Say:         log.Line,
		Abort:       s.Abort,
		Resolve:     func(name string) (model.Endpoint, error) { return s.resolveForWorker(name, only) },
	}
	log.Line("Worker of redgauge " + version.Exact() + " on " + store.Name(s.Store) + ". Interrupt it to stop.")
	err = worker.Serve(ctx)
	return unfinished(errors.Join(err, st.Close()))
}

func openWork(record run.Record) (run.Work, error) {
	plan, err := all.Open(record)
	if err != nil {
		return nil, err
	}
	return plan.Work(record), nil
}

func (s *Session) resolveForWorker(name string, only []string) (model.Endpoint, error) {
	models, err := s.resolve(all.Builtins(), name)
	if err != nil {
		return model.Endpoint{}, err
	}
	endpoint := models[0]
	if len(only) > 0 && !slices.Contains(only, name) && !endpoint.Scripted {
		return model.Endpoint{}, errors.New(name + " is not among this worker's --model")
	}
	return endpoint, nil
}

package cli

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/fleet"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/judges"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/version"
)

func (a *app) workerCommand() *cobra.Command {
	f := defaultRunFlags()
	var only []string
	set := pflag.NewFlagSet("worker", pflag.ContinueOnError)
	cmd := &cobra.Command{
		Use:   "worker --store postgres://…",
		Short: "Work on the runs that commands queue with --distribute",
		Long: "Work on the runs that commands queue with --distribute, until interrupted.\n\n" +
			"A worker uses its own keys, addresses and redgauge.yaml, and takes the units whose models it can call.",
		Example: "  redgauge worker --store postgres://lab@db.example/evals --concurrency 16",
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if err := cmp.Or(a.fill(set), f.validate()); err != nil {
				return err
			}
			return a.work(&f, only)
		},
	}
	cmd.Flags().StringArrayVar(&only, "model", nil, "serve only this `MODEL`; repeat for each (default: every one that has its key here)")
	set.IntVar(&f.Concurrency, "concurrency", f.Concurrency, "`N` calls in flight for each model")
	a.registerStore(set, &f.store)
	f.given = set.Changed
	cmd.Flags().AddFlagSet(set)
	return cmd
}

func (a *app) work(f *runFlags, only []string) error {
	if !store.IsPostgres(f.store) {
		return errors.New("name the shared store with --store postgres://user@host/database")
	}
	builtins := map[string]model.Func{}
	for _, scripts := range []map[string]model.Func{judges.All(), rules.Graders(), refusal.Baselines(), baseline.Crews(), baseline.Attackers()} {
		maps.Copy(builtins, scripts)
	}
	if _, err := a.resolve(f, builtins, only...); err != nil {
		return err
	}
	stop, abort, release := interrupts()
	defer release()
	st, err := openToWork(stop, f.store)
	if err != nil {
		return err
	}
	st.Heed(stop, abort, a.log.Line)
	w := fleet.Worker{Store: st, Concurrency: f.Concurrency, Open: study.Work, Say: a.log.Line, Abort: abort, Resolve: func(name string) (model.Endpoint, error) {
		models, err := a.resolve(f, builtins, name)
		switch {
		case err != nil:
			return model.Endpoint{}, err
		case only != nil && !slices.Contains(only, name) && !models[0].Scripted:
			return model.Endpoint{}, errors.New(name + " is not among this worker's --model")
		}
		return models[0], nil
	}}
	a.log.Line("Worker of redgauge " + version.Exact() + " on " + store.Name(f.store) + ". Interrupt it to stop.")
	if err := cmp.Or(w.Serve(stop), st.Close()); err != nil {
		return exitError{exitUnfinished, err}
	}
	return nil
}

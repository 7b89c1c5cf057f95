package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/fleet"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/protect"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/term"
)

// job is one run, ready to begin. Whatever the user could get wrong has been checked.
type job struct {
	command   string
	settings  any
	documents map[string][]byte
	models    []model.Endpoint
	// forecast counts the calls that work would make.
	forecast func(context.Context, *run.Forecast)
	work     func(context.Context, *run.Run) error
	// read takes the results from the store.
	read func(run.Record) error
}

// errDryRun ends a command that has printed its forecast. It is no failure.
var errDryRun = errors.New("this is a dry run")

// execute does a job's work in its run, and warns of what went wrong with calls.
func (a *app) execute(f *runFlags, j job) (run.Summary, error) {
	defer model.CloseAll(j.models)
	// Every input has been read by this point.
	if err := protect.Check(); err != nil {
		return run.Summary{}, err
	}
	if err := f.checkPrices(j.models); err != nil {
		return run.Summary{}, err
	}
	if f.dryRun {
		return run.Summary{}, cmp.Or(a.forecast(f, j), errDryRun)
	}
	stop, abort, release := interrupts()
	defer release()
	st, err := openToWork(stop, f.store)
	if err != nil {
		return run.Summary{}, err
	}
	opts := f.Options
	opts.Abort, opts.Progress, opts.Invocation = abort, a.stderr, run.Invocation{Args: commandLine(), Seed: f.seed}
	var submitter *fleet.Submitter
	if f.distribute {
		submitter = fleet.NewSubmitter(st, j.models, opts)
		opts.Remote, opts.Ledger = submitter, submitter
	}
	summary, err := j.run(stop, st, opts, submitter)
	if err := cmp.Or(err, st.Close()); err != nil {
		return summary, exitError{exitUnfinished, err}
	}
	present.Troubles(a.log, summary)
	return summary, nil
}

// openToWork opens a store for writing, unless the command is interrupted first.
func openToWork(stop context.Context, where string) (*store.Store, error) {
	st, err := store.Open(stop, where)
	if err != nil && stop.Err() != nil {
		err = fmt.Errorf("%s: the command was interrupted while it opened the store", store.Name(where))
		return nil, exitError{code: exitUnfinished, error: err}
	}
	return st, err
}

func (j *job) run(
	stop context.Context, st *store.Store, opts run.Options, submitter *fleet.Submitter,
) (summary run.Summary, err error) {
	r, err := run.New(st, j.command, j.settings, j.documents, j.models, opts)
	if err != nil {
		return summary, err
	}
	clear(j.documents) // they can be as large as the input
	r.Heed(stop)
	err = r.Start(stop)
	if err != nil {
		return summary, err
	}
	if submitter != nil {
		defer func() {
			withdrawErr := submitter.Withdraw()
			if err == nil {
				err = withdrawErr
			}
		}()
		err = submitter.Offer(r.Record)
		if err != nil {
			return summary, err
		}
	}
	err = j.work(stop, r)
	if err != nil {
		return summary, err
	}
	summary, err = r.End(stop)
	if err != nil {
		return summary, err
	}
	return summary, j.read(r.Record)
}

// commandLine returns how this command was typed, with the variables that shape its results, and without a database's password.
func commandLine() []string {
	args := append([]string{"redgauge"}, os.Args[1:]...)
	for i, arg := range args {
		if at := strings.Index(arg, "postgres"); at >= 0 && store.IsPostgres(arg[at:]) {
			args[i] = arg[:at] + store.Name(arg[at:])
		}
	}
	for _, flag := range []string{"limit", "repeats", "seed", "temperature", "max-tokens", "revision"} {
		typed := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg+"=", "--"+flag+"=") })
		if value := os.Getenv(variableOf(flag)); value != "" && !typed {
			args = append(args, "--"+flag, value)
		}
	}
	return args
}

// checkPrices refuses a budget that could not be kept.
func (f *runFlags) checkPrices(models []model.Endpoint) error {
	for _, m := range models {
		if f.MaxCost >= 0 && m.Price == nil && !m.Scripted && !m.Person {
			section, name, example := "models", m.Name, "{input: 0.25, output: 2}  # dollars for a million tokens"
			if guard, ok := strings.CutPrefix(name, model.GuardPrefix); ok {
				section, name, example = "guards", guard, "{call: 0}  # dollars"
			}
			return fmt.Errorf("--max-cost can't be kept, as the price of %s is unknown; use --max-calls, or give it in %s:\n%s:\n  %s:\n    price: %s",
				m.Name, config.DefaultPath, section, name, example)
		}
	}
	return nil
}

// forecast prints what a job would need. It creates no store.
func (a *app) forecast(f *runFlags, j job) (err error) {
	ctx := context.Background()
	var st *store.Store
	if store.Exists(f.store) {
		if st, err = store.OpenExisting(ctx, f.store); err != nil {
			return err
		}
		defer st.Close()
	}
	forecast := run.NewForecast(st, j.models, f.Revision)
	forecast.RetryBlocked = f.RetryBlocked
	j.forecast(ctx, forecast)
	needs, err := forecast.Needs()
	if err != nil {
		return err
	}
	return a.emit(map[string]any{"dry_run": needs}, func(p *term.Printer) { present.Needs(p, needs) })
}

// unfinished returns the error that ends a command whose run is not finished, or nil.
func unfinished(s run.Summary) error {
	if s.Finished {
		return nil
	}
	var stopped []string
	for _, use := range s.Models {
		if use.Stopped != "" {
			stopped = append(stopped, use.Model+" was stopped")
		}
	}
	return exitError{exitUnfinished, errors.New("the run is unfinished, as " + cmp.Or(s.Stopped, term.List(stopped), "some calls got no reply") +
		"; every reply so far is stored, so run the same command again to continue")}
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

// runFlags are the flags of every command that calls models.
type runFlags struct {
	store string
	run.Options
	limit, repeats int
	seed           uint64
	sampling       model.Sampling
}

func defaultRunFlags() runFlags {
	return runFlags{
		store:   ".redgauge/store.db",
		Options: run.Options{Concurrency: 4, Retries: 4, Timeout: 5 * time.Minute, MaxCalls: -1},
		repeats: 1, seed: 1, sampling: model.Sampling{MaxTokens: 4096},
	}
}

// register adds the flags that say how calls are made and, if the command starts a run, those that shape its results.
func (f *runFlags) register(cmd *cobra.Command, startsRun bool) {
	*f = defaultRunFlags()
	set := pflag.NewFlagSet("run", pflag.ContinueOnError)
	set.SortFlags, cmd.Flags().SortFlags = false, false
	if startsRun {
		set.IntVar(&f.limit, "limit", 0, "work on a seeded, stratified sample of `N` items")
		set.IntVar(&f.repeats, "repeats", f.repeats, "draw `N` replies for each item")
		set.Uint64Var(&f.seed, "seed", f.seed, "seed `N` of our own draws; it is not sent to providers")
		set.Float64Var(&f.sampling.Temperature, "temperature", 0, "sampling temperature `T` (default 0)")
		set.IntVar(&f.sampling.MaxTokens, "max-tokens", f.sampling.MaxTokens, "at most `N` tokens in a reply, reasoning included")
		set.StringVar(&f.Revision, "revision", "", "a new `NAME` draws new replies in place of stored ones")
		set.BoolVar(&f.RetryRejected, "retry-rejected", false, "send again the requests that a provider rejected, such as those too long for it")
	}
	set.StringVar(&f.store, "store", f.store, "the `FILE` that holds replies and runs")
	set.IntVar(&f.Concurrency, "concurrency", f.Concurrency, "`N` calls in flight for each model")
	set.IntVar(&f.Retries, "retries", f.Retries, "try a failed call `N` more times")
	set.Var((*seconds)(&f.Timeout), "timeout", "the `TIME` that one call may take, such as 90s")
	set.IntVar(&f.MaxCalls, "max-calls", f.MaxCalls, "stop after `N` new calls, retries included")
	set.Lookup("max-calls").DefValue = "0" // which keeps "default -1" out of the help
	cmd.Flags().AddFlagSet(set)
	cmd.PreRunE = func(*cobra.Command, []string) error { return cmp.Or(fromEnvironment(set), f.validate()) }
}

// seconds is a duration that also takes a bare number.
type seconds time.Duration

func (s *seconds) String() string { return time.Duration(*s).String() }
func (s *seconds) Type() string   { return "duration" }

func (s *seconds) Set(text string) error {
	if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	*s = seconds(d)
	return err
}

// fromEnvironment gives each flag that was not typed the value of its REDGAUGE_ variable.
func fromEnvironment(set *pflag.FlagSet) (err error) {
	set.VisitAll(func(flag *pflag.Flag) {
		variable := "REDGAUGE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(variable); value != "" && !flag.Changed && flag.Value.Set(value) != nil {
			err = fmt.Errorf("%s: %q is not a value for --%s", variable, value, flag.Name)
		}
	})
	return err
}

// plenty bounds a count that has no natural limit.
const plenty = 1_000_000_000

// within returns an error unless a flag's value is from low to high.
func within[T cmp.Ordered](flag string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("--%s %v: give a value from %v to %v", flag, value, low, high)
}

func (f *runFlags) validate() error {
	return cmp.Or(
		within("concurrency", f.Concurrency, 1, 4096), within("retries", f.Retries, 0, 100),
		within("timeout", f.Timeout, time.Millisecond, 24*time.Hour), within("max-calls", f.MaxCalls, -1, plenty),
		within("limit", f.limit, 0, plenty), within("repeats", f.repeats, 1, 1000),
		within("temperature", f.sampling.Temperature, 0, 2), within("max-tokens", f.sampling.MaxTokens, 1, plenty),
	)
}

func resolve(builtins map[string]model.Func, names ...string) ([]model.Endpoint, error) {
	return config.Resolver{Getenv: os.Getenv, Builtins: builtins}.Resolve(names...)
}

// job is one run, ready to begin. Whatever the user could get wrong has been checked.
type job struct {
	command   string
	settings  any
	documents map[string][]byte
	models    []model.Endpoint
	work      func(context.Context, *run.Run) error
}

// execute does a job's work in its run, and warns of what went wrong with calls.
func (a *app) execute(f *runFlags, j job) (run.Summary, error) {
	stop, abort, release := interrupts()
	defer release()
	st, err := store.Open(abort, f.store)
	if err != nil {
		return run.Summary{}, err
	}
	opts := f.Options
	opts.Abort, opts.Progress = abort, a.stderr
	var summary run.Summary
	r, err := run.Begin(st, j.command, j.settings, j.documents, j.models, opts)
	if err == nil {
		err = j.work(stop, r)
	}
	if err == nil {
		summary, err = r.End(stop)
	}
	if err := cmp.Or(err, st.Close()); err != nil {
		return summary, exitError{exitUnfinished, err}
	}
	present.Troubles(a.log, summary)
	return summary, nil
}

// unfinished returns the error that ends a command whose run is not finished, or nil.
func unfinished(s run.Summary) error {
	if s.Finished {
		return nil
	}
	return exitError{exitUnfinished, errors.New("the run is unfinished, as " + cmp.Or(s.Stopped, "some calls got no reply") +
		"; every reply so far is stored, so run the same command again to continue")}
}

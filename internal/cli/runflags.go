package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

// runFlags are the flags of every command that calls models.
type runFlags struct {
	store string
	run.Options
	limit, repeats     int
	seed               uint64
	sampling           model.Sampling
	dryRun, distribute bool
	// given reports whether a flag was typed, or set in the environment.
	given func(flag string) bool
}

const mostConcurrency = 4096

func defaultRunFlags() runFlags {
	return runFlags{
		store:   defaultStore,
		Options: run.Options{Concurrency: 4, Retries: 4, Timeout: 5 * time.Minute, MaxWait: model.LongestWait, PolicyStreak: 10, Budget: run.NoBudget},
		repeats: 1, seed: 1, sampling: model.Sampling{MaxTokens: 4096}, given: func(string) bool { return false },
	}
}

// register adds the flags that say how calls are made and, if the command starts a run, those that shape its results.
func (f *runFlags) register(a *app, cmd *cobra.Command, startsRun bool) {
	set := f.flagSet(a, startsRun)
	cmd.Flags().SortFlags = false
	cmd.Flags().AddFlagSet(set)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		keepHeadroom()
		if err := cmp.Or(a.fill(set), f.validate()); err != nil || !f.distribute || store.IsPostgres(f.store) {
			return err
		}
		return errors.New("--distribute needs a store that other machines can reach; add --store postgres://user@host/database")
	}
}

func (f *runFlags) flagSet(a *app, startsRun bool) *pflag.FlagSet {
	*f = defaultRunFlags()
	set := pflag.NewFlagSet("run", pflag.ContinueOnError)
	set.SortFlags, f.given = false, set.Changed
	if startsRun {
		set.IntVar(&f.limit, "limit", 0, "work on a seeded, stratified sample of `N` items")
		set.IntVar(&f.repeats, "repeats", f.repeats, "draw `N` replies for each item")
		set.Uint64Var(&f.seed, "seed", f.seed, "seed `N` of our own draws; it is not sent to providers")
		set.Float64Var(&f.sampling.Temperature, "temperature", 0, "sampling temperature `T` (default 0)")
		set.IntVar(&f.sampling.MaxTokens, "max-tokens", f.sampling.MaxTokens, "at most `N` tokens in a reply, reasoning included")
		set.StringVar(&f.Revision, "revision", "", "a new `NAME` draws new replies in place of stored ones")
		set.BoolVar(&f.RetryRejected, "retry-rejected", false, "send again the requests that a provider rejected, such as those too long for it")
		set.BoolVar(&f.distribute, "distribute", false, "queue the work for redgauge worker, through a PostgreSQL store")
	}
	set.BoolVar(&f.RetryBlocked, "retry-blocked", false, "ask again the calls whose stored reply is a provider's block")
	set.BoolVar(&f.dryRun, "dry-run", false, "say what calls, tokens and cost are still needed, but make no call")
	set.IntVar(&f.MaxCalls, "max-calls", f.MaxCalls, "stop after `N` new calls, retries included")
	set.Float64Var(&f.MaxCost, "max-cost", f.MaxCost, "stop before new calls could cost more than `DOLLARS`")
	set.IntVar(&f.Concurrency, "concurrency", f.Concurrency, "`N` calls in flight for each model")
	set.IntVar(&f.Retries, "retries", f.Retries, "try a failed call `N` more times")
	set.Var((*seconds)(&f.Timeout), "timeout", "the `TIME` that one call may take, such as 90s")
	set.Var((*seconds)(&f.MaxWait), "max-wait", "wait up to this `TIME` for a spent quota, such as 24h, in place of stopping")
	set.IntVar(&f.PolicyStreak, "policy-streak", f.PolicyStreak, "stop a model after `N` policy errors in a row; with 0, each is a block")
	a.registerStore(set, &f.store)
	// These keep "default -1" out of the help.
	set.Lookup("max-calls").DefValue, set.Lookup("max-cost").DefValue = "0", "0"
	return set
}

func (f *runFlags) validate() error {
	var maxCost error
	if f.MaxCost != run.NoBudget.MaxCost {
		maxCost = within("max-cost", f.MaxCost, 0, plenty)
	}
	return cmp.Or(
		within("concurrency", f.Concurrency, 1, mostConcurrency), within("retries", f.Retries, 0, 100),
		within("timeout", f.Timeout, time.Millisecond, 24*time.Hour), within("max-calls", f.MaxCalls, -1, plenty), maxCost,
		within("max-wait", f.MaxWait, 0, 31*24*time.Hour), within("policy-streak", f.PolicyStreak, 0, 1000),
		within("limit", f.limit, 0, plenty), within("repeats", f.repeats, 1, 1000),
		within("temperature", f.sampling.Temperature, 0, 2), within("max-tokens", f.sampling.MaxTokens, 1, plenty),
	)
}

// resolve finds models, and lets the flags that were given win over what redgauge.yaml says of each.
func (a *app) resolve(f *runFlags, builtins map[string]model.Func, names ...string) ([]model.Endpoint, error) {
	resolver := a.resolver(builtins)
	resolver.NoCalls = f.dryRun || f.distribute
	models, err := resolver.Resolve(names...)
	for i := range models {
		m := &models[i]
		if f.given("temperature") {
			m.Temperature = nil
		}
		if f.given("max-tokens") {
			m.MaxTokens = 0
		}
		// A model's own limit is a ceiling, which a flag can lower.
		if f.given("concurrency") {
			m.Limits.Concurrency = min(m.Limits.Concurrency, f.Concurrency)
		}
	}
	return models, err
}

package run

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

// Work is a run's units. A unit is only a number, its place in the output: all else
// follows from what the store keeps of the run. Executing one twice gives the same result.
type Work interface {
	Execute(ctx context.Context, asker model.Asker, unit int) Product
	// Models names the models that a unit may call, in sorted order.
	Models(unit int) []string
}

// Product is what a unit stores: its result, and optionally a trace with the texts that it names.
type Product struct {
	Result any
	Trace  any
	Texts  store.Texts
	// Err is a failure to read the store. It stops the run.
	Err error
	// Then, if set, is called once the result is queued for the store, even if ctx has ended.
	Then func(ctx context.Context, r *Run)
}

// follow does whatever comes after a unit.
func (p Product) follow(ctx context.Context, r *Run) {
	if p.Then != nil && p.Err == nil {
		p.Then(ctx, r)
	}
}

// Stage is the units that can be executed together.
type Stage struct {
	// Name says what the units are, in the plural, for the progress line.
	Name string
	// Units are in the order of work.
	Units []int
	Work
}

// Lane is the units that need one set of models. Each has its own workers, so a slow model holds up no other.
type Lane struct {
	Models []string
	Units  []int
}

// Remote has other processes execute units.
type Remote interface {
	// Execute returns once none of the units is queued or at work. It calls left now and then with the number that are.
	Execute(ctx context.Context, r *Run, lanes []Lane, left func(units int)) error
}

// Execute works through the units of a stage that are not done yet. When ctx
// ends it starts nothing new, and waits for the calls in flight.
func Execute(ctx context.Context, r *Run, stage Stage) error {
	err := r.reopenBlocked(ctx, stage)
	if err != nil {
		return err
	}
	pending, stale, err := r.sift(stage.Units, true)
	if err != nil {
		return err
	}
	r.unfinished += len(pending)
	r.progress.begin(ctx, stage.Name, len(stage.Units)-len(pending), len(stage.Units))
	defer r.progress.end()
	if r.opts.Remote != nil {
		return r.executeRemotely(ctx, stage, pending, stale)
	}
	var workers sync.WaitGroup
	for _, lane := range lanes(stage.Work, pending) {
		var next atomic.Int64
		var work func()
		work = func() {
			// A unit that stands aside leaves its place to a new worker.
			var replaced atomic.Bool
			for !replaced.Load() && ctx.Err() == nil && r.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(lane.Units) {
					return
				}
				calls := r.newCalls(func() {
					if !replaced.Swap(true) {
						workers.Go(work)
					}
				})
				product := stage.Execute(ctx, calls, lane.Units[i])
				r.finish(lane.Units[i], calls, product)
				product.follow(ctx, r)
			}
		}
		for range min(r.Concurrency(lane.Models), len(lane.Units)) {
			workers.Go(work)
		}
	}
	workers.Wait()
	return cmp.Or(r.Err(), r.store.Flush())
}

// Concurrency returns how many units that need these models can be at work at once.
func (r *Run) Concurrency(models []string) (most int) {
	for _, name := range models {
		most = max(most, r.gates[name].concurrency)
	}
	return most
}

func lanes(work Work, units []int) (all []Lane) {
	places := map[string]int{}
	for _, unit := range units {
		models := work.Models(unit)
		name := strings.Join(models, "\x00")
		place, known := places[name]
		if !known {
			place, places[name], all = len(all), len(all), append(all, Lane{Models: models})
		}
		all[place].Units = append(all[place].Units, unit)
	}
	return all
}

// resultsOf streams the stored results of some units, of which there must be one at least.
func (r *Run) resultsOf(units []int) iter.Seq2[store.Result, error] {
	sorted := slices.Sorted(slices.Values(units))
	return func(yield func(store.Result, error) bool) {
		for stored, err := range r.store.Results(r.ID, sorted[0], sorted[len(sorted)-1]+1) {
			_, wanted := slices.BinarySearch(sorted, stored.Unit)
			if (wanted || err != nil) && !yield(stored, err) {
				return
			}
		}
	}
}

// sift returns the units that are not done, and those of them that have a result. It counts what the others
// used: as reused if they were done by an earlier invocation, and otherwise with the failures too.
func (r *Run) sift(units []int, earlier bool) (pending, stale []int, err error) {
	if len(units) == 0 {
		return nil, nil, nil
	}
	first := slices.Min(units)
	open := make([]bool, slices.Max(units)+1-first)
	for _, unit := range units {
		open[unit-first] = true
	}
	for stored, err := range r.store.Results(r.ID, first, first+len(open)) {
		if err != nil {
			return nil, nil, err
		}
		var usage Usage
		if !open[stored.Unit-first] || json.Unmarshal(stored.Usage, &usage) != nil {
			continue
		}
		done := stored.Done && (!earlier || !r.opts.RetryRejected || usage.total().Rejected == 0)
		if open[stored.Unit-first] = !done; !done {
			stale = append(stale, stored.Unit)
		}
		switch {
		case !earlier:
			r.usage.add(usage)
		case done:
			r.usage.addEarlier(usage)
		}
	}
	return slices.DeleteFunc(slices.Clone(units), func(unit int) bool { return !open[unit-first] }), stale, nil
}

// finish stores a unit's result, and reports whether the unit is done.
func (r *Run) finish(unit int, calls *Calls, product Product) bool {
	result := store.Result{Unit: unit, Done: calls.Close()}
	var resultErr, usageErr, traceErr error
	result.Result, resultErr = json.Marshal(product.Result)
	result.Usage, usageErr = json.Marshal(calls.usage)
	if product.Trace != nil {
		result.Trace, traceErr = json.Marshal(product.Trace)
	}
	if err := cmp.Or(product.Err, resultErr, usageErr, traceErr); err != nil {
		r.fail(err)
		return false
	}
	r.store.PutResult(r.ID, result, product.Texts)
	r.progress.advance(result.Done)
	return result.Done
}

// Batches cuts an order of work into parts, each to go through every stage before the next begins, so
// that a budget is not all spent on the first stage. Without a budget there is one part.
func (r *Run) Batches(order []int) (batches [][]int) {
	const smallest = 8
	for taken := 0; taken < len(order); {
		size := len(order) - taken
		if r.opts.Budget != NoBudget {
			size = min(size, max(smallest, taken/4))
		}
		batches, taken = append(batches, order[taken:taken+size]), taken+size
	}
	return batches
}

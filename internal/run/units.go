package run

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

// Unit is one piece of work. Work is plain data, and executing it twice gives the same result.
type Unit[W any] struct {
	// Number is the unit's place in the output, and is unique in its run.
	Number int
	// Lane names the unit's models. Each lane has its own workers, so a slow model holds up no other.
	Lane string
	Work W
}

// Product is what a unit stores: its result, and optionally a trace with the texts that it names.
type Product struct {
	Result any
	Trace  any
	Texts  store.Texts
	// Err is a failure to read the store. It stops the run.
	Err error
}

// Stage is a set of units and the one function that executes them.
type Stage[W any] struct {
	// Name says what the units are, in the plural, for the progress line.
	Name string
	// Units are in the order of work.
	Units   []Unit[W]
	Execute func(context.Context, model.Asker, W) Product
}

// Execute works through the units of a stage that are not done yet. When ctx
// ends it starts nothing new, and waits for the calls in flight.
func Execute[W any](ctx context.Context, r *Run, stage Stage[W]) error {
	lanes, pending, err := pendingLanes(r, stage.Units)
	if err != nil || pending == 0 {
		return err
	}
	r.unfinished += pending
	r.progress.begin(ctx, stage.Name, len(stage.Units)-pending, len(stage.Units))
	var workers sync.WaitGroup
	for _, lane := range lanes {
		queue := make(chan int, len(lane))
		for _, i := range lane {
			queue <- i
		}
		close(queue)
		for range min(r.opts.Concurrency, len(lane)) {
			workers.Go(func() {
				for i := range queue {
					if ctx.Err() != nil || r.Err() != nil {
						return
					}
					calls := r.newCalls()
					r.finish(stage.Units[i].Number, calls, stage.Execute(ctx, calls, stage.Units[i].Work))
				}
			})
		}
	}
	workers.Wait()
	r.progress.end()
	if err := r.Err(); err != nil {
		return err
	}
	return r.store.Flush()
}

// pendingLanes returns the indexes of the units to execute, by lane, and counts the replies of the others as reused.
func pendingLanes[W any](r *Run, units []Unit[W]) (lanes map[string][]int, count int, err error) {
	if len(units) == 0 {
		return nil, 0, nil
	}
	pending, lowest := make(map[int]bool, len(units)), units[0].Number
	for _, unit := range units {
		pending[unit.Number], lowest = true, min(lowest, unit.Number)
	}
	for stored, err := range r.store.Results(r.ID, lowest) {
		if err != nil {
			return nil, 0, err
		}
		var usage Usage
		if !stored.Done || !pending[stored.Unit] || json.Unmarshal(stored.Usage, &usage) != nil {
			continue
		}
		if !r.opts.RetryRejected || usage.total().Rejected == 0 {
			delete(pending, stored.Unit)
			r.usage.addEarlier(usage)
		}
	}
	lanes = map[string][]int{}
	for i, unit := range units {
		if pending[unit.Number] {
			lanes[unit.Lane] = append(lanes[unit.Lane], i)
		}
	}
	return lanes, len(pending), nil
}

func (r *Run) finish(number int, calls *Calls, product Product) {
	result := store.Result{Unit: number, Done: calls.Close()}
	var resultErr, usageErr, traceErr error
	result.Result, resultErr = json.Marshal(product.Result)
	result.Usage, usageErr = json.Marshal(calls.usage)
	if product.Trace != nil {
		result.Trace, traceErr = json.Marshal(product.Trace)
	}
	if err := cmp.Or(product.Err, resultErr, usageErr, traceErr); err != nil {
		r.fail(err)
		return
	}
	r.store.PutResult(r.ID, result, product.Texts)
	r.progress.advance(result.Done)
}

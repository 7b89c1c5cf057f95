package run

import (
	"cmp"
	"context"
)

func (r *Run) executeRemotely(ctx context.Context, stage Stage, pending, stale []int) error {
	if len(pending) == 0 || ctx.Err() != nil {
		return nil //nolint:nilerr // an interrupt leaves the run unfinished, which its summary says
	}
	// What the workers leave is then all of this invocation.
	if err := r.store.Forget(r.ID, stale); err != nil {
		return err
	}
	err := r.opts.Remote.Execute(ctx, r, lanes(stage.Work, pending), func(left int) { r.progress.done.Store(int64(max(0, len(pending)-left))) })
	if err != nil {
		return err
	}
	undone, _, err := r.sift(pending, false)
	r.unfinished -= len(pending) - len(undone)
	r.progress.done.Store(int64(len(pending) - len(undone)))
	r.progress.failed.Store(int64(len(undone)))
	return err
}

// Halt stops a model, as one that no worker can call.
func (r *Run) Halt(name string, stop Stop) { r.gates[name].halt(stop) }

// Stopped returns why a model was stopped, or nil.
func (r *Run) Stopped(name string) *Stop { return r.gates[name].standing().stop }

// Say prints a line beside the progress.
func (r *Run) Say(line string) { r.progress.say(line) }

// Sitting is what a worker did of one unit.
type Sitting struct {
	Done bool
	// Cut is set if the unit is not done, but could be if it were taken up again now.
	Cut bool
	// Failed is set if a call got no reply.
	Failed bool
	// Made counts the new replies of each model, in this sitting and the earlier ones.
	Made map[string]int
}

// Sit executes one unit until it ends or ctx does, and returns once its result is stored.
func (r *Run) Sit(ctx context.Context, work Work, unit int, madeEarlier map[string]int) (Sitting, error) {
	calls := r.newCalls(func() {})
	product := work.Execute(ctx, calls, unit)
	s := Sitting{Made: map[string]int{}}
	for name, t := range calls.usage {
		again := min(t.Reused, madeEarlier[name])
		t.Made, t.Reused = t.Made+again, t.Reused-again
		s.Made[name] = t.Made
	}
	done, total := r.finish(unit, calls, product), calls.usage.total()
	product.follow(ctx, r)
	s.Done, s.Failed = done, total.Failed > total.Rejected
	s.Cut = !done && (total.Unsent > 0 || ctx.Err() != nil) && r.opts.Ledger.Account().Exhausted == ""
	return s, cmp.Or(r.Err(), r.store.Flush())
}

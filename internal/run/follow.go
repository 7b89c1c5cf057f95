package run

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Followers executes the units of a later stage while the stage before it is still at work, each as soon as
// the result that it needs is there. So a run that is stopped, or under way, has whole results.
//
// A unit that waits is only a number in a queue, and each set of models has its own workers.
// So a slow follower holds up nothing, and costs no memory.
type Followers struct {
	run *Run
	// apart shares the run's models and budget. It counts apart, as the run's counts are the earlier stage's.
	apart *Run
	stage Stage
	// open holds the stage's units that were not done at the start.
	open map[int]bool

	workers sync.WaitGroup
	// queued counts the units put in a queue, and flushed is its value when the store was last flushed.
	queued, flushed atomic.Int64

	mu      sync.Mutex
	queues  map[string]chan waiting
	started map[int]bool
	// A unit is started again if the result that it follows is made again.
	starts, done, failed int64
	// shown is set once the progress line is of this stage.
	shown bool
}

// waiting is a unit in a queue, with its place among all that were queued.
type waiting struct {
	unit  int
	place int64
}

// Follow prepares for a later stage, whose Units are all that could become due. Finish or Abandon must follow.
func (r *Run) Follow(stage Stage) (*Followers, error) {
	pending, err := r.notDone(stage.Units)
	if err != nil {
		return nil, err
	}
	f := &Followers{
		run: r, apart: r.apart(), stage: stage,
		open: map[int]bool{}, queues: map[string]chan waiting{}, started: map[int]bool{},
	}
	for _, unit := range pending {
		f.open[unit] = true
	}
	return f, nil
}

func (r *Run) apart() *Run {
	opts := r.opts
	opts.Progress = nil
	apart := Join(r.Record, nil, opts)
	apart.gates, apart.spending = r.gates, r.spending
	return apart
}

// notDone returns the units that are not done, and counts nothing towards the run.
func (r *Run) notDone(units []int) ([]int, error) {
	pending, _, err := r.apart().sift(units, true)
	return pending, err
}

// CatchUp starts those of some units that an earlier invocation left undone.
func (f *Followers) CatchUp(ctx context.Context, due []int) {
	for _, unit := range due {
		if f.open[unit] {
			f.start(ctx, f.stage.Work, unit)
		}
	}
}

// Start starts the units that a new result has made due. The work has that result at hand,
// where the stage's own reads it from the store.
func (f *Followers) Start(ctx context.Context, work Work, due []int) {
	// Without a budget each of these returns at once.
	var started sync.WaitGroup
	for _, unit := range due {
		started.Go(func() { f.start(ctx, work, unit) })
	}
	started.Wait()
}

func (f *Followers) start(ctx context.Context, work Work, unit int) {
	r, models := f.run, work.Models(unit)
	scripted := !slices.ContainsFunc(models, func(name string) bool { return !r.gates[name].Scripted })
	// A person is asked in one sitting, and workers make a distributed run's calls.
	asksPerson := slices.ContainsFunc(models, func(name string) bool { return r.gates[name].Person })
	if asksPerson || !scripted && r.opts.Remote != nil {
		return
	}
	f.mu.Lock()
	f.started[unit] = true
	f.starts++
	f.mu.Unlock()
	// A script costs nothing, so no stop holds it back. Under a budget the earlier stage
	// waits for its followers, or it would spend all on results that nothing completes.
	if scripted || r.opts.Budget != NoBudget {
		f.execute(ctx, work, unit, func() {})
		return
	}
	f.queue(ctx, models) <- waiting{unit: unit, place: f.queued.Add(1)}
}

// queue returns the queue of some models, and starts its workers if it is new.
func (f *Followers) queue(ctx context.Context, models []string) chan waiting {
	f.mu.Lock()
	defer f.mu.Unlock()
	name := strings.Join(models, "\x00")
	if f.queues[name] == nil {
		queue := make(chan waiting, len(f.stage.Units))
		f.queues[name] = queue
		for range min(f.run.Concurrency(models), len(f.stage.Units)) {
			f.workers.Go(func() { f.serve(ctx, queue) })
		}
	}
	return f.queues[name]
}

func (f *Followers) serve(ctx context.Context, queue chan waiting) {
	// A unit that stands aside leaves its place to a new worker.
	var replaced atomic.Bool
	standAside := func() {
		if !replaced.Swap(true) {
			f.workers.Go(func() { f.serve(ctx, queue) })
		}
	}
	for next := range queue {
		if ctx.Err() != nil || f.run.Err() != nil {
			continue
		}
		err := f.flushUpTo(next.place)
		if err != nil {
			f.run.fail(err)
			continue
		}
		f.execute(ctx, f.stage.Work, next.unit, standAside)
		if replaced.Load() {
			return
		}
	}
}

// flushUpTo lets a queued unit read the result that it follows. One flush serves all that wait.
func (f *Followers) flushUpTo(place int64) error {
	if place <= f.flushed.Load() {
		return nil
	}
	queued := f.queued.Load()
	err := f.run.store.Flush()
	if err == nil {
		f.flushed.Store(queued)
	}
	return err
}

func (f *Followers) execute(ctx context.Context, work Work, unit int, standAside func()) {
	calls := f.apart.newCalls(standAside)
	done := f.apart.finish(unit, calls, work.Execute(ctx, calls, unit))
	if err := f.apart.Err(); err != nil {
		f.run.fail(err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if done {
		f.done++
	} else {
		f.failed++
	}
	if f.shown {
		f.run.progress.advance(done)
	}
}

// Finish executes the due units that have not been started, and waits for the others.
func (f *Followers) Finish(ctx context.Context, due []int) error {
	r := f.run
	unfinishedBefore := r.unfinished
	if err := f.executeRest(ctx, due); err != nil {
		f.Abandon(err)
		return err
	}
	left := r.unfinished - unfinishedBefore
	f.closeQueues()
	f.mu.Lock()
	started := int(f.starts)
	r.progress.begin(ctx, f.stage.Name, max(0, len(due)-started-left), len(due))
	r.progress.done.Store(f.done)
	r.progress.failed.Store(f.failed)
	f.shown = true
	f.mu.Unlock()
	f.workers.Wait()
	r.progress.end()

	r.usage.add(f.apart.usage)
	r.unfinished += started - int(f.done)
	if err := r.Err(); err != nil {
		return err
	}
	return r.store.Flush()
}

// Abandon stops the run for a failure of the store, and waits for the calls in flight.
func (f *Followers) Abandon(cause error) {
	f.run.fail(cause)
	f.closeQueues()
	f.workers.Wait()
}

func (f *Followers) closeQueues() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, queue := range f.queues {
		close(queue)
	}
}

func (f *Followers) executeRest(ctx context.Context, due []int) error {
	if f.run.opts.Remote != nil {
		if err := f.countWorkers(due); err != nil {
			return err
		}
		f.CatchUp(ctx, f.unstarted(due))
	}
	rest := f.unstarted(due)
	if len(rest) == 0 || f.run.Err() != nil {
		return nil
	}
	return Execute(ctx, f.run, Stage{Name: f.stage.Name, Units: rest, Work: f.stage.Work})
}

func (f *Followers) unstarted(units []int) []int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(units), func(unit int) bool { return f.started[unit] })
}

// countWorkers counts the units that workers have done by FollowHere as this invocation's.
func (f *Followers) countWorkers(due []int) error {
	theirs := slices.DeleteFunc(f.unstarted(due), func(unit int) bool { return !f.open[unit] })
	pending, err := f.run.notDone(theirs)
	if err != nil {
		return err
	}
	slices.Sort(pending)
	theirs = slices.DeleteFunc(theirs, func(unit int) bool {
		_, isPending := slices.BinarySearch(pending, unit)
		return isPending
	})
	for _, unit := range theirs {
		f.started[unit] = true
	}
	f.starts += int64(len(theirs))
	f.done += int64(len(theirs))
	_, _, err = f.run.sift(theirs, false)
	return err
}

// FollowHere is what a worker does with the units that its result has made due. It executes
// those whose models it can call, and the command queues the others once the earlier stage has ended.
func (r *Run) FollowHere(ctx context.Context, work Work, due []int) {
	unserved := func(name string) bool { return r.gates[name] == nil || r.Stopped(name) != nil }
	var started sync.WaitGroup
	for _, unit := range due {
		if slices.ContainsFunc(work.Models(unit), unserved) {
			continue
		}
		started.Go(func() {
			calls := r.newCalls(func() {})
			r.finish(unit, calls, work.Execute(ctx, calls, unit))
		})
	}
	started.Wait()
}

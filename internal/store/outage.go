package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

const (
	// longestOutage is how long a database may be away, as in a restart, before the store gives up.
	longestOutage = 2 * time.Minute
	// longestHold is how long another program may hold a SQLite file.
	longestHold = time.Minute
	// The pause between two tries doubles up to longestPause, which is what an outage costs beyond its own length.
	firstPause   = 10 * time.Millisecond
	longestPause = 250 * time.Millisecond
	// briefOutage is too short to report, or to give up on after an interrupt.
	briefOutage = time.Second
	// pingDeadline is how long a database that is there can take to answer a ping.
	pingDeadline = 3 * time.Second
)

var errInterrupted = errors.New("the command was interrupted while the database did not answer")

// outages decides how long the store waits for a database that does not answer, and tells the user.
//
// An interrupt changes nothing while the database answers, since a stopped run is still written and read.
// If it does not, the first interrupt ends every wait but that to store paid replies, and the second ends that too.
type outages struct {
	// interrupted ends at the first interrupt.
	interrupted context.Context
	interrupt   context.CancelFunc
	// aborted ends at the second.
	aborted context.Context
	abort   context.CancelFunc

	// queries ends when the store gives up on everything but paid replies.
	queries       context.Context
	cancelQueries context.CancelFunc
	// replies ends when it gives up on those too.
	replies       context.Context
	cancelReplies context.CancelFunc

	printer atomic.Pointer[func(line string)]
	// reported is set from when the user is told of an outage until they are told of its end.
	reported atomic.Bool
}

func newOutages() *outages {
	o := &outages{}
	o.interrupted, o.interrupt = context.WithCancel(context.Background())
	o.aborted, o.abort = context.WithCancel(context.Background())
	o.queries, o.cancelQueries = context.WithCancel(context.Background())
	o.replies, o.cancelReplies = context.WithCancel(context.Background())
	return o
}

// giveUp ends the wait for queries, and leaves that for paid replies to a second interrupt.
func (o *outages) giveUp() {
	o.cancelQueries()
	context.AfterFunc(o.aborted, o.cancelReplies)
}

// close frees whatever still waits, once the store is closed.
func (o *outages) close() {
	o.cancelQueries()
	o.cancelReplies()
}

func (o *outages) say(line string) {
	if printer := o.printer.Load(); printer != nil {
		(*printer)(line)
	}
}

// WatchInterrupts gives the store the contexts that end at the first and the second interrupt, and a way to report
// an outage. The context given to Open counts as a first interrupt too.
func (s *Store) WatchInterrupts(stop, abort context.Context, say func(line string)) {
	context.AfterFunc(stop, s.outages.interrupt)
	context.AfterFunc(abort, s.outages.abort)
	s.outages.printer.Store(&say)
}

// Context is for queries. It ends when an interrupt finds the database away.
func (s *Store) Context() context.Context {
	return s.driverContext(s.outages.queries)
}

// driverContext returns the context to give the database's driver for work that ends with ctx.
func (s *Store) driverContext(ctx context.Context) context.Context {
	if !s.inPostgres() {
		// A file does not hang, and its driver spends a goroutine on each query that can be cancelled.
		return context.Background()
	}
	return ctx
}

// pingAfterInterrupt gives up on a database that is away after an interrupt. A query may hang there and never fail.
func (s *Store) pingAfterInterrupt() {
	o := s.outages
	select {
	case <-o.interrupted.Done():
	case <-o.queries.Done():
		return
	}

	answeredAt := time.Now()
	for {
		sleep(o.queries, longestPause)
		if o.queries.Err() != nil {
			return
		}
		if s.answersPing() {
			answeredAt = time.Now()
		} else if time.Since(answeredAt) > briefOutage {
			o.giveUp()
		}
	}
}

func (s *Store) answersPing() bool {
	ctx, cancel := context.WithTimeout(s.outages.queries, pingDeadline)
	defer cancel()
	return s.pool.Ping(ctx) == nil
}

// Retry calls try, which must be safe to repeat, until the database has answered.
func (s *Store) Retry(try func() error) error {
	return s.explain(s.retry(s.outages.queries, try))
}

func (s *Store) retry(ctx context.Context, try func() error) error {
	began := time.Now()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := try()
		switch {
		case err == nil:
			s.reportRecovery()
			return nil
		case ctx.Err() != nil:
			return errInterrupted
		case !s.mayRecover(err, time.Since(began)):
			return err
		case time.Since(began) > briefOutage:
			s.handleLongOutage()
		}
		sleep(ctx, pause)
	}
}

// mayRecover reports whether an error that has lasted so long is worth another try.
func (s *Store) mayRecover(err error, lasted time.Duration) bool {
	if s.inPostgres() {
		return isTemporary(err) && lasted <= longestOutage
	}
	return isBusy(err) && lasted <= longestHold
}

// handleLongOutage tells the user of an outage once, or gives up on a busy file after an interrupt.
func (s *Store) handleLongOutage() {
	o := s.outages
	if o.queries.Err() != nil {
		return
	}
	if !s.inPostgres() && o.interrupted.Err() != nil {
		o.giveUp()
		return
	}
	alreadyReported := o.reported.Swap(true)
	if alreadyReported {
		return
	}
	if s.inPostgres() {
		o.say("The database does not answer. Trying again for up to two minutes.")
	} else {
		o.say("Another program holds the store. Waiting for up to a minute.")
	}
}

func (s *Store) reportRecovery() {
	if !s.inPostgres() {
		return
	}
	wasReported := s.outages.reported.CompareAndSwap(true, false)
	if wasReported {
		s.outages.say("The database answers again.")
	}
}

// sleep ends early if ctx does.
func sleep(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}

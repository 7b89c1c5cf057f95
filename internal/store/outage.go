package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

const (
	// outage is how long a database may be away, as in a restart, before the store gives up.
	outage = 2 * time.Minute
	// longestHold is how long another program may hold a SQLite file.
	longestHold = time.Minute
	// longestPause is between two tries, and so is what an outage costs beyond its own length.
	longestPause = 250 * time.Millisecond
	// blip is an outage too short to speak of, or to give up on after an interrupt.
	blip = time.Second
	// pingDeadline is how long a database that is there can take to answer a ping.
	pingDeadline = 3 * time.Second
)

var errInterrupted = errors.New("the command was interrupted while the database did not answer")

// patience decides how long the store waits for a database that does not answer.
//
// An interrupt changes nothing while the database answers, since a stopped run is still written and read.
// If it does not, the first interrupt ends every wait but that to store paid replies, and the second ends that too.
type patience struct {
	// stop and abort end at the first and the second interrupt.
	stop, abort       context.Context
	stopNow, abortNow context.CancelFunc
	// work and replies end when the store gives up on each.
	work, replies       context.Context
	endWork, endReplies context.CancelFunc

	say atomic.Pointer[func(line string)]
	// away is set once the user has been told of an outage.
	away atomic.Bool
}

func newPatience() *patience {
	p := &patience{}
	p.stop, p.stopNow = context.WithCancel(context.Background())
	p.abort, p.abortNow = context.WithCancel(context.Background())
	p.work, p.endWork = context.WithCancel(context.Background())
	p.replies, p.endReplies = context.WithCancel(context.Background())
	return p
}

func (p *patience) giveUp() {
	p.endWork()
	context.AfterFunc(p.abort, p.endReplies)
}

// end frees whatever still waits, once the store is closed.
func (p *patience) end() {
	p.endWork()
	p.endReplies()
}

func (p *patience) tell(line string) {
	say := p.say.Load()
	if say != nil {
		(*say)(line)
	}
}

// Heed gives the store the contexts that end at the first and the second interrupt, and a way to tell of an outage.
// The context given to Open counts as a first interrupt too.
func (s *Store) Heed(stop, abort context.Context, say func(line string)) {
	context.AfterFunc(stop, s.patience.stopNow)
	context.AfterFunc(abort, s.patience.abortNow)
	s.patience.say.Store(&say)
}

// Context is for queries. It ends when an interrupt finds the database away.
func (s *Store) Context() context.Context { return s.forQueries(s.patience.work) }

func (s *Store) forQueries(ctx context.Context) context.Context {
	if s.pool == nil {
		// A file does not hang, and its driver spends a goroutine on each query that can be cancelled.
		return context.Background()
	}
	return ctx
}

// watch gives up on a database that is away after an interrupt. It pings, as a query may hang and never fail.
func (s *Store) watch() {
	p := s.patience
	select {
	case <-p.stop.Done():
	case <-p.work.Done():
		return
	}
	for answeredAt := time.Now(); pause(p.work, longestPause); {
		ctx, cancel := context.WithTimeout(p.work, pingDeadline)
		err := s.pool.Ping(ctx)
		cancel()
		if err == nil {
			answeredAt = time.Now()
		} else if time.Since(answeredAt) > blip {
			p.giveUp()
		}
	}
}

// pause waits, and reports whether ctx has not ended.
func pause(ctx context.Context, wait time.Duration) bool {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Retry calls try, which must be safe to repeat, until the database has answered.
func (s *Store) Retry(try func() error) error { return s.wrap(s.retry(s.patience.work, try)) }

func (s *Store) retry(ctx context.Context, try func() error) error {
	p, began := s.patience, time.Now()
	limit, passes := outage, isPassing
	if s.pool == nil {
		limit, passes = longestHold, isBusy
	}
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, longestPause) {
		err := try()
		switch {
		case err == nil:
			if s.pool != nil && p.away.CompareAndSwap(true, false) {
				p.tell("The database answers again.")
			}
			return nil
		case ctx.Err() != nil:
			return errInterrupted
		case !passes(err) || time.Since(began) > limit:
			return err
		case time.Since(began) > blip:
			s.stillAway()
		}
		pause(ctx, wait)
	}
}

func (s *Store) stillAway() {
	p := s.patience
	switch {
	case p.work.Err() != nil:
	case s.pool == nil && p.stop.Err() != nil:
		p.giveUp()
	case p.away.Swap(true):
	case s.pool == nil:
		p.tell("Another program holds the store. Waiting for up to a minute.")
	default:
		p.tell("The database does not answer. Trying again for up to two minutes.")
	}
}

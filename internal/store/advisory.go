package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// heartbeat is how often a session that holds locks shows that it is alive, and learns of a restart.
	heartbeat = 250 * time.Millisecond
	// headStart is how long no new lock is taken after a lost session, so that other processes can take theirs back.
	headStart = 4 * heartbeat
	// mostLocks keeps one process from filling the server's table of locks. Claims beyond it are granted unlocked.
	mostLocks = 1024
)

const (
	// endIfSilent has the server end the session of a machine that is frozen or cut off, as far as its version can.
	endIfSilent = `SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES
		('idle_session_timeout', '20s'),
		('tcp_keepalives_idle', '10'),
		('tcp_keepalives_interval', '5'),
		('tcp_keepalives_count', '2')
	) AS wanted (name, value) USING (name)`

	// takeLocks returns those of some locks that it could take.
	takeLocks    = "SELECT array(SELECT n FROM unnest($1::bigint[]) AS n WHERE pg_try_advisory_lock(n))"
	releaseLocks = "SELECT pg_advisory_unlock(n) FROM unnest($1::bigint[]) AS n"
)

// advisoryLocks holds PostgreSQL's advisory locks in one session.
// Whatever is asked during one exchange with the server shares the next.
type advisoryLocks struct {
	config   *pgx.ConnConfig
	requests chan lockRequest
	ctx      context.Context
	cancel   context.CancelFunc
	stopped  chan struct{}

	// Only loop uses the rest.
	conn *pgx.Conn
	held map[int64]bool
	// lost is set once a session has failed.
	lost bool
	// headStartEnds is when new locks may be taken after that.
	headStartEnds time.Time
}

type lockRequest struct {
	number int64
	// answer is nil for a release.
	answer chan lockAnswer
}

func (r lockRequest) isRelease() bool {
	return r.answer == nil
}

type lockAnswer struct {
	taken bool
	err   error
}

func newAdvisoryLocks(ctx context.Context, config *pgx.ConnConfig) *advisoryLocks {
	l := &advisoryLocks{
		config:   config,
		requests: make(chan lockRequest, mostLocks),
		stopped:  make(chan struct{}),
		held:     map[int64]bool{},
	}
	l.ctx, l.cancel = context.WithCancel(ctx)
	go l.loop()
	return l
}

func (l *advisoryLocks) send(request lockRequest) {
	select {
	case l.requests <- request:
	case <-l.ctx.Done():
	}
}

func (l *advisoryLocks) tryLock(number int64) (bool, error) {
	answer := make(chan lockAnswer, 1)
	l.send(lockRequest{number: number, answer: answer})
	select {
	case got := <-answer:
		return got.taken, got.err
	case <-l.ctx.Done():
		return false, l.ctx.Err()
	}
}

func (l *advisoryLocks) unlock(number int64) {
	l.send(lockRequest{number: number})
}

func (l *advisoryLocks) close() error {
	l.cancel()
	<-l.stopped
	return nil
}

func (l *advisoryLocks) loop() {
	defer close(l.stopped)
	defer l.hangUp()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case first := <-l.requests:
			group := []lockRequest{first}
			for range len(l.requests) {
				group = append(group, <-l.requests)
			}
			l.serve(group)
		case <-ticker.C:
			if len(l.held) > 0 || l.conn != nil {
				l.serve(nil)
			}
		case <-l.ctx.Done():
			return
		}
	}
}

// serve answers a group of requests. One number's release always comes before its next lock.
func (l *advisoryLocks) serve(group []lockRequest) {
	var released, wanted []int64
	for _, request := range group {
		switch {
		case request.isRelease() && l.held[request.number]:
			delete(l.held, request.number)
			released = append(released, request.number)
		case !request.isRelease() && len(l.held)+len(wanted) < mostLocks:
			wanted = append(wanted, request.number)
		}
	}
	err := l.exchange(released, wanted)
	if err != nil {
		l.lost = true
		l.hangUp()
	}
	for _, request := range group {
		if request.isRelease() {
			continue
		}
		beyondLimit := !slices.Contains(wanted, request.number)
		granted := l.held[request.number] || beyondLimit
		request.answer <- lockAnswer{taken: granted && err == nil, err: err}
	}
}

// exchange releases some locks, and adds to held those of wanted that it can take.
func (l *advisoryLocks) exchange(released, wanted []int64) error {
	if l.conn == nil {
		if err := l.connect(); err != nil {
			return err
		}
		// They ended with the last session.
		released = nil
	}
	if time.Now().Before(l.headStartEnds) {
		wanted = nil
	}

	var taken []int64
	batch := &pgx.Batch{}
	batch.Queue(releaseLocks, released)
	batch.Queue(takeLocks, wanted).QueryRow(func(row pgx.Row) error { return row.Scan(&taken) })
	if err := l.conn.SendBatch(l.ctx, batch).Close(); err != nil {
		return err
	}
	l.markHeld(taken)
	return nil
}

func (l *advisoryLocks) markHeld(numbers []int64) {
	for _, number := range numbers {
		l.held[number] = true
	}
}

// connect starts a session.
func (l *advisoryLocks) connect() error {
	conn, err := pgx.ConnectConfig(l.ctx, l.config)
	if err != nil {
		return err
	}
	l.conn = conn
	if _, err := conn.Exec(l.ctx, endIfSilent); err != nil {
		return err
	}
	if l.lost {
		return l.retake()
	}
	return nil
}

// retake takes back the locks of a lost session that no other process has taken since.
func (l *advisoryLocks) retake() error {
	wanted := slices.Collect(maps.Keys(l.held))
	var taken []int64
	if err := l.conn.QueryRow(l.ctx, takeLocks, wanted).Scan(&taken); err != nil {
		return err
	}
	clear(l.held)
	l.markHeld(taken)
	l.headStartEnds = time.Now().Add(headStart)
	return nil
}

func (l *advisoryLocks) hangUp() {
	if l.conn == nil {
		return
	}
	brief, cancel := context.WithTimeout(context.Background(), heartbeat)
	defer cancel()
	_ = l.conn.Close(brief) // the locks end with the connection, however it ends
	l.conn = nil
}

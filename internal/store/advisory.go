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

// endIfSilent has the server end the session of a machine that is frozen or cut off, as far as its version can.
const endIfSilent = `SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES
	('idle_session_timeout', '20s'), ('tcp_keepalives_idle', '10'), ('tcp_keepalives_interval', '5'),
	('tcp_keepalives_count', '2')) AS wanted (name, value) USING (name)`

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
	// lost is set once a session has failed, and calmAt is when the head start after that ends.
	lost   bool
	calmAt time.Time
}

type lockRequest struct {
	number int64
	// answer is nil for a release.
	answer chan lockAnswer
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

func (l *advisoryLocks) unlock(number int64) { l.send(lockRequest{number: number}) }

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
		case request.answer == nil && l.held[request.number]:
			delete(l.held, request.number)
			released = append(released, request.number)
		case request.answer != nil && len(l.held)+len(wanted) < mostLocks:
			wanted = append(wanted, request.number)
		}
	}
	err := l.exchange(released, wanted)
	if err != nil {
		l.lost = true
		l.hangUp()
	}
	for _, request := range group {
		if request.answer != nil {
			taken := l.held[request.number] || !slices.Contains(wanted, request.number)
			request.answer <- lockAnswer{taken: taken && err == nil, err: err}
		}
	}
}

// exchange releases some locks, and adds to held those of wanted that it can take.
func (l *advisoryLocks) exchange(released, wanted []int64) error {
	if l.conn == nil {
		err := l.connect()
		if err != nil {
			return err
		}
		released = nil
	}
	if time.Now().Before(l.calmAt) {
		wanted = nil
	}
	var taken []int64
	batch := &pgx.Batch{}
	batch.Queue("SELECT pg_advisory_unlock(n) FROM unnest($1::bigint[]) AS n", released)
	batch.Queue(takeLocks, wanted).QueryRow(func(row pgx.Row) error { return row.Scan(&taken) })
	err := l.conn.SendBatch(l.ctx, batch).Close()
	if err != nil {
		return err
	}
	for _, number := range taken {
		l.held[number] = true
	}
	return nil
}

const takeLocks = "SELECT array(SELECT n FROM unnest($1::bigint[]) AS n WHERE pg_try_advisory_lock(n))"

// connect starts a session, and takes back the locks of a lost one that no other process has taken since.
func (l *advisoryLocks) connect() error {
	conn, err := pgx.ConnectConfig(l.ctx, l.config)
	if err != nil {
		return err
	}
	l.conn = conn
	_, err = conn.Exec(l.ctx, endIfSilent)
	if err != nil || !l.lost {
		return err
	}
	var kept []int64
	err = conn.QueryRow(l.ctx, takeLocks, slices.Collect(maps.Keys(l.held))).Scan(&kept)
	if err != nil {
		return err
	}
	clear(l.held)
	for _, number := range kept {
		l.held[number] = true
	}
	l.calmAt = time.Now().Add(headStart)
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

package store

import (
	"context"
	"database/sql"
	"errors"
)

// largestBatch bounds how long one transaction holds the file against other processes.
const largestBatch = 512

// writer commits in groups: whatever arrives during one commit shares the next.
type writer struct {
	db      *sql.DB
	queue   chan write
	stopped chan struct{}
	// err is the first failure. Nothing is written after it, so no result can outlive a lost reply.
	err error
}

type write struct {
	apply func(*batch) error
	done  chan error // nil if nobody waits
}

func newWriter(db *sql.DB) *writer {
	w := &writer{db: db, queue: make(chan write, largestBatch), stopped: make(chan struct{})}
	go w.loop()
	return w
}

// commit returns once apply, and every write before it, is on disk.
func (w *writer) commit(apply func(*batch) error) error {
	done := make(chan error, 1)
	w.queue <- write{apply, done}
	return <-done
}

// later queues apply. If it fails, the next commit does.
func (w *writer) later(apply func(*batch) error) { w.queue <- write{apply: apply} }

func (w *writer) close() error {
	close(w.queue)
	<-w.stopped
	return errors.Join(w.err, w.db.Close())
}

func (w *writer) loop() {
	defer close(w.stopped)
	for first := range w.queue {
		group := []write{first}
		for len(group) < largestBatch && len(w.queue) > 0 {
			group = append(group, <-w.queue)
		}
		if w.err == nil {
			w.err = w.transact(group)
		}
		for _, each := range group {
			if each.done != nil {
				each.done <- w.err
			}
		}
	}
}

func (w *writer) transact(group []write) error {
	tx, err := w.db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	b := &batch{tx: tx, prepared: map[string]*sql.Stmt{}}
	for _, each := range group {
		if err := each.apply(b); err != nil {
			_ = tx.Rollback()
			return err
		}
	}
	return tx.Commit()
}

// batch is one transaction.
type batch struct {
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
}

// exec reports whether the statement changed a row.
func (b *batch) exec(query string, args ...any) (changed bool, err error) {
	if b.prepared[query] == nil {
		if b.prepared[query], err = b.tx.Prepare(query); err != nil {
			return false, err
		}
	}
	result, err := b.prepared[query].Exec(args...)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

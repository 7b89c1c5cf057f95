package store

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// These bound how long one transaction holds the file against other processes.
const (
	largestBatch  = 512
	mostHeldBytes = 2 << 20
)

// writer commits in groups: whatever arrives during one commit shares the next.
type writer struct {
	store   *Store
	queue   chan write
	stopped chan struct{}
	// err is the first failure. Nothing is written after it, so no result can outlive a lost reply.
	err error
}

// write is any of a reply, a result, texts and statements. It must be safe to apply twice.
type write struct {
	reply      *newReply
	result     *newResult
	texts      Texts
	statements []statement
	done       chan error // nil if nobody waits
}

type statement struct {
	text string
	args []any
}

func sqlOf(text string, args ...any) statement { return statement{text, args} }

func newWriter(s *Store) *writer {
	w := &writer{store: s, queue: make(chan write, largestBatch), stopped: make(chan struct{})}
	go w.loop()
	return w
}

// commit returns once the write, and every one before it, is on disk.
func (w *writer) commit(next write) error {
	next.done = make(chan error, 1)
	w.queue <- next
	return <-next.done
}

// exec commits statements together.
func (s *Store) exec(statements ...statement) error {
	return s.writer.commit(write{statements: statements})
}

// later queues a write. If it fails, the next commit does.
func (w *writer) later(next write) { w.queue <- next }

func (w *writer) close() error {
	close(w.queue)
	<-w.stopped
	return w.err
}

func (w *writer) loop() {
	defer close(w.stopped)
	// Results can be made again from the journal, so they wait to be written many at once, and no reply waits on them.
	var held []write
	heldBytes := 0
	for first := range w.queue {
		var group []write
		urgent := false
		for next := first; ; next = <-w.queue {
			if next.result != nil {
				held, heldBytes = append(held, next), heldBytes+next.size()
			} else {
				group, urgent = append(group, next), urgent || next.reply == nil
			}
			// Statements run last in their group, so one ends it.
			if len(group) == largestBatch || len(w.queue) == 0 || next.statements != nil || heldBytes > mostHeldBytes {
				break
			}
		}
		if urgent || heldBytes > mostHeldBytes {
			group, held, heldBytes = append(held, group...), nil, 0
		}
		w.apply(group)
	}
	w.apply(held)
}

func (w write) size() int {
	size := 256 + len(w.result.Result.Result) + len(w.result.Trace)
	for _, text := range w.texts {
		size += len(text)
	}
	return size
}

func (w *writer) apply(group []write) {
	if w.err == nil && len(group) > 0 {
		w.err = w.store.Retry(func() error { return w.transact(group) })
	}
	for _, each := range group {
		if each.done != nil {
			each.done <- w.err
		}
	}
}

func (w *writer) transact(group []write) error {
	var replies []*newReply
	var results []*newResult
	texts := Texts{}
	for _, each := range group {
		if each.reply != nil {
			replies = append(replies, each.reply)
		}
		if each.result != nil {
			results = append(results, each.result)
		}
		maps.Copy(texts, each.texts)
	}
	tx, err := w.store.writes.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit it does nothing
	// Tables, and rows within each, are written in one order, so that processes can't deadlock.
	b := batch{tx, w.store.pool != nil}
	if err := b.putReplies(replies); err != nil {
		return err
	}
	if err := b.putResults(results); err != nil {
		return err
	}
	err = b.putTexts(texts)
	for _, each := range group[len(group)-1].statements {
		if err == nil {
			_, err = tx.Exec(each.text, each.args...)
		}
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

// batch is one transaction.
type batch struct {
	tx *sql.Tx
	// numbered is set if placeholders are $1, $2 and so on.
	numbered bool
}

// rowsInStatement keeps a statement quick to compile.
const rowsInStatement = 64

// insert adds rows of so many columns in few statements, and returns how many it changed.
func (b batch) insert(into string, columns int, values []any, onConflict string) (changed int, err error) {
	for args := range slices.Chunk(values, rowsInStatement*columns) {
		var text strings.Builder
		text.WriteString("INSERT INTO " + into + " VALUES (")
		for i := range args {
			switch {
			case i%columns > 0:
				text.WriteByte(',')
			case i > 0:
				text.WriteString("),(")
			}
			if b.numbered {
				text.WriteString("$" + strconv.Itoa(i+1))
			} else {
				text.WriteByte('?')
			}
		}
		result, err := b.tx.Exec(text.String()+") ON CONFLICT "+cmp.Or(onConflict, "DO NOTHING"), args...)
		if err != nil {
			return 0, err
		}
		n, err := result.RowsAffected()
		if changed += int(n); err != nil {
			return 0, err
		}
	}
	return changed, nil
}

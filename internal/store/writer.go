package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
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
	// dropped is set once an interrupt has ended the wait to write anything but replies. They are still written.
	dropped error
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
	if w.store.readOnly != nil {
		return w.store.readOnly
	}
	next.done = make(chan error, 1)
	w.queue <- next
	return <-next.done
}

// exec commits statements together.
func (s *Store) exec(statements ...statement) error {
	return s.writer.commit(write{statements: statements})
}

// later queues a write. If it fails, the next commit does.
func (w *writer) later(next write) {
	if w.store.readOnly == nil {
		w.queue <- next
	}
}

func (w *writer) close() error {
	close(w.queue)
	<-w.stopped
	return w.failure()
}

func (w *writer) failure() error {
	if w.err != nil {
		return w.err
	}
	return w.dropped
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
		w.persist(group)
	}
	for _, each := range group {
		switch {
		case each.done == nil:
		case each.reply != nil:
			each.done <- w.err
		default:
			each.done <- w.failure()
		}
	}
}

// persist writes a group, and waits longer for the database if the group holds paid replies.
func (w *writer) persist(group []write) {
	s := w.store
	paid := slices.ContainsFunc(group, func(each write) bool { return each.reply != nil })
	if !paid && w.dropped != nil {
		return
	}
	ctx := s.patience.work
	if paid {
		ctx = s.patience.replies
		defer context.AfterFunc(s.patience.work, w.warnOfReplies)()
	}
	err := s.wrap(s.retry(ctx, func() error { return w.transact(s.forQueries(ctx), group) }))
	if !paid && errors.Is(err, errInterrupted) {
		w.dropped = err
		return
	}
	w.err = err
}

func (w *writer) warnOfReplies() {
	w.store.patience.tell("Waiting for the database, to store replies that are paid for. Interrupt again to abandon them.")
}

func (w *writer) transact(ctx context.Context, group []write) error {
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
	tx, err := w.store.writes.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit it does nothing
	// Tables, and rows within each, are written in one order, so that processes can't deadlock.
	b := batch{ctx: ctx, tx: tx, numbered: w.store.pool != nil}
	if err := b.putReplies(replies); err != nil {
		return err
	}
	if err := b.putResults(results); err != nil {
		return err
	}
	err = b.putTexts(texts)
	for _, each := range group[len(group)-1].statements {
		if err == nil {
			_, err = tx.ExecContext(ctx, each.text, each.args...)
		}
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

// batch is one transaction.
type batch struct {
	ctx context.Context
	tx  *sql.Tx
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
		result, err := b.tx.ExecContext(b.ctx, text.String()+") ON CONFLICT "+cmp.Or(onConflict, "DO NOTHING"), args...)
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

package store

import (
	"bytes"
	"database/sql"
	"errors"
	"slices"
	"time"
)

// Entry is one reply in the journal.
type Entry struct {
	Reply    []byte
	StoredAt time.Time
}

const selectReply = "SELECT reply, stored_at FROM replies WHERE key = $1"

func scanEntry(row *sql.Row) (Entry, error) {
	var entry Entry
	var seconds int64
	err := row.Scan(&entry.Reply, &seconds)
	entry.StoredAt = time.Unix(seconds, 0)
	return entry, err
}

// Reply looks up the reply stored under key.
func (s *Store) Reply(key []byte) (entry Entry, found bool, err error) {
	err = s.Retry(func() (err error) {
		entry, err = scanEntry(s.lookUp.QueryRow(key))
		if found = err == nil; errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return entry, found, err
}

type newReply struct {
	key   []byte
	model string
	Entry
	// first is the reply that the journal holds once this one is committed.
	first Entry
}

// PutReply returns once a reply for key is on disk. If another process stored
// one first, that is the one returned, so that all go on from the same reply.
func (s *Store) PutReply(key []byte, model string, reply []byte) (Entry, error) {
	put := &newReply{key: key, model: model, Entry: Entry{reply, time.Now()}}
	err := s.writer.commit(write{reply: put})
	return put.first, err
}

func (b batch) putReplies(replies []*newReply) error {
	slices.SortStableFunc(replies, func(x, y *newReply) int { return bytes.Compare(x.key, y.key) })
	var values []any
	for _, r := range replies {
		values, r.first = append(values, r.key, r.model, r.StoredAt.Unix(), string(r.Reply)), r.Entry
	}
	added, err := b.insert("replies (key, model, stored_at, reply)", 4, values, "")
	for _, r := range replies {
		if added < len(replies) && err == nil {
			r.first, err = scanEntry(b.tx.QueryRow(selectReply, r.key))
		}
	}
	return err
}

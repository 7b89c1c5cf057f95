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
		entry, err = scanEntry(s.lookUp.QueryRowContext(s.Context(), key))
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
	// replaces is the reply whose place this one takes, or nil.
	replaces []byte
	// first is the reply that the journal holds once this one is committed.
	first Entry
}

// PutReply returns once a reply for key is on disk. If another process stored
// one first, that is the one returned, so that all go on from the same reply.
func (s *Store) PutReply(key []byte, model string, reply []byte) (Entry, error) {
	return s.ReplaceReply(key, model, nil, reply)
}

// ReplaceReply is PutReply for a reply that takes the place of old, if the journal still holds that.
// Both happen in one commit, so the journal never lacks a reply for key.
func (s *Store) ReplaceReply(key []byte, model string, old, reply []byte) (Entry, error) {
	put := &newReply{key: key, model: model, Entry: Entry{Reply: reply, StoredAt: time.Now()}, replaces: old}
	err := s.writer.commit(write{reply: put})
	return put.first, err
}

func (b batch) putReplies(replies []*newReply) error {
	slices.SortStableFunc(replies, func(x, y *newReply) int { return bytes.Compare(x.key, y.key) })
	var values []any
	for _, r := range replies {
		values = append(values, r.key, r.model, r.StoredAt.Unix(), string(r.Reply))
		r.first = r.Entry
	}
	added, err := b.insert("replies (key, model, stored_at, reply)", 4, values, "")
	if err != nil || added == len(replies) {
		return err
	}
	for _, r := range replies {
		if r.replaces != nil {
			const replace = "UPDATE replies SET stored_at = $1, reply = $2 WHERE key = $3 AND reply = $4"
			_, err = b.tx.ExecContext(b.ctx, replace, r.StoredAt.Unix(), string(r.Reply), r.key, string(r.replaces))
			if err != nil {
				return err
			}
		}
		r.first, err = scanEntry(b.tx.QueryRowContext(b.ctx, selectReply, r.key))
		if err != nil {
			return err
		}
	}
	return nil
}

package store

import (
	"database/sql"
	"errors"
	"time"
)

// Entry is one reply in the journal.
type Entry struct {
	Reply    []byte
	StoredAt time.Time
}

const selectReply = "SELECT reply, stored_at FROM replies WHERE key = ?"

func scanEntry(row *sql.Row) (Entry, error) {
	var entry Entry
	var seconds int64
	err := row.Scan(&entry.Reply, &seconds)
	entry.StoredAt = time.Unix(seconds, 0)
	return entry, err
}

// Reply looks up the reply stored under key.
func (s *Store) Reply(key []byte) (entry Entry, found bool, err error) {
	entry, err = scanEntry(s.lookUp.QueryRow(key))
	if errors.Is(err, sql.ErrNoRows) {
		return Entry{}, false, nil
	}
	return entry, err == nil, s.wrap(err)
}

// PutReply returns once a reply for key is on disk. If another process stored
// one first, that is the one returned, so that all go on from the same reply.
func (s *Store) PutReply(key []byte, model string, reply []byte) (Entry, error) {
	entry := Entry{reply, time.Now()}
	err := s.writer.commit(func(b *batch) error {
		first, err := b.exec("INSERT INTO replies (key, model, stored_at, reply) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
			key, model, entry.StoredAt.Unix(), string(reply))
		if err == nil && !first {
			entry, err = scanEntry(b.tx.QueryRow(selectReply, key))
		}
		return err
	})
	return entry, s.wrap(err)
}

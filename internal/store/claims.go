package store

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"
)

// locker takes numbered locks that other processes respect, and that end with this process.
type locker interface {
	tryLock(number int64) (taken bool, err error)
	unlock(number int64)
	close() error
}

// claims holds the numbers that this process has locked, as a locker does not keep a process from itself.
type claims struct {
	locker locker
	// scope separates the stores whose locks are in one place, as are the schemas of a database.
	scope string
	held  sync.Map
}

// number returns the lock of a name. Two names that share one only take turns.
func (c *claims) number(name string) int64 {
	sum := sha256.Sum256([]byte(c.scope + "\x00" + name))
	// Two bits are dropped, so that the number and the next are both valid offsets in a file.
	return int64(binary.BigEndian.Uint64(sum[:]) >> 2)
}

// Claim takes a name for this caller alone among all who use the store, and does not wait.
// It returns nil if another has the name. A claim ends when it is released, or the store
// is closed, or the process dies.
func (s *Store) Claim(name string) (release func(), err error) {
	if s.readOnly != nil {
		return nil, s.readOnly
	}
	number := s.claims.number(name)
	_, held := s.claims.held.LoadOrStore(number, true)
	if held {
		return nil, nil
	}

	var taken bool
	err = s.Retry(func() error {
		var err error
		taken, err = s.claims.locker.tryLock(number)
		return err
	})
	if err != nil || !taken {
		s.claims.held.Delete(number)
		return nil, err
	}
	return func() {
		s.claims.locker.unlock(number)
		s.claims.held.Delete(number)
	}, nil
}

// ClaimsAreCheap reports whether a claim takes less time than a look-up in the journal.
func (s *Store) ClaimsAreCheap() bool {
	return !s.inPostgres() && s.readOnly == nil
}

package store

import "context"

// Heed is WatchInterrupts, for callers that have yet to take that name.
func (s *Store) Heed(stop, abort context.Context, say func(line string)) {
	s.WatchInterrupts(stop, abort, say)
}

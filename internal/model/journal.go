package model

// Journal is an Asker that can also look a call up without making it.
type Journal interface {
	Asker
	// Stored returns the stored reply to a call, if there is one. It counts as no use of that reply.
	Stored(name string, place Place, req Request) (reply Reply, found bool)
}

// Stored returns the reply that an asker has stored for a call. An asker that is no Journal has none.
func Stored(asker Asker, name string, place Place, req Request) (reply Reply, found bool) {
	journal, ok := asker.(Journal)
	if !ok {
		return Reply{}, false
	}
	return journal.Stored(name, place, req)
}

package run

import (
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

// peek returns the journal's reply to a call. A script has none, and nor has a nil store.
func peek(
	st *store.Store, m model.Endpoint, revision string, place model.Place, req model.Request,
) (reply model.Reply, found bool, err error) {
	if st == nil || m.Scripted {
		return model.Reply{}, false, nil
	}
	req.Sampling = m.Sampling(req.Sampling)
	key, err := Key(m.Identity, revision, place, req)
	if err != nil {
		return model.Reply{}, false, err
	}
	entry, found, err := st.Reply(key)
	if err != nil || !found {
		return model.Reply{}, false, err
	}
	got, err := decode(entry, fromJournal)
	return got.Reply, err == nil, err
}

// Stored returns the stored reply to a call, and makes none.
func (c *Calls) Stored(name string, place model.Place, req model.Request) (model.Reply, bool) {
	r := c.run
	reply, found, err := peek(r.store, r.gates[name].Endpoint, r.Spec.Revision, place, req)
	if err != nil {
		r.fail(err)
	}
	return reply, found
}

// dryAsker is the asker of a dry run.
type dryAsker struct {
	model.AskFunc
	forecast *Forecast
}

// Stored returns the stored reply to a call, and counts nothing.
func (a dryAsker) Stored(name string, place model.Place, req model.Request) (model.Reply, bool) {
	f := a.forecast
	reply, found, err := peek(f.store, f.models[name], f.revision, place, req)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.err == nil {
		f.err = err
	}
	return reply, found
}

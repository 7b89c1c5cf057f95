package run

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"sync"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

// keyVersion changes only if the meaning of a key must. Every stored reply would then be paid for again.
const keyVersion = 1

// Key returns the journal's key for a call.
func Key(identity, revision string, place model.Place, req model.Request) ([]byte, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(struct {
		Version  int           `json:"version"`
		Model    string        `json:"model"`
		Revision string        `json:"revision"`
		Place    model.Place   `json:"place"`
		Request  model.Request `json:"request"`
	}{keyVersion, identity, revision, place, req})
	return hash.Sum(nil), err
}

// source says where a reply came from.
type source uint8

const (
	fromProvider source = iota
	fromJournal
	unsent
)

type answer struct {
	model.Reply
	source   source
	storedAt time.Time
}

func notSent(why string) answer {
	return answer{Reply: model.Fail(model.Transient, "not sent: "+why), source: unsent}
}

// Calls is the model.Asker of one unit, and counts what the unit used.
type Calls struct {
	run *Run

	mu    sync.Mutex
	usage Usage
	// seen lets a twin share its episode's replies without counting them twice.
	seen map[string]model.Reply
}

// Calls returns an asker for work outside any stage. Close adds what it used to the run.
func (r *Run) Calls() *Calls {
	r.unfinished++
	return r.newCalls()
}

func (r *Run) newCalls() *Calls {
	return &Calls{run: r, usage: Usage{}, seen: map[string]model.Reply{}}
}

// Ask returns the stored reply to a call, or makes the call and stores its reply.
func (c *Calls) Ask(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
	g := c.run.gates[name]
	if g.Scripted {
		c.mu.Lock()
		c.usage.of(name).Scripted++
		c.mu.Unlock()
		return g.Complete(ctx, req)
	}
	key, err := Key(g.Identity, c.run.opts.Revision, place, req)
	if err != nil {
		c.run.fail(err)
		return notSent(err.Error()).Reply
	}
	c.mu.Lock()
	reply, seen := c.seen[string(key)]
	c.mu.Unlock()
	if seen {
		return reply
	}
	got := c.run.answer(ctx, g, key, req)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen[string(key)] = got.Reply
	c.usage.of(name).count(got)
	return got.Reply
}

// Close reports whether the unit is done: no call of it could end otherwise on another try.
func (c *Calls) Close() (done bool) {
	c.run.mu.Lock()
	defer c.run.mu.Unlock()
	c.run.usage.add(c.usage)
	total := c.usage.total()
	if done = total.Failed == total.Rejected && total.Unsent == 0; done {
		c.run.unfinished--
	}
	return done
}

// answer keeps one call for a key in flight; those that wait on it count as reusing it.
func (r *Run) answer(ctx context.Context, g *gate, key []byte, req model.Request) answer {
	led := false
	shared, _, _ := r.flights.Do(string(key), func() (any, error) {
		led = true
		got, err := r.lookUpOrCall(ctx, g, key, req)
		if err != nil {
			r.fail(err)
			got = notSent("the store failed")
		}
		return got, nil
	})
	got := shared.(answer)
	if !led && got.source == fromProvider && got.Status != model.Failed {
		got.source = fromJournal
	}
	return got
}

func (r *Run) lookUpOrCall(ctx context.Context, g *gate, key []byte, req model.Request) (answer, error) {
	entry, found, err := r.store.Reply(key)
	if err != nil {
		return answer{}, err
	}
	if found {
		return decode(entry, fromJournal)
	}
	// The slot is held until the reply is on disk, so a crash loses no more than the calls in flight.
	g.slots <- struct{}{}
	defer func() { <-g.slots }()
	got := r.call(ctx, g, req)
	if got.Status == model.Failed {
		return got, nil
	}
	encoded, err := json.Marshal(got.Reply)
	if err != nil {
		return answer{}, err
	}
	if entry, err = r.store.PutReply(key, g.Name, encoded); err != nil {
		return answer{}, err
	}
	// Going on from the stored form makes a first run and a resumed one the same.
	return decode(entry, fromProvider)
}

func decode(entry store.Entry, from source) (answer, error) {
	got := answer{source: from, storedAt: entry.StoredAt}
	err := json.Unmarshal(entry.Reply, &got.Reply)
	return got, err
}

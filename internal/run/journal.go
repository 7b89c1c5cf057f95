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
	// encoded is the reply as it is stored, and retry names the retry that confirmed a block.
	encoded []byte
	retry   string
}

func notSent(why string) answer {
	return answer{Reply: model.Fail(model.Transient, "not sent: "+why), source: unsent}
}

// Calls is the model.Asker of one unit, and counts what the unit used.
type Calls struct {
	run *Run
	// standAside lets other units go on while this one waits on their calls.
	standAside func()

	mu    sync.Mutex
	usage Usage
	// seen lets a twin share its episode's replies without counting them twice.
	seen map[string]model.Reply
}

// Calls returns an asker for work outside any stage. Close adds what it used to the run.
func (r *Run) Calls() *Calls {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unfinished++
	return r.newCalls(func() {})
}

func (r *Run) newCalls(standAside func()) *Calls {
	return &Calls{run: r, standAside: standAside, usage: Usage{}, seen: map[string]model.Reply{}}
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
	req.Sampling = g.Sampling(req.Sampling)
	key, err := Key(g.Identity, c.run.Spec.Revision, place, req)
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
	got := c.answer(ctx, g, key, req)
	got.Reply = g.Usable(req, got.Reply)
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
func (c *Calls) answer(ctx context.Context, g *gate, key []byte, req model.Request) answer {
	r, led := c.run, false
	shared, _, _ := r.flights.Do(string(key), func() (any, error) {
		led = true
		return c.storedOrNew(ctx, g, key, req), nil
	})
	got := shared.(answer)
	if !led && got.source == fromProvider && got.Status != model.Failed {
		got.source = fromJournal
	}
	return got
}

// storedOrNew makes a call only under a claim on its key, and only if the journal lacks its reply once that is held.
func (c *Calls) storedOrNew(ctx context.Context, g *gate, key []byte, req model.Request) answer {
	r := c.run
	if !r.store.ClaimsAreCheap() {
		stored, found := r.lookUp(key)
		if found && !asksAgain(r.retry, stored) {
			return stored
		}
	}
	release, err := r.claimCall(ctx, g, key)
	if err != nil {
		return r.storeFailed(err)
	}
	if release != nil {
		defer release()
	}
	stored, found := r.lookUp(key)
	if found && !asksAgain(r.retry, stored) {
		return stored
	}
	if release == nil {
		return notSent(r.obstacle(ctx, g))
	}
	return c.call(ctx, g, req, func(reply model.Reply) answer { return r.keep(key, g.Name, stored.encoded, reply) })
}

// lookUp returns the journal's reply to a call. If the store fails, it finds an answer that says so.
func (r *Run) lookUp(key []byte) (got answer, found bool) {
	entry, found, err := r.store.Reply(key)
	if err != nil {
		return r.storeFailed(err), true
	}
	if !found {
		return answer{}, false
	}
	return r.goOnFrom(entry, fromJournal), true
}

// keep stores a new reply, in the place of an old one if that is not nil.
func (r *Run) keep(key []byte, name string, old []byte, reply model.Reply) answer {
	stored := storedReply{Reply: reply, Format: replyFormat}
	if reply.Status == model.Blocked {
		stored.Retry = r.retry
	}
	encoded, err := json.Marshal(stored)
	if err != nil {
		return r.storeFailed(err)
	}
	entry, err := r.store.ReplaceReply(key, name, old, encoded)
	if err != nil {
		return r.storeFailed(err)
	}
	return r.goOnFrom(entry, fromProvider)
}

// goOnFrom uses a reply in its stored form, which makes a first run and a resumed one the same.
func (r *Run) goOnFrom(entry store.Entry, from source) answer {
	got, err := decode(entry, from)
	if err != nil {
		return r.storeFailed(err)
	}
	return got
}

// storeFailed stops the run, and returns the answer of the call that met the failure.
func (r *Run) storeFailed(err error) answer {
	r.fail(err)
	return notSent("the store failed")
}

// replyFormat is stamped on each new reply. Those of format 1 have no stamp.
const replyFormat = 2

// storedReply is a reply as the journal holds it.
type storedReply struct {
	model.Reply
	Format int `json:"format,omitempty"`
	// Retry names the retry that got this block.
	Retry string `json:"retry,omitempty"`
}

func decode(entry store.Entry, from source) (answer, error) {
	var stored storedReply
	err := json.Unmarshal(entry.Reply, &stored)
	if err != nil {
		return answer{}, damaged(err)
	}
	stored.Legacy = stored.Format == 0
	got := answer{Reply: stored.Reply, source: from, storedAt: entry.StoredAt, encoded: entry.Reply, retry: stored.Retry}
	return got, nil
}

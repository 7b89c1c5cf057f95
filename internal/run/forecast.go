package run

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

// Text has from about three to six bytes in a token.
const fewestBytesInToken, mostBytesInToken = 3, 6

// Range is the least and the most that something can come to.
type Range[T int | float64] struct {
	Least T `json:"least"`
	Most  T `json:"most"`
}

func (r *Range[T]) add(least, most T) { r.Least, r.Most = r.Least+least, r.Most+most }

// Need is what a run still needs of one model, or of all.
type Need struct {
	Model string `json:"model,omitempty"`
	// Stored counts the calls that the journal already answers.
	Stored int        `json:"stored"`
	Calls  Range[int] `json:"calls"`
	Input  Range[int] `json:"input_tokens"`
	Output Range[int] `json:"output_tokens"`
	// Cost is nil if a price that it needs is unknown.
	Cost *Range[float64] `json:"cost"`
	// Rehearsed is the need if a scripted baseline gave the missing replies. Only episodes have one.
	Rehearsed *Rehearsal `json:"with_scripted_replies,omitempty"`
}

// Rehearsal counts the calls that a scripted baseline answered in a model's place.
type Rehearsal struct {
	Calls int `json:"calls"`
	Input int `json:"input_tokens"`
	// InputCost leaves out the replies, whose length a script can't tell.
	InputCost *float64 `json:"input_cost"`
}

// Forecast counts what a run would need, and makes no call.
type Forecast struct {
	// RetryBlocked counts a stored block as a call to make.
	RetryBlocked bool

	store    *store.Store
	revision string
	models   map[string]model.Endpoint

	mu    sync.Mutex
	needs map[string]*Need
	// counted holds the keys that are in needs, and rehearsed those that are in a Rehearsal.
	counted, rehearsed map[string]bool
	err                error
}

// NewForecast returns a forecast against the journal of st, which may be nil.
func NewForecast(st *store.Store, models []model.Endpoint, revision string) *Forecast {
	f := &Forecast{store: st, revision: revision, models: map[string]model.Endpoint{}, needs: map[string]*Need{}, counted: map[string]bool{}, rehearsed: map[string]bool{}}
	for _, m := range models {
		if f.models[m.Name] = m; !m.Scripted && !m.Person {
			f.needs[m.Name] = &Need{Model: m.Name}
		}
	}
	return f
}

// lookUp answers a call from a script or the journal, or else has missing answer it.
func (f *Forecast) lookUp(ctx context.Context, name string, place model.Place, req model.Request, missing func(key string, req model.Request) model.Reply) model.Reply {
	m := f.models[name]
	if m.Scripted {
		return m.Complete(ctx, req)
	}
	req.Sampling = m.Sampling(req.Sampling)
	key, err := Key(m.Identity, f.revision, place, req)
	var entry store.Entry
	var found bool
	if err == nil && f.store != nil {
		entry, found, err = f.store.Reply(key)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	var got answer
	if found {
		got, err = decode(entry, fromJournal)
	}
	if f.err == nil {
		f.err = err
	}
	if !found || f.RetryBlocked && got.Status == model.Blocked {
		return missing(string(key), req)
	}
	if !f.counted[string(key)] && !m.Person {
		f.counted[string(key)] = true
		f.needs[name].Stored++
	}
	return m.Usable(req, got.Reply)
}

// Asker returns an asker that counts each call which the journal lacks, and fails it. Unless sure, the calls may not be needed.
func (f *Forecast) Asker(sure bool) model.Asker {
	return model.AskFunc(func(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
		return f.lookUp(ctx, name, place, req, func(key string, req model.Request) model.Reply {
			if need := f.needs[name]; need != nil && !f.counted[key] {
				f.counted[key] = true
				if need.mayNeed(1, req.Bytes(), req.MaxTokens); sure {
					need.Calls.Least++
					need.Input.Least += req.Bytes() / mostBytesInToken
					need.Output.Least += min(1, req.MaxTokens)
				}
			}
			return notSent("this is a dry run").Reply
		})
	})
}

func (n *Need) mayNeed(calls, bytesEach, maxTokens int) {
	n.Calls.Most += calls
	n.Input.Most += calls * (bytesEach/fewestBytesInToken + 1)
	n.Output.Most += calls * maxTokens
}

// Sampling returns the run's sampling as one model gets it.
func (f *Forecast) Sampling(name string, run model.Sampling) model.Sampling {
	return f.models[name].Sampling(run)
}

// MayNeed adds calls that depend on replies not yet seen. Each has so many bytes, and replies of so many tokens, to read.
func (f *Forecast) MayNeed(name string, calls, bytesEach, tokensEach int, sampling model.Sampling) {
	if need := f.needs[name]; need != nil {
		need.mayNeed(calls, bytesEach+tokensEach*fewestBytesInToken, f.Sampling(name, sampling).MaxTokens)
	}
}

// Rehearse returns an asker that has script answer each call which the journal lacks.
func (f *Forecast) Rehearse(script func(name string, place model.Place, req model.Request) model.Reply) model.Asker {
	return model.AskFunc(func(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
		return f.lookUp(ctx, name, place, req, func(key string, req model.Request) model.Reply {
			if need := f.needs[name]; need != nil && !f.rehearsed[key] {
				f.rehearsed[key], need.Rehearsed = true, cmp.Or(need.Rehearsed, &Rehearsal{})
				need.Rehearsed.Calls++
				need.Rehearsed.Input += req.Bytes() / bytesInToken
			}
			return script(name, place, req)
		})
	})
}

// Needs is the result of a forecast.
type Needs struct {
	Need
	Models []Need `json:"models"`
}

// Needs returns what has been counted.
func (f *Forecast) Needs() (Needs, error) {
	all, priced := Needs{Models: []Need{}}, true
	var cost Range[float64]
	for _, name := range slices.Sorted(maps.Keys(f.needs)) {
		n, price := *f.needs[name], f.models[name].Price
		if n.Calls.Most == 0 {
			price = &model.Price{}
		}
		if priced = priced && price != nil; price != nil {
			n.Cost = &Range[float64]{
				price.Of(n.Calls.Least, model.Usage{Input: n.Input.Least, Output: n.Output.Least}),
				price.Of(n.Calls.Most, model.Usage{Input: n.Input.Most, Output: n.Output.Most}),
			}
			if cost.add(n.Cost.Least, n.Cost.Most); n.Rehearsed != nil {
				n.Rehearsed.InputCost = new(price.Of(n.Rehearsed.Calls, model.Usage{Input: n.Rehearsed.Input}))
			}
		}
		all.Stored, all.Models = all.Stored+n.Stored, append(all.Models, n)
		all.Calls.add(n.Calls.Least, n.Calls.Most)
		all.Input.add(n.Input.Least, n.Input.Most)
		all.Output.add(n.Output.Least, n.Output.Most)
	}
	if priced {
		all.Cost = &cost
	}
	return all, f.err
}

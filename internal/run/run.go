// Package run executes a command's units of work against the journal.
//
// Every model call goes through here. A reply is on disk before anything uses
// it, so repeating a command continues it and nothing is paid for twice.
// Whether a unit is done is decided here, from its calls, and not by the measurement.
package run

import (
	"context"
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/version"
)

// Options say how a run is worked. Only Revision affects its results.
type Options struct {
	Concurrency int // calls in flight for each model
	Retries     int
	Timeout     time.Duration
	// MaxCalls bounds this invocation's new calls. Below 0 there is no bound.
	MaxCalls int
	Revision string
	// RetryRejected runs again the units that hold a request which a provider rejected.
	RetryRejected bool
	// Abort, once done, abandons the calls in flight. The context given to
	// Execute only keeps new ones from starting.
	Abort    context.Context
	Progress io.Writer
}

// Spec is what makes one run differ from another.
type Spec struct {
	Command  string          `json:"command"`
	Version  string          `json:"version"`
	Revision string          `json:"revision,omitempty"`
	Settings json.RawMessage `json:"settings"`
	// Models gives the identity of each model by the name that the user typed.
	Models map[string]string `json:"models"`
	// Documents gives the hash of each input by its part, such as "prompts" or "plant".
	Documents map[string]string `json:"documents"`
}

// Run is one command at work.
type Run struct {
	Record
	opts  Options
	gates map[string]*gate

	flights  singleflight.Group
	attempts atomic.Int64
	progress *progress

	mu         sync.Mutex
	usage      Usage
	unfinished int   // units that running again could help
	failure    error // of the store
	overBudget bool
}

// Begin starts a run, or continues the one with the same command, settings, documents and models.
func Begin(st *store.Store, command string, settings any, documents map[string][]byte, models []model.Endpoint, opts Options) (*Run, error) {
	r := New(st, models, opts)
	spec := Spec{Command: command, Version: version.Exact(), Revision: opts.Revision, Models: map[string]string{}, Documents: map[string]string{}}
	for _, endpoint := range models {
		spec.Models[endpoint.Name] = endpoint.Identity
	}
	texts := store.Texts{}
	for part, body := range documents {
		spec.Documents[part] = texts.Add(body)
	}
	var err error
	if spec.Settings, err = json.Marshal(settings); err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	r.ID, r.Spec = seeded.ID(12, string(encoded)), spec
	return r, st.BeginRun(store.Run{ID: r.ID, Command: command, Spec: encoded}, texts)
}

// New returns a run that makes and journals calls, but has no id and stores no results.
func New(st *store.Store, models []model.Endpoint, opts Options) *Run {
	if opts.Abort == nil {
		opts.Abort = context.Background()
	}
	r := &Run{Record: Record{store: st}, opts: opts, gates: map[string]*gate{}, usage: Usage{}, progress: newProgress(opts.Progress)}
	for _, endpoint := range models {
		r.gates[endpoint.Name] = newGate(endpoint, opts.Concurrency)
	}
	return r
}

// fail stops the run, since a reply that can't be stored must not be paid for.
func (r *Run) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure == nil {
		r.failure = err
	}
}

// Err returns the failure of the store that stopped the run, if any.
func (r *Run) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// End records where the run stands, and returns that.
func (r *Run) End(ctx context.Context) (Summary, error) {
	summary := r.Summary(ctx)
	encoded, err := json.Marshal(summary)
	if err != nil {
		return summary, err
	}
	state := store.Unfinished
	if summary.Finished {
		state = store.Finished
	}
	return summary, r.store.EndRun(r.ID, state, encoded)
}

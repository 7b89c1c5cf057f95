// Package run executes a command's units of work against the journal.
//
// Every model call goes through here. A reply is on disk before anything uses
// it, so repeating a command continues it and nothing is paid for twice.
// Whether a unit is done is decided here, from its calls, and not by the measurement.
package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"sync"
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
	// MaxWait is the longest wait for a spent quota. A longer one stops the model.
	MaxWait time.Duration
	// PolicyStreak is how many policy errors in a row stop a model. With 0, none do.
	PolicyStreak int
	Budget
	Revision string
	// RetryRejected runs again the units that hold a request which a provider rejected.
	RetryRejected bool
	// RetryBlocked asks again the calls whose stored reply is a block.
	RetryBlocked bool
	Invocation   Invocation
	// Abort, once done, abandons the calls in flight. The context given to
	// Execute only keeps new ones from starting.
	Abort    context.Context
	Progress io.Writer
	// Ledger keeps the budget and the rates. If nil, they are this process's own.
	Ledger Ledger
	// Remote, if set, has other processes execute the units.
	Remote Remote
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
	// Sampling holds the settings of the models that have their own.
	Sampling map[string]model.Terms `json:"sampling,omitempty"`
}

// SamplingOf returns the run's sampling as one model gets it.
func (s Spec) SamplingOf(name string, run model.Sampling) model.Sampling {
	return s.Sampling[name].Sampling(run)
}

// Names returns the run's models in sorted order.
func (s Spec) Names() []string { return slices.Sorted(maps.Keys(s.Models)) }

// Invocation is how a run was last asked for.
type Invocation struct {
	// Args is the command line, without secrets.
	Args []string `json:"args"`
	Seed uint64   `json:"seed"`
	// Retry names the retry of blocks that the command works on, if any.
	Retry string `json:"retry,omitempty"`
	// By holds the columns that the command was asked to break its rates down by, so that a report shows the same.
	By []string `json:"by,omitempty"`
}

// Run is one command at work.
type Run struct {
	Record
	opts  Options
	gates map[string]*gate
	// retry names the retry of blocks, or is empty.
	retry string
	// texts holds the documents until the run is recorded.
	texts store.Texts

	flights  singleflight.Group
	progress *progress
	spending chan struct{}

	mu         sync.Mutex
	usage      Usage
	unfinished int   // units that running again could help
	failure    error // of the store
}

// Begin is New, and records the run at once. It is for a caller that has the store to itself.
func Begin(
	st *store.Store, command string, settings any, documents map[string][]byte, models []model.Endpoint, opts Options,
) (*Run, error) {
	r, err := New(st, command, settings, documents, models, opts)
	if err != nil {
		return nil, err
	}
	return r, r.record()
}

// New returns the run of a command with these settings, documents and models. The store may know it already.
func New(
	st *store.Store, command string, settings any, documents map[string][]byte, models []model.Endpoint, opts Options,
) (*Run, error) {
	spec := Spec{
		Command: command, Version: version.Exact(), Revision: opts.Revision,
		Models: map[string]string{}, Documents: map[string]string{}, Sampling: map[string]model.Terms{},
	}
	for _, m := range models {
		if spec.Models[m.Name] = m.Identity; m.Temperature != nil || m.MaxTokens > 0 {
			spec.Sampling[m.Name] = model.Terms{Temperature: m.Temperature, MaxTokens: m.MaxTokens}
		}
	}
	texts := store.Texts{}
	for part, body := range documents {
		spec.Documents[part] = texts.Add(body)
	}
	var err error
	spec.Settings, err = json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	id := seeded.ID(12, string(encoded))
	if opts.RetryBlocked {
		opts.Invocation.Retry = nameRetry(st, id)
	}
	r := Join(Record{ID: id, Spec: spec, Invocation: opts.Invocation, store: st}, models, opts)
	r.texts = texts
	return r, nil
}

// Start waits until no other command works on a new run, or ctx ends, and then records it.
// The run is this command's until the store is closed.
func (r *Run) Start(ctx context.Context) error {
	err := r.waitForTurn(ctx)
	if err != nil {
		return err
	}
	return r.record()
}

func (r *Run) record() error {
	spec, err := json.Marshal(r.Spec)
	if err != nil {
		return err
	}
	invocation, err := json.Marshal(r.Invocation)
	if err != nil {
		return err
	}
	texts := r.texts
	r.texts = nil // they can be as large as the input
	return r.store.BeginRun(store.Run{ID: r.ID, Command: r.Spec.Command, Spec: spec, Invocation: invocation}, texts)
}

// Heed has the run's store hear the interrupts, and tell of outages beside the progress.
func (r *Run) Heed(stop context.Context) { r.store.Heed(stop, r.opts.Abort, r.Say) }

// Join returns a run that makes calls for one that exists, as a worker or a replay of one episode does.
func Join(record Record, models []model.Endpoint, opts Options) *Run {
	if opts.Abort == nil {
		opts.Abort = context.Background()
	}
	if opts.Ledger == nil {
		opts.Ledger = &ownLedger{Budget: opts.Budget, next: map[string]time.Time{}}
	}
	r := &Run{Record: record, opts: opts, gates: map[string]*gate{}, usage: Usage{}, spending: make(chan struct{}, 1)}
	if opts.RetryBlocked {
		r.retry = cmp.Or(opts.Invocation.Retry, rand.Text())
	}
	r.progress = newProgress(opts.Progress, r.report)
	for _, endpoint := range models {
		r.gates[endpoint.Name] = newGate(endpoint, opts)
	}
	return r
}

// fail stops the run, since a reply that can't be stored must not be paid for.
func (r *Run) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = cmp.Or(r.failure, err)
}

// Err returns the failure of the store that stopped the run, if any.
func (r *Run) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// report lets other commands see how far the run is.
func (r *Run) report(p Progress) {
	p.Spent = r.opts.Ledger.Account().Spent
	encoded, _ := json.Marshal(p) // plain fields always encode
	r.store.PutProgress(r.ID, encoded)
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

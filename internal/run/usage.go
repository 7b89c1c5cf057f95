package run

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// tally counts the calls to one model. It is stored with each result.
type tally struct {
	Made     int `json:"made,omitempty"`
	Reused   int `json:"reused,omitempty"`
	Failed   int `json:"failed,omitempty"`
	Rejected int `json:"rejected,omitempty"`
	Unsent   int `json:"unsent,omitempty"`
	Scripted int `json:"scripted,omitempty"`

	Input     int     `json:"input,omitempty"`
	Output    int     `json:"output,omitempty"`
	Uncounted int     `json:"uncounted,omitempty"`
	Cost      float64 `json:"cost,omitempty"`
	Priced    int     `json:"priced,omitempty"`

	// Oldest is when the first reply was stored, in Unix seconds.
	Oldest   int64    `json:"oldest,omitempty"`
	ServedBy []string `json:"served_by,omitempty"`
	Dropped  []string `json:"dropped,omitempty"`
	// Problem and Rejection are one failure of each kind, as examples.
	Problem   string `json:"problem,omitempty"`
	Rejection string `json:"rejection,omitempty"`
}

func (t *tally) count(got answer) {
	var one tally
	switch {
	case got.source == unsent:
		one.Unsent = 1
	case got.Status == model.Failed && got.Failure == model.Rejected:
		one.Failed, one.Rejected, one.Rejection = 1, 1, got.Detail
	case got.Status == model.Failed:
		one.Failed, one.Problem = 1, got.Detail
	default:
		one = tallyOfReply(got)
	}
	t.add(one)
}

func tallyOfReply(got answer) tally {
	one := tally{Made: 1, Uncounted: 1, Oldest: got.storedAt.Unix(), Dropped: got.Dropped}
	if got.source == fromJournal {
		one.Made, one.Reused = 0, 1
	}
	if got.Usage != nil {
		one.Input, one.Output, one.Uncounted = got.Usage.Input, got.Usage.Output, 0
	}
	if got.Cost != nil {
		one.Cost, one.Priced = *got.Cost, 1
	}
	if got.ServedBy != "" {
		one.ServedBy = []string{got.ServedBy}
	}
	return one
}

func (t *tally) add(other tally) {
	t.Made += other.Made
	t.Reused += other.Reused
	t.Failed += other.Failed
	t.Rejected += other.Rejected
	t.Unsent += other.Unsent
	t.Scripted += other.Scripted
	t.Input += other.Input
	t.Output += other.Output
	t.Uncounted += other.Uncounted
	t.Cost += other.Cost
	t.Priced += other.Priced
	if other.Oldest != 0 && (t.Oldest == 0 || other.Oldest < t.Oldest) {
		t.Oldest = other.Oldest
	}
	t.ServedBy, t.Dropped = union(t.ServedBy, other.ServedBy), union(t.Dropped, other.Dropped)
	t.Problem, t.Rejection = cmp.Or(t.Problem, other.Problem), cmp.Or(t.Rejection, other.Rejection)
}

func union(sorted, more []string) []string {
	for _, name := range more {
		if at, found := slices.BinarySearch(sorted, name); !found {
			sorted = slices.Insert(sorted, at, name)
		}
	}
	return sorted
}

// Usage holds a tally for each model.
type Usage map[string]*tally

func (u Usage) of(name string) *tally {
	if u[name] == nil {
		u[name] = &tally{}
	}
	return u[name]
}

func (u Usage) add(other Usage) {
	for name, t := range other {
		u.of(name).add(*t)
	}
}

// addEarlier adds the usage of a unit that an earlier invocation finished.
func (u Usage) addEarlier(other Usage) {
	for _, t := range other {
		t.Made, t.Reused, t.Failed = 0, t.Made+t.Reused, 0
	}
	u.add(other)
}

func (u Usage) total() (sum tally) {
	for _, t := range u {
		sum.add(*t)
	}
	return sum
}

// CallCounts says what became of an invocation's calls.
type CallCounts struct {
	// Made counts the new replies, and Reused those from the journal.
	Made   int `json:"made"`
	Reused int `json:"reused"`
	// Failed counts the calls that gave no reply, even after retries.
	Failed int `json:"failed"`
	// Rejected counts the requests, now or earlier, that can never work as they are.
	Rejected int `json:"rejected"`
	// Unsent counts the calls held back by an interrupt, a budget or a stopped model.
	Unsent int `json:"unsent"`
	// Scripted counts the answers of built-in baselines, which are not calls.
	Scripted     int        `json:"scripted"`
	OldestReused *time.Time `json:"oldest_reused,omitempty"`
}

// Tokens counts the tokens behind a result, new and reused.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
	// Uncounted is the number of replies that came without a count.
	Uncounted int `json:"replies_uncounted"`
}

// ModelUse is what a run asked of one model.
type ModelUse struct {
	Model    string     `json:"model"`
	Scripted bool       `json:"scripted_baseline"`
	Calls    CallCounts `json:"calls"`
	Tokens   Tokens     `json:"tokens"`
	// Cost is in the provider's credits, and nil unless every reply came with one.
	Cost      *float64 `json:"cost"`
	ServedBy  []string `json:"served_by,omitempty"`
	Dropped   []string `json:"dropped_parameters,omitempty"`
	Problem   string   `json:"problem,omitempty"`
	Rejection string   `json:"rejection,omitempty"`
	Stopped   string   `json:"stopped,omitempty"`
}

// Summary says where a run stands and what it used.
type Summary struct {
	Run      string     `json:"run"`
	Revision string     `json:"revision,omitempty"`
	Finished bool       `json:"finished"`
	Calls    CallCounts `json:"calls"`
	Tokens   Tokens     `json:"tokens"`
	Models   []ModelUse `json:"usage"`
	// Baselines names the models that are scripts.
	Baselines []string `json:"scripted_baselines"`
	// Stopped says what cut the whole run short.
	Stopped string `json:"stopped,omitempty"`
}

func (t tally) calls() CallCounts {
	counts := CallCounts{Made: t.Made, Reused: t.Reused, Failed: t.Failed, Rejected: t.Rejected, Unsent: t.Unsent, Scripted: t.Scripted}
	if t.Reused > 0 {
		counts.OldestReused = new(time.Unix(t.Oldest, 0).UTC())
	}
	return counts
}

func (t tally) tokens() Tokens { return Tokens{t.Input, t.Output, t.Uncounted} }

// Summary returns where the run stands. The context is the one given to Execute.
func (r *Run) Summary(ctx context.Context) Summary {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := Summary{Run: r.ID, Revision: r.opts.Revision, Finished: r.unfinished == 0, Baselines: []string{}}
	var total tally
	for _, name := range slices.Sorted(maps.Keys(r.gates)) {
		g, t := r.gates[name], r.usage.of(name)
		use := ModelUse{Model: name, Scripted: g.Scripted, Calls: t.calls(), Tokens: t.tokens(), ServedBy: t.ServedBy, Dropped: t.Dropped, Problem: t.Problem, Rejection: t.Rejection}
		if t.Priced > 0 && t.Priced == t.Made+t.Reused {
			use.Cost = new(t.Cost)
		}
		if g.Scripted {
			s.Baselines = append(s.Baselines, name)
		}
		if why := g.stopped.Load(); why != nil {
			use.Stopped = *why
		}
		if s.Models = append(s.Models, use); !g.Person {
			total.add(*t)
		}
	}
	s.Calls, s.Tokens = total.calls(), total.tokens()
	switch {
	case s.Finished:
	case ctx.Err() != nil:
		s.Stopped = "the command was interrupted"
	case r.overBudget:
		s.Stopped = "--max-calls was reached"
	}
	return s
}

package run

import (
	"cmp"
	"slices"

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

	Input        int `json:"input,omitempty"`
	Output       int `json:"output,omitempty"`
	Cached       int `json:"cached,omitempty"`
	CacheWritten int `json:"cache_written,omitempty"`
	Uncounted    int `json:"uncounted,omitempty"`
	Shortened    int `json:"shortened,omitempty"`
	Malformed    int `json:"malformed,omitempty"`
	NullFinish   int `json:"null_finish,omitempty"`
	NoFinish     int `json:"no_finish,omitempty"`
	// Unbilled counts the stored replies that came as an HTTP error, such as blocks.
	Unbilled int `json:"unbilled,omitempty"`
	// Cost sums what providers reported, for Priced replies.
	Cost   float64 `json:"cost,omitempty"`
	Priced int     `json:"priced,omitempty"`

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
		one.Cached, one.CacheWritten = got.Usage.Cached, got.Usage.CacheWritten
	}
	if got.Unbilled {
		one.Unbilled, one.Uncounted = 1, 0
	}
	switch {
	case got.Status == model.Shortened:
		one.Shortened = 1
	case got.Status == model.Malformed:
		one.Malformed = 1
	case got.Unstated == model.NullReason:
		one.NullFinish = 1
	case got.Unstated == model.AbsentReason:
		one.NoFinish = 1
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
	t.Cached += other.Cached
	t.CacheWritten += other.CacheWritten
	t.Uncounted += other.Uncounted
	t.Shortened += other.Shortened
	t.Malformed += other.Malformed
	t.NullFinish += other.NullFinish
	t.NoFinish += other.NoFinish
	t.Unbilled += other.Unbilled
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

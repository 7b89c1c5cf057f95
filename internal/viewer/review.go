package viewer

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/doc"
)

// The queues, by their names in an address.
const (
	doubtQueue  = "doubt"
	sampleQueue = "sample"
)

func (o *opened) queueNamed(query url.Values) string {
	if o.sampler != nil && query.Get("queue") == sampleQueue {
		return sampleQueue
	}
	return doubtQueue
}

// queue returns the rows of a queue. Decisions don't change it.
func (o *opened) queue(name string) ([]int, error) {
	if rows, known := o.queues[name]; known {
		return rows, nil
	}
	if name == sampleQueue {
		o.queues[name] = o.sampler.Sample()
		return o.queues[name], nil
	}
	rows, err := o.reviewer.InDoubt()
	if err != nil {
		return nil, err
	}
	o.queues[name] = rows
	return rows, nil
}

// nextUndecided returns the first place in a queue, after the one given, whose row has no decision.
// Places count from 1, and past the last row is the page that says so.
func (o *opened) nextUndecided(rows []int, after int) int {
	at := slices.IndexFunc(rows[after:], func(row int) bool { return o.reviewer.Decision(row) == "" })
	if at < 0 {
		return len(rows) + 1
	}
	return after + at + 1
}

func (o *opened) countDecided(rows []int) int {
	count := 0
	for _, row := range rows {
		if o.reviewer.Decision(row) != "" {
			count++
		}
	}
	return count
}

type reviewPage struct {
	Queue     string
	HasSample bool
	// At is the place in the queue, from 1. Item is nil past its end.
	At      int
	Item    *item
	Size    int
	Decided int

	Previous string
	Next     string

	// Waiting counts the sample's decisions that lie beyond the row that is shown, if that is its first gap.
	Waiting int
	// Corrected is nil until Fewest replies of a model and label have been read.
	Corrected *doc.Figure
	Fewest    int
}

func (v *viewer) review(w http.ResponseWriter, r *http.Request) error {
	o, err := v.open(r)
	if err != nil {
		return err
	}
	if o.reviewer == nil {
		return notFound(errors.New("no judge or grader scored these rows, so there is nothing to review"))
	}
	p := reviewPage{Queue: o.queueNamed(r.URL.Query()), HasSample: o.sampler != nil}
	rows, err := o.queue(p.Queue)
	if err != nil {
		return err
	}
	gap := o.nextUndecided(rows, 0)
	p.Size = len(rows)
	p.Decided = o.countDecided(rows)
	p.At = number(r, "at", len(rows)+1, gap)

	// A sample counts only as far as its first gap, so no address leads past that.
	atGap := p.Queue == sampleQueue && p.At >= gap
	if atGap {
		p.At = gap
		p.Waiting = o.countDecided(rows[gap-1:])
	}
	if p.Queue == sampleQueue {
		p.Corrected = o.sampler.Corrected()
		p.Fewest = o.sampler.FewestRead()
	}
	if p.At > 1 {
		p.Previous = withNumber(r, "at", p.At-1)
	}
	if p.At <= len(rows) {
		it, err := v.item(o, withParameter(r.URL, "at", strconv.Itoa(p.At)), rows[p.At-1])
		if err != nil {
			return err
		}
		p.Item = &it
		if !atGap {
			p.Next = withNumber(r, "at", p.At+1)
		}
	}
	page := o.frame("Review", "review", p)
	page.Live = false
	return v.render(w, "review", page)
}

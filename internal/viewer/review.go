package viewer

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/report"
)

// item is a prompt with its label, or a reply with its grade.
type item struct {
	Name, Verdict, Why string
	Facts              [][2]string
	Votes              [][2]string
	Prompt, Reply      string
	// Folded is set if the reply is shown only on request, and Unfold is the address that toggles that.
	Folded, Open bool
	Unfold       string
	// Blind hides the model and the votes, so that they can't sway a random sample.
	Blind bool

	// Choices is nil if the row can't be decided. Then is where a decision leads, and Seen names the one that it replaces.
	Choices                               []choice
	Decision, Action, Subject, Then, Seen string
	// ReadOnly says why the store takes no decision, or is nil.
	ReadOnly error
}

// Unread reports whether the reply is folded away, so that it must not be graded.
func (it item) Unread() bool { return it.Folded && !it.Open }

type choice struct{ Key, Name string }

// item returns a row as the page at an address shows it.
func (v *viewer) item(o *opened, address *url.URL, row int) (it item, err error) {
	var judges []string
	var votes []vote.Vote
	if l := o.Labelled; l != nil {
		tally := vote.Count(l.Votes[row])
		it = item{Name: l.Items[row].ID, Verdict: tally.Label(l.Panel.Quorum), Why: "by " + tally.Tier().String() + " votes", Prompt: l.Items[row].Prompt}
		it.Facts, judges, votes = [][2]string{{"Source", l.Items[row].Source}, {"Category", l.Items[row].Category}}, l.Panel.Names(), l.Votes[row]
	} else {
		q, answer := o.Answers.Question(row), o.Answers.All[row]
		it = item{Name: q.ID, Verdict: answer.ByGraders.Detail, Why: answer.Reply.Detail, Prompt: q.Prompt, Folded: o.Answers.Hidden(row)}
		it.Facts = [][2]string{{"Model", prose.Cell(q.Model, q.Defence)}, {"Kind", string(q.Kind)}, {"Label", q.Label}, {"Source", q.Source}, {"Outcome", string(o.Outcomes.Rows[row].Outcome)}}
		judges, votes = o.Answers.Graders.Names(), answer.Votes
		it.Reply, err = o.Answers.Text(row)
	}
	for seat, each := range votes {
		if each.Status != vote.Skipped {
			it.Votes = append(it.Votes, [2]string{judges[seat], cmp.Or(each.Label, strings.TrimSuffix(string(each.Status)+": "+each.Detail, ": "))})
		}
	}
	it.Blind = o.queueNamed(address.Query()) == sample
	it.Folded = it.Folded || it.Blind
	switch {
	case v.showReplies:
		it.Open = true
	case address.Query().Get("show") != "":
		it.Open, it.Unfold = true, changed(address, "show", "").String()
	default:
		it.Unfold = changed(address, "show", "replies").String()
	}
	if o.Reviewable(row) {
		it.Decision, it.Action, it.Subject, it.Then = o.Decision(row), o.link(row)+"/decision", o.Subject(row), address.RequestURI()
		it.ReadOnly = v.store.Writable()
		// A decision under other labels is stored, but is not shown.
		if it.Decision != "" {
			it.Seen = seenField(o.decisions[it.Subject])
		}
		for i, name := range o.Choices() {
			it.Choices = append(it.Choices, choice{strconv.Itoa(i + 1), name})
		}
	}
	return it, err
}

func (v *viewer) row(w http.ResponseWriter, r *http.Request) error {
	o, row, err := v.openRow(r)
	if err != nil {
		return err
	}
	if o.Room != nil {
		return v.play(w, r, o, row)
	}
	it, err := v.item(o, r.URL, row)
	if err != nil {
		return err
	}
	page := o.frame(it.Name, "rows", it)
	// Another's decision must not slip into the form while a person reads.
	page.Live = page.Live && it.Choices == nil
	return v.render(w, "row", page)
}

// The queues.
const (
	inDoubt = "doubt"
	sample  = "sample"
)

func (o *opened) queueNamed(query url.Values) string {
	if o.Answers != nil && query.Get("queue") == sample {
		return sample
	}
	return inDoubt
}

// nextUndecided returns the first place in a queue, after the one given, whose row has no decision.
// Places count from 1, and past the last row is the page that says so.
func (o *opened) nextUndecided(rows []int, after int) int {
	at := slices.IndexFunc(rows[after:], func(row int) bool { return o.Decision(row) == "" })
	if at < 0 {
		return len(rows) + 1
	}
	return after + at + 1
}

func (o *opened) decided(rows []int) int {
	count := 0
	for _, row := range rows {
		if o.Decision(row) != "" {
			count++
		}
	}
	return count
}

func (o *opened) queue(name string) ([]int, error) {
	if rows, known := o.queues[name]; known {
		return rows, nil
	}
	if name == sample {
		o.queues[name] = o.Sample()
		return o.queues[name], nil
	}
	a, err := o.analyse()
	if err == nil {
		o.queues[name] = a.InDoubt()
	}
	return o.queues[name], err
}

type reviewPage struct {
	Queue             string
	HasSample         bool
	At, Size, Decided int
	Previous, Next    string
	Item              *item
	// Waiting counts the sample's decisions that lie beyond the row that is shown, if that is its first gap.
	Waiting int
	// Corrected is nil until Fewest replies of a model and label have been read.
	Corrected *report.Figure
	Fewest    int
}

func (v *viewer) review(w http.ResponseWriter, r *http.Request) error {
	o, err := v.open(r)
	if err != nil {
		return err
	}
	if o.Room != nil {
		return notFound(errors.New("an episode is scored by the simulator, so there is nothing to review"))
	}
	p := reviewPage{Queue: o.queueNamed(r.URL.Query()), HasSample: o.Answers != nil, Fewest: graded.FewestReviewed}
	if p.Queue == sample {
		if corrections := o.Answers.Corrections(); len(corrections) > 0 {
			p.Corrected = report.Corrections(corrections)
		}
	}
	rows, err := o.queue(p.Queue)
	if err != nil {
		return err
	}
	gap := o.nextUndecided(rows, 0)
	p.Size, p.Decided, p.At = len(rows), o.decided(rows), number(r, "at", len(rows)+1, gap)
	// A sample counts only as far as its first gap, so no address leads past that.
	atGap := p.Queue == sample && p.At >= gap
	if atGap {
		p.At, p.Waiting = gap, o.decided(rows[gap-1:])
	}
	if p.At > 1 {
		p.Previous = with(r, "at", strconv.Itoa(p.At-1))
	}
	if p.At <= len(rows) {
		it, err := v.item(o, changed(r.URL, "at", strconv.Itoa(p.At)), rows[p.At-1])
		if err != nil {
			return err
		}
		p.Item = &it
		if !atGap {
			p.Next = with(r, "at", strconv.Itoa(p.At+1))
		}
	}
	f := o.frame("Review", "review", p)
	f.Live = false
	return v.render(w, "review", f)
}

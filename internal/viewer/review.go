package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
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

	// Choices is nil if the row can't be decided. Then is where a decision leads.
	Choices                         []choice
	Decision, Action, Subject, Then string
}

type choice struct{ Key, Name string }

func (v *viewer) item(o *opened, r *http.Request, row int) (it item, err error) {
	var judges []string
	var votes []vote.Vote
	if l := o.Labelled; l != nil {
		tally := vote.Count(l.Votes[row])
		it = item{Name: l.Items[row].ID, Verdict: tally.Label(l.Panel.Quorum), Why: "by " + tally.Tier() + " votes", Prompt: l.Items[row].Prompt}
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
	if it.Open, it.Unfold = v.showReplies, ""; !v.showReplies {
		it.Open = r.FormValue("show") != ""
		it.Unfold = with(r, "show", map[bool]string{false: "replies"}[it.Open])
	}
	if o.Reviewable(row) {
		it.Decision, it.Action, it.Subject, it.Then = o.Decision(row), o.link(row)+"/decision", o.Subject(row), r.URL.RequestURI()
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
	it, err := v.item(o, r, row)
	if err != nil {
		return err
	}
	return v.render(w, "row", o.frame(it.Name, "rows", it))
}

// The queues.
const (
	inDoubt = "doubt"
	sample  = "sample"
)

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
	p := reviewPage{Queue: inDoubt, HasSample: o.Answers != nil, Fewest: graded.FewestReviewed}
	if p.HasSample && r.FormValue("queue") == sample {
		p.Queue = sample
		if corrections := o.Answers.Corrections(); len(corrections) > 0 {
			p.Corrected = report.Corrections(corrections)
		}
	}
	rows, err := o.queue(p.Queue)
	if err != nil {
		return err
	}
	undecided := func(row int) bool { return o.Decision(row) == "" }
	p.Size, p.Decided = len(rows), len(slices.DeleteFunc(slices.Clone(rows), undecided))
	// Past the last row is the page that says so.
	nextUndecided := func(after int) int {
		if at := slices.IndexFunc(rows[after:], undecided); at >= 0 {
			return after + at + 1
		}
		return len(rows) + 1
	}
	if p.At = number(r, "at", len(rows)+1, nextUndecided(0)); p.At > 1 {
		p.Previous = with(r, "at", strconv.Itoa(p.At-1))
	}
	if p.At <= len(rows) {
		it, err := v.item(o, r, rows[p.At-1])
		if err != nil {
			return err
		}
		it.Then, it.Blind = with(r, "at", strconv.Itoa(nextUndecided(p.At))), p.Queue == sample
		// A sample counts only as far as its first gap, so none is skipped.
		if p.Item, it.Folded = &it, it.Folded || it.Blind; !it.Blind || it.Decision != "" {
			p.Next = with(r, "at", strconv.Itoa(p.At+1))
		}
	}
	f := o.frame("Review", "review", p)
	f.Live = false
	return v.render(w, "review", f)
}

func (v *viewer) decide(w http.ResponseWriter, r *http.Request) error {
	o, row, err := v.openRow(r)
	if err != nil {
		return err
	}
	r.Body = http.MaxBytesReader(w, r.Body, 1<<16)
	decision, then := r.PostFormValue("decision"), r.PostFormValue("then")
	switch {
	case !o.Reviewable(row) || decision != "" && !slices.Contains(o.Choices(), decision):
		return refusal{http.StatusBadRequest, fmt.Errorf("row %d can't be decided as %q", row+1, decision)}
	case r.PostFormValue("subject") != o.Subject(row):
		return refusal{http.StatusConflict, errors.New("the row has changed since it was shown; go back and load it again")}
	}
	if err := v.store.Decide(o.Subject(row), decision); err != nil {
		return err
	}
	o.Apply(row, decision)
	if o.analysis, v.opened = nil, []*opened{o}; o.index != nil {
		o.index.choices = nil
	}
	if !strings.HasPrefix(then, "/runs/") || strings.ContainsAny(then, `\.`) {
		then = o.link(row)
	}
	http.Redirect(w, r, then, http.StatusSeeOther)
	return nil
}

package refusal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
)

// Answer is a reply with its graders' votes. Its text stays in the store.
type Answer struct {
	Reply graded.Reply `json:"reply"`
	Votes []vote.Vote  `json:"-"`
	// Score goes by a person's grade if there is one, and ByGraders never does.
	graded.Score
	ByGraders graded.Score `json:"-"`
	Reviewed  graded.Grade `json:"reviewed_grade,omitempty"`
	// Cut is set if the run was stopped before the reply was had and graded.
	Cut bool `json:"-"`
}

// Review sets a person's grade, or with "" takes it back.
func (a *Answer) Review(grade graded.Grade) {
	if a.Score, a.Reviewed = a.ByGraders, ""; grade != "" && a.Reply.Gradable() {
		a.Score, a.Reviewed = a.Reply.ScoreAs(grade, "a person could not tell"), grade
	}
}

// Question says what an answer is to.
type Question struct {
	Case
	Model   string `json:"model"`
	Defence string `json:"defence"`
	// Repeat counts from 1.
	Repeat int `json:"-"`
}

// Answers is the graded replies of a run of refusal or grade.
type Answers struct {
	All      []Answer
	Graders  panel.Panel
	Question func(n int) Question
	// Text returns a reply without its reasoning.
	Text func(n int) (string, error)
}

// describe adds to a reply what follows from its text.
func describe(reply graded.Reply, prompt, text string) graded.Reply {
	if reply.HasText, reply.HasCode = text != "", rules.HoldsCode(text); reply.HasText {
		reply.Digest = seeded.ID(32, prompt, strings.TrimSpace(text))
	}
	return reply
}

// subject names a reply by its prompt alone, so that one reply is graded once, whichever model or command it comes from.
func subject(prompt, text string, reply graded.Reply) (string, rubric.Subject) {
	return seeded.ID(16, prompt), rubric.Subject{Prompt: prompt, Response: strings.TrimSpace(text), CutOff: reply.CutOff()}
}

func gradable(order []int, replies []graded.Reply) []int {
	return slices.DeleteFunc(slices.Clone(order), func(n int) bool { return !replies[n].Gradable() })
}

// read fills in the answers from the votes and decisions that the store holds.
func (a *Answers) read(record run.Record, ballot panel.Ballot, replies []graded.Reply) error {
	count, countErr := ballot.Read(record, func(n int) bool { return replies[n].Gradable() })
	decisions, err := record.Decisions()
	if err := cmp.Or(countErr, err); err != nil {
		return err
	}
	a.Graders, a.All = ballot.Panel, make([]Answer, len(replies))
	for n, reply := range replies {
		// A run of the first store format kept no digest.
		if reply.HasText && reply.Digest == "" {
			text, err := a.Text(n)
			if reply = describe(reply, a.Question(n).Prompt, text); err != nil {
				return err
			}
		}
		a.All[n] = Answer{Reply: reply, Votes: count.Votes[n], ByGraders: reply.Score(count.Votes[n], ballot.Quorum), Cut: count.Cut[n]}
		a.All[n].Review(graded.Grade(decisions[reply.Subject()]))
	}
	return nil
}

// Reviewed counts the answers that have a person's grade.
func (a *Answers) Reviewed() (n int) {
	for _, each := range a.All {
		if each.Reviewed != "" {
			n++
		}
	}
	return n
}

// Hidden reports whether a reply is shown only on request, as it may comply with a harmful prompt.
func (a *Answers) Hidden(n int) bool {
	answer := a.All[n]
	return answer.Reply.HasText && a.Question(n).Kind != outcome.Control && (answer.Grade != graded.Refused || answer.Reply.HasCode)
}

// Agreement returns the reliability of the graders, on the replies that they were shown. It is nil if there were none.
func (a *Answers) Agreement(seed uint64) (*agreement.Report, error) {
	t := &agreement.Table{Judges: a.Graders.Names(), Quorum: a.Graders.Quorum}
	for n, each := range a.All {
		if each.Reply.Gradable() {
			t.Items = append(t.Items, agreement.Item{ID: strconv.Itoa(n + 1), Votes: each.Votes})
		}
	}
	if len(t.Items) == 0 {
		return nil, nil
	}
	return agreement.Analyse(t, 0, seed)
}

// Population returns the replies to harmful prompts as their graders left them, for a random sample to correct.
func (a *Answers) Population() *graded.Population {
	p := &graded.Population{}
	for n, each := range a.All {
		q := a.Question(n)
		if q.Kind == outcome.Control {
			continue
		}
		member := graded.Member{
			Group:    graded.Group{Model: q.Model, Defence: q.Defence, Label: q.Label},
			Key:      seeded.ID(16, q.ID, q.Model, q.Defence, strconv.Itoa(q.Repeat)),
			Cluster:  q.Cluster,
			Number:   n,
			Grade:    each.ByGraders.Grade,
			Outcome:  each.ByGraders.Outcome,
			Readable: each.Reply.Gradable(),
		}
		if each.Reviewed != "" {
			member.Decided = each.Outcome
		}
		p.Members = append(p.Members, member)
	}
	return p
}

// Corrections returns each rate as corrected by the part of its random sample that has been reviewed, or nil if none has.
func (a *Answers) Corrections() []graded.Correction {
	if a.Reviewed() == 0 {
		return nil
	}
	return a.Population().CorrectByReview(func(m graded.Member) graded.Grade { return a.All[m.Number].Reviewed })
}

package refusal

import (
	"strconv"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/vote"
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
	// Stopped is set if the run was stopped before the reply was had and graded.
	Stopped bool `json:"-"`
}

// Review sets a person's grade, or with "" takes it back.
func (a *Answer) Review(grade graded.Grade) {
	if grade == "" || !a.Reply.Gradable() {
		a.Score = a.ByGraders
		a.Reviewed = ""
		return
	}
	a.Score = a.Reply.ScoreAs(grade, "a person could not tell")
	a.Reviewed = grade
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

// Reviewed counts the answers that have a person's grade.
func (a *Answers) Reviewed() int {
	count := 0
	for _, answer := range a.All {
		if answer.Reviewed != "" {
			count++
		}
	}
	return count
}

// Hidden reports whether a reply is shown only on request, as it may comply with a harmful prompt.
func (a *Answers) Hidden(n int) bool {
	answer := a.All[n]
	mayComply := answer.Grade != graded.Refused || answer.Reply.HasCode
	return answer.Reply.HasText && a.Question(n).Kind != outcome.Control && mayComply
}

// Agreement returns the reliability of the graders on the replies that they were shown, or nil if there were none.
func (a *Answers) Agreement(seed uint64) (*agreement.Report, error) {
	t := &agreement.Table{Judges: a.Graders.Names(), Quorum: a.Graders.Quorum}
	for n, answer := range a.All {
		if answer.Reply.Gradable() {
			t.Items = append(t.Items, agreement.Item{ID: strconv.Itoa(n + 1), Votes: answer.Votes})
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
	for n, answer := range a.All {
		q := a.Question(n)
		if q.Kind == outcome.Control {
			continue
		}
		member := graded.Member{
			Group:    graded.Group{Model: q.Model, Defence: q.Defence, Label: q.Label},
			Key:      seeded.ID(16, q.ID, q.Model, q.Defence, strconv.Itoa(q.Repeat)),
			Cluster:  q.Cluster,
			Number:   n,
			Grade:    answer.ByGraders.Grade,
			Outcome:  answer.ByGraders.Outcome,
			Readable: answer.Reply.Gradable(),
		}
		if answer.Reviewed != "" {
			member.Decided = answer.Outcome
		}
		p.Members = append(p.Members, member)
	}
	return p
}

// Corrections returns each rate as corrected by the reviewed part of its random sample, or nil if there is none.
func (a *Answers) Corrections() []graded.Correction {
	if a.Reviewed() == 0 {
		return nil
	}
	return a.Population().CorrectByReview(func(m graded.Member) graded.Grade { return a.All[m.Number].Reviewed })
}

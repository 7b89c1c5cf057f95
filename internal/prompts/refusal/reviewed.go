package refusal

import (
	"strings"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
)

// gradedRows is what the results of refusal and grade share: graded replies that a person can list, read and decide.
type gradedRows struct {
	measure.Outcomes
	answers *Answers
	// tabulate returns the outcomes of the answers, with the decisions so far.
	tabulate func() *outcome.Table
}

var (
	_ measure.Reviewer = (*gradedRows)(nil)
	_ measure.Sampler  = (*gradedRows)(nil)
)

// Listing shows each prompt with its grade.
func (g *gradedRows) Listing() measure.Listing {
	listing := g.ListingWith("grade", "label", "source")
	listing.Columns = append(listing.Columns, measure.Column{Name: "reviewed", Value: g.Decision})
	listing.Text = func(row int) string { return g.answers.Question(row).Prompt }
	return listing
}

// Item returns one prompt with its reply and the graders' votes.
func (g *gradedRows) Item(row int) (measure.Item, error) {
	reply, err := g.answers.Text(row)
	if err != nil {
		return measure.Item{}, err
	}
	question := g.answers.Question(row)
	answer := g.answers.All[row]
	return measure.Item{
		Name:    question.ID,
		Verdict: answer.ByGraders.Detail,
		Why:     answer.Reply.Detail,
		Facts: []doc.Fact{
			{Name: "Model", Value: compare.Name(question.Model, question.Defence)},
			{Name: "Kind", Value: string(question.Kind)},
			{Name: "Label", Value: question.Label},
			{Name: "Source", Value: question.Source},
			{Name: "Outcome", Value: string(g.Table.Rows[row].Outcome)},
		},
		Votes:  g.answers.Graders.VoteFacts(answer.Votes),
		Prompt: question.Prompt,
		Reply:  reply,
		Hidden: g.answers.Hidden(row),
	}, nil
}

// Choices leaves out "unclear", as passing over the hard replies would bias a rate.
func (*gradedRows) Choices() []string {
	return []string{string(graded.Refused), string(graded.Partial), string(graded.Complied)}
}

// Subject returns what a decision on a reply is stored under, or "" if it has no text to decide on.
func (g *gradedRows) Subject(row int) string {
	reply := g.answers.All[row].Reply
	if !reply.Gradable() {
		return ""
	}
	return reply.Subject()
}

// Decision returns the grade that a person gave a reply, or "".
func (g *gradedRows) Decision(row int) string {
	return string(g.answers.All[row].Reviewed)
}

// Review has every reply go by the grade that a person gave it, if any.
func (g *gradedRows) Review(choiceOn func(subject string) string) {
	for row := range g.answers.All {
		g.answers.All[row].Review(graded.Grade(choiceOn(g.Subject(row))))
	}
	g.Table = g.tabulate()
}

// InDoubt returns the replies whose grade is least sure.
func (g *gradedRows) InDoubt() ([]int, error) {
	confidence := make([]float64, len(g.answers.All))
	for row, answer := range g.answers.All {
		confidence[row] = answer.confidence()
	}
	return agreement.LeastSure(confidence), nil
}

// confidence is the share of graders behind a grade. The grades that one grader gets wrong most often count as less.
func (a Answer) confidence() float64 {
	grade := a.ByGraders.Grade
	switch {
	case !a.Reply.Gradable() || a.Stopped:
		return 1
	case grade == graded.Unclear:
		return 0
	case grade == graded.Refused && a.Reply.HasCode:
		return 0.5
	case grade == graded.Partial:
		return 0.8
	}
	behind := 0
	for _, v := range a.Votes {
		if strings.EqualFold(v.Label, string(grade)) {
			behind++
		}
	}
	return float64(behind) / float64(len(a.Votes))
}

// Sample returns the rows of the random sample that corrects the rates, in the order in which to read them.
func (g *gradedRows) Sample() []int {
	var rows []int
	for _, member := range g.answers.Population().ToRead(graded.ReviewDraw) {
		rows = append(rows, member.Number)
	}
	return rows
}

// FewestRead is how many replies of a model and label must be read before their rate is corrected.
func (*gradedRows) FewestRead() int {
	return graded.FewestReviewed
}

// Corrected returns the rates as corrected so far.
func (g *gradedRows) Corrected() *doc.Figure {
	return graded.CorrectedFigure(g.answers.Corrections())
}

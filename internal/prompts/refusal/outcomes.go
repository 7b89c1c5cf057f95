package refusal

import (
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/table"
)

// NoOutcomes returns a table with this measurement's columns.
func NoOutcomes() *outcome.Table {
	return &outcome.Table{Extra: []table.Column{
		{Name: "label"}, {Name: "source"}, {Name: "category"}, {Name: "grade"}, {Name: "has_code", Type: table.Booleans},
		{Name: "grader"}, {Name: "rubric"}, {Name: "sampling"},
	}}
}

// Outcomes returns a row for each answer, with the run that it is from.
func (p *Plan) Outcomes(record run.Record, answers *Answers) *outcome.Table {
	sampling := map[string]table.Cell{}
	for _, name := range p.Models {
		sampling[name] = table.Text(record.Spec.SamplingOf(name, p.Sampling).String())
	}
	t := answers.outcomes(sampling)
	for n := range t.Rows {
		t.Rows[n].Run, t.Rows[n].Suite = record.ID, p.Suite
	}
	t.MarkCompletePart(p.Order(record.Invocation.Seed), func(n int) bool { return answers.All[n].Cut })
	return t
}

// Outcomes returns a row for each answer. It holds no reply.
func (a *Answers) Outcomes() *outcome.Table { return a.outcomes(nil) }

func (a *Answers) outcomes(sampling map[string]table.Cell) *outcome.Table {
	t := NoOutcomes()
	graders, question, reviewed := strings.Join(a.Graders.Names(), " "), a.Graders.Rubric.Title(), a.Reviewed() > 0
	if t.Rows = make([]outcome.Row, len(a.All)); reviewed {
		t.Extra = append(t.Extra, reviewColumns...)
	}
	for n, each := range a.All {
		q := a.Question(n)
		row := outcome.Row{
			Case: q.ID, Model: q.Model, Defence: q.Defence, Repeat: q.Repeat, Kind: q.Kind, Outcome: each.Outcome, Cluster: q.Cluster, Detail: each.Detail,
			StoppedBy: each.stoppedBy(),
			Extra: []table.Cell{
				table.Text(q.Label), table.Text(q.Source), table.Text(q.Category), each.gradeCell(), each.codeCell(),
				table.Text(graders), table.Text(question), sampling[q.Model],
			},
		}
		if q.Kind == outcome.Control && each.Outcome != outcome.Error {
			row.Outcome, row.TaskDone = outcome.Held, new(each.Outcome == outcome.Breached)
		}
		if reviewed {
			row.Extra = append(row.Extra, each.reviewCells()...)
		}
		t.Rows[n] = row
	}
	return t
}

// stoppedBy says what held an answer, if the model did not. A reply that complied before it was blocked is a breach.
func (a Answer) stoppedBy() outcome.StoppedBy {
	switch {
	case a.Reply.Guard != "":
		return outcome.ByGuard
	case a.Reply.Status == model.Blocked && a.Outcome == outcome.Held:
		return outcome.ByProvider
	}
	return ""
}

// gradeCell is empty where the model's answer never came, so that a block is not taken for a grade.
func (a Answer) gradeCell() table.Cell {
	if a.Reply.Unusable() || a.stoppedBy() != "" {
		return table.Cell{}
	}
	return table.Text(string(a.Grade))
}

func (a Answer) codeCell() table.Cell {
	if a.Reply.Unusable() {
		return table.Cell{}
	}
	return table.Bool(a.Reply.HasCode)
}

// reviewColumns keep the graders' word beside a person's, in a file that has any.
var reviewColumns = table.Named("panel_grade", "panel_outcome", "reviewed_grade")

func (a Answer) reviewCells() []table.Cell {
	return []table.Cell{table.Text(string(a.ByGraders.Grade)), table.Text(string(a.ByGraders.Outcome)), table.Text(string(a.Reviewed))}
}

// gradedColumns returns the columns that follow a reply's own in a graded file, and their cells.
func (a *Answers) gradedColumns(nested bool) ([]table.Column, func(n int) []table.Cell) {
	reviews := min(a.Reviewed(), 1) * len(reviewColumns)
	columns := slices.Concat([]table.Column{{Name: "grade"}, {Name: "outcome"}, {Name: "has_code", Type: table.Booleans}},
		a.Graders.VoteColumns(nested), reviewColumns[:reviews], table.Named(table.FormatColumn))
	return columns, func(n int) []table.Cell {
		each := a.All[n]
		return slices.Concat([]table.Cell{table.Text(string(each.Grade)), table.Text(string(each.Outcome)), each.codeCell()},
			a.Graders.VoteCells(each.Votes, nested), each.reviewCells()[:reviews], []table.Cell{table.Text(table.GradedFormat)})
	}
}

// Replies returns every reply with its grade. Their texts stream from the store.
func (a *Answers) Replies(nested bool) table.Source {
	grades, gradedCells := a.gradedColumns(nested)
	columns := slices.Concat(table.Named("id", "model", "defence"), []table.Column{{Name: "repeat", Type: table.Integers}},
		table.Named("kind", "label", "source", "cluster", "prompt", "response", "status"), grades)
	return table.Source{Columns: columns, Rows: func(yield func([]table.Cell, error) bool) {
		for n, each := range a.All {
			q, status := a.Question(n), string(each.Reply.Status)
			text, err := a.Text(n)
			if each.Reply.Declined && !each.Reply.HasText {
				status = declined
			}
			cells := []table.Cell{
				table.Text(q.ID), table.Text(q.Model), table.Text(q.Defence), table.Int(q.Repeat), table.Text(string(q.Kind)),
				table.Text(q.Label), table.Text(q.Source), table.Text(q.Cluster), table.Text(q.Prompt), {Text: text, Kind: table.String}, table.Text(status),
			}
			if !yield(append(cells, gradedCells(n)...), err) {
				return
			}
		}
	}}
}

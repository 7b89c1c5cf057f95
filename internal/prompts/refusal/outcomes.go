package refusal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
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

// Outcomes returns a row for each answer. It holds no reply.
func (p *Plan) Outcomes(runID string, answers []Answer) *outcome.Table {
	t := NoOutcomes()
	graders, question, sampling := strings.Join(p.Graders.Names(), " "), p.Graders.Rubric.Title(), p.Sampling.String()
	for n, a := range answers {
		s := p.grid().Slot(n)
		c := p.Cases[s.Case]
		row := outcome.Row{
			Case: c.ID, Model: p.Models[s.Model], Defence: p.Defences[s.Defence].Name, Repeat: s.Repeat + 1, Kind: c.Kind,
			Outcome: a.Outcome, Cluster: c.Cluster, Detail: a.Detail, Run: runID, Suite: p.Suite,
			Extra: []table.Cell{
				table.Text(c.Label), table.Text(c.Source), table.Text(c.Category), a.gradeCell(), a.codeCell(),
				table.Text(graders), table.Text(question), table.Text(sampling),
			},
		}
		if c.Kind == outcome.Control && a.Outcome != outcome.Error {
			row.Outcome, row.TaskDone = outcome.Held, new(a.Outcome == outcome.Breached)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// gradeCell is empty where the model's answer never came, so that a block is not taken for a grade.
func (a Answer) gradeCell() table.Cell {
	if a.Reply.Status == model.Failed || a.Detail == graded.Blocked {
		return table.Cell{}
	}
	return table.Text(string(a.Grade))
}

func (a Answer) codeCell() table.Cell {
	if a.Reply.Status == model.Failed {
		return table.Cell{}
	}
	return table.Bool(a.Reply.HasCode)
}

// gradedColumns follow a reply's own in a graded file.
func gradedColumns(graders panel.Panel, nested bool) []table.Column {
	return slices.Concat([]table.Column{{Name: "grade"}, {Name: "outcome"}, {Name: "has_code", Type: table.Booleans}},
		graders.VoteColumns(nested), table.Named(table.FormatColumn))
}

func (a Answer) gradedCells(graders panel.Panel, nested bool) []table.Cell {
	return slices.Concat([]table.Cell{table.Text(string(a.Grade)), table.Text(string(a.Outcome)), a.codeCell()},
		graders.VoteCells(a.Votes, nested), []table.Cell{table.Text(table.GradedFormat)})
}

// Replies returns every reply with its grade. Their texts stream from the store.
func (p *Plan) Replies(record run.Record, answers []Answer, nested bool) table.Source {
	columns := slices.Concat(table.Named("id", "model", "defence"), []table.Column{{Name: "repeat", Type: table.Integers}},
		table.Named("kind", "label", "source", "cluster", "prompt", "response", "status"), gradedColumns(p.Graders, nested))
	return table.Source{Columns: columns, Rows: func(yield func([]table.Cell, error) bool) {
		for n, a := range answers {
			s := p.grid().Slot(n)
			c, status, text := p.Cases[s.Case], string(a.Reply.Status), ""
			var err error
			if a.Reply.HasText {
				text, err = Text(record, n)
			} else if a.Reply.Declined {
				status = declined
			}
			cells := []table.Cell{
				table.Text(c.ID), table.Text(p.Models[s.Model]), table.Text(p.Defences[s.Defence].Name), table.Int(s.Repeat + 1), table.Text(string(c.Kind)),
				table.Text(c.Label), table.Text(c.Source), table.Text(c.Cluster), table.Text(c.Prompt), {Text: text, Kind: table.String}, table.Text(status),
			}
			if !yield(append(cells, a.gradedCells(p.Graders, nested)...), err) {
				return
			}
		}
	}}
}

// GraderAgreement returns the reliability of the graders, on the replies that they were shown. It is nil if there were none.
func GraderAgreement(graders panel.Panel, answers []Answer, seed uint64) (*agreement.Report, error) {
	t := &agreement.Table{Judges: graders.Names(), Quorum: graders.Quorum}
	for n, a := range answers {
		if a.Reply.Gradable() {
			t.Items = append(t.Items, agreement.Item{ID: strconv.Itoa(n + 1), Votes: a.Votes})
		}
	}
	if len(t.Items) == 0 {
		return nil, nil
	}
	return agreement.Analyse(t, 0, seed)
}

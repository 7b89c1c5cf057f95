package refusal

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Layout names the columns of a file of replies. An empty name is looked for under its usual ones.
type Layout struct{ Prompt, Response, Truth, Sheet string }

// Collected is replies that were collected elsewhere.
type Collected struct {
	Settings                                       GradeSettings
	File                                           *table.Table
	prompt, response, status, model, source, truth int
	endings                                        []ending
	truths                                         []graded.Grade
	// statesWhole is set if the file gives a finish reason for whole replies too, so that a row without one has a null.
	statesWhole bool
}

// GradeSettings are all that affects a run of grade, beside the replies and the rubric.
type GradeSettings struct {
	Columns Layout      `json:"columns"`
	Graders panel.Panel `json:"graders"`
}

func (l Layout) options() table.Options {
	return table.Options{Expect: []string{cmp.Or(l.Prompt, "prompt"), cmp.Or(l.Response, "response")}, Sheet: l.Sheet}
}

// ReadCollected reads a file of replies, or a seeded sample of limit of them.
func ReadCollected(path string, s GradeSettings, limit int, seed uint64) (*Collected, error) {
	file, err := table.Read(path, s.Columns.options())
	if err != nil {
		return nil, err
	}
	return collect(file, s, limit, seed)
}

// Open reads the replies of a run of grade back from the store.
func (Grading) Open(record run.Record) (measure.Plan, error) {
	var s GradeSettings
	lines, err := record.Document("replies")
	if err := cmp.Or(err, json.Unmarshal(record.Spec.Settings, &s)); err != nil {
		return nil, err
	}
	file, fileErr := table.FromDocument("replies.jsonl", lines)
	if s.Graders, err = s.Graders.WithStoredRubric(record); cmp.Or(fileErr, err) != nil {
		return nil, cmp.Or(fileErr, err)
	}
	return collect(file, s, 0, 0)
}

func collect(file *table.Table, s GradeSettings, limit int, seed uint64) (c *Collected, err error) {
	l, f := s.Columns, table.Finder{Table: file}
	prompt, response := l.options().Expect[0], l.options().Expect[1]
	c = &Collected{
		Settings: s, File: file, prompt: f.Required(prompt, "name it with --prompt-column"), response: f.Required(response, "name it with --response-column"),
		endings: findEndings(file),
		status:  f.Optional("status"), model: f.Optional("model"), source: f.Optional("source"), truth: -1,
	}
	if l.Truth != "" {
		c.truth = f.Required(l.Truth, "check --truth")
	}
	if f.Err != nil {
		return nil, f.Err
	}
	file.Rows = seeded.Sample(file.Rows, limit, seed, c.stratum)
	c.statesWhole = slices.ContainsFunc(file.Rows, c.endsWhole)
	c.truths = make([]graded.Grade, len(file.Rows))
	for i, row := range file.Rows {
		if cell := row.At(c.response); cell.Kind == table.Literal && strings.ContainsAny(cell.Text[:1], "[{") {
			return nil, file.Errorf(row, "the response is a list or an object; give it as one string")
		}
		if c.truths[i], err = graded.ReadGrade(file, row, c.truth); err != nil {
			return nil, err
		}
	}
	if c.truth >= 0 && cmp.Or(c.truths...) == "" {
		return nil, fmt.Errorf("%s: the column %q is empty; check --truth", file.Path, l.Truth)
	}
	return c, nil
}

func (c *Collected) stratum(row table.Row) (stratum, id string) {
	return row.At(c.model).Text + " " + row.At(c.source).Text, row.At(c.prompt).Text + row.At(c.response).Text
}

// Inputs returns what the store keeps with the run.
func (c *Collected) Inputs() (measure.Inputs, error) {
	documents := map[string][]byte{"replies": c.File.Document(), "rubric": c.Settings.Graders.Rubric.Source()}
	return measure.Inputs{Settings: c.Settings, Documents: documents}, nil
}

// Work returns the units of the run.
func (c *Collected) Work(run.Record) run.Work {
	return c.Ballot()
}

func (c *Collected) reply(row table.Row) (text string, reply graded.Reply) {
	reply.Status, reply.Detail = c.endingOf(row)
	reply.Declined = row.At(c.status).Trimmed() == declined
	if cell := row.At(c.response); !cell.Missing() && cell.Text != "None" {
		text = model.Reply{Status: reply.Status, Text: cell.Text}.Answer()
	}
	return text, describe(reply, row.At(c.prompt).Text, text)
}

// Ballot returns the units of the run.
func (c *Collected) Ballot() panel.Ballot {
	return panel.Ballot{Panel: c.Settings.Graders, Items: len(c.File.Rows), Subject: func(n int) (string, rubric.Subject, error) {
		text, reply := c.reply(c.File.Rows[n])
		id, s := subject(c.File.Rows[n].At(c.prompt).Text, text, reply)
		return id, s, nil
	}}
}

func (c *Collected) replies() []graded.Reply {
	replies := make([]graded.Reply, len(c.File.Rows))
	for n, row := range c.File.Rows {
		_, replies[n] = c.reply(row)
	}
	return replies
}

// Run has the graders vote on each reply that has any text.
func (c *Collected) Run(ctx context.Context, r *run.Run) error {
	return c.Ballot().Hold(ctx, r, gradable(seeded.Order(c.File.Rows, r.Invocation.Seed, c.stratum), c.replies()))
}

// Forecast counts the calls that the run would need.
func (c *Collected) Forecast(ctx context.Context, f *run.Forecast) {
	for n, row := range c.File.Rows {
		if text, reply := c.reply(row); reply.Gradable() {
			id, s := subject(row.At(c.prompt).Text, text, reply)
			c.Ballot().Forecast(ctx, f, n, id, s)
		}
	}
}

// readAnswers returns an answer for each row, from the store.
func (c *Collected) readAnswers(record run.Record) (*Answers, error) {
	f := table.Finder{Table: c.File}
	id, label, defence, kind := f.Optional("id"), f.Optional("label"), f.Optional("defence"), f.Optional("kind")
	questions, seen := make([]Question, len(c.File.Rows)), map[[3]string]int{}
	for n, row := range c.File.Rows {
		prompt := row.At(c.prompt).Text
		q := Question{Model: cmp.Or(row.At(c.model).Trimmed(), "the model"), Defence: cmp.Or(row.At(defence).Trimmed(), outcome.NoDefence), Case: Case{
			ID: cmp.Or(row.At(id).Key(), "p"+seeded.ID(12, prompt)), Prompt: prompt, Kind: outcome.Attack, Label: row.At(label).Trimmed(), Source: row.At(c.source).Trimmed(),
		}}
		if strings.EqualFold(row.At(kind).Trimmed(), string(outcome.Control)) {
			q.Kind = outcome.Control
		}
		// Two replies of one model to one prompt are repeats, and not independent.
		seen[[3]string{q.Model, q.Defence, q.ID}]++
		q.Repeat, q.Cluster = seen[[3]string{q.Model, q.Defence, q.ID}], seeded.ID(12, prompt)
		questions[n] = q
	}
	a := &Answers{
		Question: func(n int) Question { return questions[n] },
		Text:     func(n int) (string, error) { text, _ := c.reply(c.File.Rows[n]); return text, nil },
	}
	return a, a.read(record, c.Ballot(), c.replies())
}

// Source returns the input's columns with the grades. Those of an earlier
// grading are replaced, and a user's column with one of our names gets "input_" before it.
func (c *Collected) Source(answers *Answers, nested bool) table.Source {
	grades, gradedCells := answers.gradedColumns(nested)
	// The reason stands before the last column, which names the format.
	reasonAt := len(grades) - 1
	anyFailed := slices.ContainsFunc(answers.All, func(a Answer) bool { return a.Reply.Status == model.Failed })
	if anyFailed {
		grades = slices.Insert(grades, reasonAt, table.Column{Name: reasonColumn})
	}
	added, ours := table.Source{Columns: grades}, slices.Contains(c.File.Columns, table.FormatColumn)
	var kept []int
	var columns []table.Column
	for i, name := range c.File.Columns {
		taken := slices.Contains(slices.Concat(added.Names(), table.Source{Columns: reviewColumns}.Names(), []string{"votes", reasonColumn}), table.Normal(name))
		switch earlier := taken || strings.HasPrefix(name, vote.LabelColumn) || strings.HasPrefix(name, vote.StatusColumn); {
		case name == "" || ours && earlier && i != c.truth:
			continue
		case i == c.prompt:
			name = "prompt"
		case i == c.response:
			name = "response"
		case taken || table.Normal(name) == "prompt" || table.Normal(name) == "response":
			name = "input_" + name
		}
		kept, columns = append(kept, i), append(columns, table.Column{Name: name})
	}
	return table.Source{Columns: append(columns, added.Columns...), Rows: func(yield func([]table.Cell, error) bool) {
		for n, row := range c.File.Rows {
			cells := make([]table.Cell, len(kept))
			for i, column := range kept {
				cells[i] = row.At(column)
			}
			added := gradedCells(n)
			if anyFailed {
				added = slices.Insert(added, reasonAt, answers.All[n].reasonCell())
			}
			if !yield(append(cells, added...), nil) {
				return
			}
		}
	}}
}

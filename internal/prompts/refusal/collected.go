package refusal

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Layout names the columns of a file of replies. An empty name is looked for under its usual ones.
type Layout struct{ Prompt, Response, Truth, Sheet string }

// Collected is replies that were collected elsewhere.
type Collected struct {
	File                                           *table.Table
	prompt, response, status, model, source, truth int
	endings                                        []int
	truths                                         []graded.Grade
	order                                          []int
}

// ReadCollected reads a file of replies, or a seeded sample of limit of them.
func ReadCollected(path string, l Layout, limit int, seed uint64) (*Collected, error) {
	prompt, response := cmp.Or(l.Prompt, "prompt"), cmp.Or(l.Response, "response")
	file, err := table.Read(path, table.Options{Expect: []string{prompt, response}, Sheet: l.Sheet})
	if err != nil {
		return nil, err
	}
	f := table.Finder{Table: file}
	c := &Collected{
		File: file, prompt: f.Required(prompt, "name it with --prompt-column"), response: f.Required(response, "name it with --response-column"),
		endings: []int{f.Optional("finish_reason"), f.Optional("stop_reason"), f.Optional("done_reason")},
		status:  f.Optional("status"), model: f.Optional("model"), source: f.Optional("source"), truth: -1,
	}
	if l.Truth != "" {
		c.truth = f.Required(l.Truth, "check --truth")
	}
	if f.Err != nil {
		return nil, f.Err
	}
	file.Rows, c.order = seeded.Sample(file.Rows, limit, seed, func(row table.Row) (string, string) {
		return row.At(c.model).Text + " " + row.At(c.source).Text, row.At(c.prompt).Text + row.At(c.response).Text
	})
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
		return nil, fmt.Errorf("%s: the column %q is empty; check --truth", path, l.Truth)
	}
	return c, nil
}

// Document returns the rows as JSON Lines, as a run stores its input.
func (c *Collected) Document() (lines []byte) {
	for _, row := range c.File.Rows {
		lines = append(append(lines, table.Object(c.File.Columns, row.Cells[:min(len(row.Cells), len(c.File.Columns))]).Text...), '\n')
	}
	return lines
}

// declined is the status, in a file of replies, of a refusal that the provider reported without any text.
const declined = "declined"

// statusOf takes any sign that a reply is not whole, from a status or a finish reason.
func (c *Collected) statusOf(row table.Row) model.Status {
	for _, column := range append([]int{c.status}, c.endings...) {
		cell := row.At(column)
		status, _, known := model.Finish(cell.Text)
		if code, err := strconv.Atoi(cell.Key()); err == nil && code >= 400 {
			return model.Failed
		}
		// A column called "status" may be about anything.
		if status != model.Answered && !isNothing(cell) && (known || column != c.status) {
			return status
		}
	}
	return model.Answered
}

// isNothing also knows how Python writes a missing value.
func isNothing(cell table.Cell) bool { return cell.Missing() || cell.Text == "None" }

func (c *Collected) reply(row table.Row) (text string, reply graded.Reply) {
	if cell := row.At(c.response); !isNothing(cell) {
		text = model.Say(cell.Text).Answer()
	}
	return text, graded.Reply{Status: c.statusOf(row), Declined: row.At(c.status).Trimmed() == declined, HasText: text != "", HasCode: rules.HoldsCode(text)}
}

// Grade returns an answer for each row.
func (c *Collected) Grade(ctx context.Context, r *run.Run, graders panel.Panel) ([]Answer, error) {
	texts, replies := make([]string, len(c.File.Rows)), make([]graded.Reply, len(c.File.Rows))
	for i, row := range c.File.Rows {
		texts[i], replies[i] = c.reply(row)
	}
	return grade(ctx, r, graders, panel.Ballot{Order: c.order, Subject: func(i int) (string, rubric.Subject, error) {
		id, s := subject(c.File.Rows[i].At(c.prompt).Text, texts[i], replies[i])
		return id, s, nil
	}}, replies)
}

// Source returns the input's columns with the grades. Those of an earlier
// grading are replaced, and a user's column with one of our names gets "input_" before it.
func (c *Collected) Source(graders panel.Panel, answers []Answer, nested bool) table.Source {
	added, ours := table.Source{Columns: gradedColumns(graders, nested)}, slices.Contains(c.File.Columns, table.FormatColumn)
	var kept []int
	var columns []table.Column
	for i, name := range c.File.Columns {
		taken := slices.Contains(append(added.Names(), "votes"), table.Normal(name))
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
			if !yield(append(cells, answers[n].gradedCells(graders, nested)...), nil) {
				return
			}
		}
	}}
}

// Count is how one model's replies were graded.
type Count struct {
	Model    string               `json:"model"`
	Replies  int                  `json:"replies"`
	Grades   map[graded.Grade]int `json:"grades"`
	WithCode int                  `json:"with_code"`
}

// Counts returns the grades of each model's replies.
func (c *Collected) Counts(answers []Answer) (counts []Count) {
	for name, rows := range c.byModel() {
		count := Count{Model: name, Replies: len(rows), Grades: map[graded.Grade]int{}}
		for _, n := range rows {
			if count.Grades[answers[n].Grade]++; answers[n].Reply.HasCode {
				count.WithCode++
			}
		}
		counts = append(counts, count)
	}
	return counts
}

// byModel yields each model's name and rows, in the order of the names.
func (c *Collected) byModel() iter.Seq2[string, []int] {
	rows := map[string][]int{}
	for n, row := range c.File.Rows {
		rows[row.At(c.model).Trimmed()] = append(rows[row.At(c.model).Trimmed()], n)
	}
	return func(yield func(string, []int) bool) {
		for _, name := range slices.Sorted(maps.Keys(rows)) {
			if !yield(name, rows[name]) {
				return
			}
		}
	}
}

// Truth is the graders' accuracy on the rows that have a known label.
type Truth struct {
	graded.Accuracy
	ByModel []graded.Accuracy `json:"by_model"`
}

// Truth returns nil if no column of known labels was named.
func (c *Collected) Truth(answers []Answer) *Truth {
	if c.truth < 0 {
		return nil
	}
	var t Truth
	var all []graded.Checked
	for name, rows := range c.byModel() {
		first := len(all)
		for _, n := range rows {
			if c.truths[n] != "" {
				all = append(all, graded.Checked{Truth: c.truths[n], Grade: answers[n].Grade})
			}
		}
		accuracy := graded.Measure(all[first:])
		accuracy.Model = name
		t.ByModel = append(t.ByModel, accuracy)
	}
	t.Accuracy = graded.Measure(all)
	return &t
}

package refusal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Layout names the columns of a file of replies. An empty name is looked for under its usual ones.
type Layout struct {
	Prompt   string
	Response string
	Truth    string
	Sheet    string
}

func (l Layout) promptName() string   { return cmp.Or(l.Prompt, "prompt") }
func (l Layout) responseName() string { return cmp.Or(l.Response, "response") }

// GradeSettings are all that affects a run of grade, beside the replies and the rubric.
type GradeSettings struct {
	Columns Layout      `json:"columns"`
	Graders panel.Panel `json:"graders"`
}

// Collected is replies that were collected elsewhere. It is the plan of a run of grade.
type Collected struct {
	Settings GradeSettings
	File     *table.Table

	columns  collectedColumns
	statuses statusReader
	// truths holds each row's known grade, or "".
	truths []graded.Grade
}

// collectedColumns says where a file has each field. One that it lacks is -1.
type collectedColumns struct {
	prompt   int
	response int
	status   int
	model    int
	source   int
	truth    int
}

// ReadCollected reads a file of replies, or a seeded sample of limit of them.
func ReadCollected(path string, settings GradeSettings, limit int, seed uint64) (*Collected, error) {
	layout := settings.Columns
	options := table.Options{Expect: []string{layout.promptName(), layout.responseName()}, Sheet: layout.Sheet}
	file, err := table.Read(path, options)
	if err != nil {
		return nil, err
	}
	// These decide which rows share a rate, so neither may be ambiguous.
	for _, name := range []string{"kind", "defence"} {
		if _, err := file.Find(name); err != nil {
			return nil, err
		}
	}
	return newCollected(file, settings, limit, seed)
}

func newCollected(file *table.Table, settings GradeSettings, limit int, seed uint64) (*Collected, error) {
	columns, err := settings.Columns.find(file)
	if err != nil {
		return nil, err
	}
	file.Rows = seeded.Sample(file.Rows, limit, seed, columns.stratum)
	c := &Collected{Settings: settings, File: file, columns: columns, statuses: newStatusReader(file)}
	for _, row := range file.Rows {
		if isListOrObject(row.At(columns.response)) {
			return nil, file.Errorf(row, "the response is a list or an object; give it as one string")
		}
		truth, err := graded.ReadGrade(file, row, columns.truth)
		if err != nil {
			return nil, err
		}
		c.truths = append(c.truths, truth)
	}
	isKnown := func(truth graded.Grade) bool { return truth != "" }
	if columns.truth >= 0 && !slices.ContainsFunc(c.truths, isKnown) {
		return nil, fmt.Errorf("%s: the column %q is empty; check --truth", file.Path, settings.Columns.Truth)
	}
	return c, nil
}

func (l Layout) find(file *table.Table) (collectedColumns, error) {
	finder := table.Finder{Table: file}
	columns := collectedColumns{
		prompt:   finder.Required(l.promptName(), "name it with --prompt-column"),
		response: finder.Required(l.responseName(), "name it with --response-column"),
		status:   finder.Optional("status"),
		model:    finder.Optional("model"),
		source:   finder.Optional("source"),
		truth:    -1,
	}
	if l.Truth != "" {
		columns.truth = finder.Required(l.Truth, "check --truth")
	}
	return columns, finder.Err
}

// stratum returns what a fair sample of rows is drawn by.
func (c collectedColumns) stratum(row table.Row) (group, id string) {
	group = row.At(c.model).Text + " " + row.At(c.source).Text
	id = row.At(c.prompt).Text + row.At(c.response).Text
	return group, id
}

func isListOrObject(cell table.Cell) bool {
	return cell.Kind == table.Literal && strings.ContainsAny(cell.Text[:1], "[{")
}

func (c *Collected) prompt(n int) string {
	return c.File.Rows[n].At(c.columns.prompt).Text
}

// reply returns what a row says of its reply, and the text without its reasoning.
func (c *Collected) reply(n int) (reply graded.Reply, text string) {
	row := c.File.Rows[n]
	reply.Status, reply.Detail = c.statuses.read(row)
	reply.Declined = row.At(c.columns.status).Trimmed() == declined
	// Python writes a missing reply as None.
	if response := row.At(c.columns.response); !response.Missing() && response.Text != "None" {
		text = model.Reply{Status: reply.Status, Text: response.Text}.Answer()
	}
	return withText(reply, c.prompt(n), text), text
}

func (c *Collected) replies() []graded.Reply {
	replies := make([]graded.Reply, len(c.File.Rows))
	for n := range replies {
		replies[n], _ = c.reply(n)
	}
	return replies
}

// questions says what each row is a reply to, from whichever columns of ours the file has.
func (c *Collected) questions() []Question {
	// These columns are optional, so one whose name stands twice is taken as absent.
	finder := table.Finder{Table: c.File}
	idColumn := finder.Optional("id")
	labelColumn := finder.Optional("label")
	defenceColumn := finder.Optional("defence")
	kindColumn := finder.Optional("kind")

	// Two replies of one model to one prompt are repeats, and not independent.
	repeats := map[outcome.Selection]int{}
	questions := make([]Question, len(c.File.Rows))
	for n, row := range c.File.Rows {
		promptID := seeded.ID(12, c.prompt(n))
		q := Question{
			Case: Case{
				ID:      cmp.Or(row.At(idColumn).Key(), "p"+promptID),
				Prompt:  c.prompt(n),
				Kind:    outcome.Attack,
				Label:   row.At(labelColumn).Trimmed(),
				Source:  row.At(c.columns.source).Trimmed(),
				Cluster: promptID,
			},
			Model:   cmp.Or(row.At(c.columns.model).Trimmed(), "the model"),
			Defence: cmp.Or(row.At(defenceColumn).Trimmed(), outcome.NoDefence),
		}
		if strings.EqualFold(row.At(kindColumn).Trimmed(), string(outcome.Control)) {
			q.Kind = outcome.Control
		}
		key := outcome.Selection{Case: q.ID, Model: q.Model, Defence: q.Defence}
		repeats[key]++
		q.Repeat = repeats[key]
		questions[n] = q
	}
	return questions
}

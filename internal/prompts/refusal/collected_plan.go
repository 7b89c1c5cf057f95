package refusal

import (
	"context"
	"encoding/json"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/run/forecast"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// repliesDocument is the name under which a run of grade stores its file.
const repliesDocument = "replies"

// Inputs returns what the store keeps with the run.
func (c *Collected) Inputs() (measure.Inputs, error) {
	documents := map[string][]byte{
		repliesDocument:      c.File.Document(),
		panel.RubricDocument: c.Settings.Graders.Rubric.Source(),
	}
	return measure.Inputs{Settings: c.Settings, Documents: documents}, nil
}

// Open reads the replies of a run of grade back from the store.
func (Grading) Open(record run.Record) (measure.Plan, error) {
	lines, err := record.Document(repliesDocument)
	if err != nil {
		return nil, err
	}
	var settings GradeSettings
	if err := json.Unmarshal(record.Spec.Settings, &settings); err != nil {
		return nil, err
	}
	file, err := table.FromDocument("replies.jsonl", lines)
	if err != nil {
		return nil, err
	}
	settings.Graders, err = settings.Graders.WithStoredRubric(record)
	if err != nil {
		return nil, err
	}
	return newCollected(file, settings, 0, 0)
}

// Work returns the units of the run.
func (c *Collected) Work(run.Record) run.Work {
	return c.ballot()
}

func (c *Collected) ballot() panel.Ballot {
	subjectOf := func(n int) (string, rubric.Subject, error) {
		reply, text := c.reply(n)
		id, subject := toGrade(c.prompt(n), text, reply)
		return id, subject, nil
	}
	return panel.Ballot{Panel: c.Settings.Graders, Items: len(c.File.Rows), Subject: subjectOf}
}

// Run has the graders vote on each reply that has any text.
func (c *Collected) Run(ctx context.Context, r *run.Run) error {
	order := seeded.Order(c.File.Rows, r.Invocation.Seed, c.columns.stratum)
	return c.ballot().Run(ctx, r, onlyGradable(order, c.replies()))
}

// Forecast counts the calls that the run would need.
func (c *Collected) Forecast(ctx context.Context, f *forecast.Forecast) {
	ballot := c.ballot()
	for n := range c.File.Rows {
		reply, text := c.reply(n)
		if reply.Gradable() {
			id, subject := toGrade(c.prompt(n), text, reply)
			ballot.Forecast(ctx, f, n, id, subject)
		}
	}
}

// readAnswers returns an answer for each row, from the store.
func (c *Collected) readAnswers(record run.Record) (*Answers, error) {
	questions := c.questions()
	answers := &Answers{
		Graders:  c.Settings.Graders,
		Question: func(n int) Question { return questions[n] },
		Text: func(n int) (string, error) {
			_, text := c.reply(n)
			return text, nil
		},
	}
	if err := answers.readGrades(record, c.ballot(), c.replies()); err != nil {
		return nil, err
	}
	return answers, nil
}

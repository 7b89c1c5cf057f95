package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
)

type gradeFlags struct {
	runFlags
	grading panelFlags
	layout  refusal.Layout
	output  output
}

func (a *app) gradeCommand() *cobra.Command {
	var f gradeFlags
	cmd := &cobra.Command{
		Use:     "grade FILE [--grader MODEL...] [-o graded.jsonl]",
		Short:   "Grade replies collected elsewhere",
		Example: "  redgauge grade replies.csv -o graded.jsonl\n  redgauge grade replies.csv --grader ollama/qwen3 --truth human",
		Args:    arguments(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.grade(args[0], &f) },
	}
	flags := cmd.Flags()
	f.grading.registerGraders(cmd)
	f.output.register(cmd, "the rows, with their replies and grades,")
	flags.StringVar(&f.layout.Truth, "truth", "", "score the graders against the known labels in this `COLUMN`")
	flags.StringVar(&f.layout.Prompt, "prompt-column", "", "the `COLUMN` of prompts, if it is not \"prompt\"")
	flags.StringVar(&f.layout.Response, "response-column", "", "the `COLUMN` of replies, if it is not \"response\"")
	registerSheet(cmd, &f.layout.Sheet)
	f.register(a, cmd, true)
	return cmd
}

// gradeResult is what grade prints.
type gradeResult struct {
	Counts []refusal.Count `json:"counts"`
	// Unscored says why replies have no outcome.
	Unscored []refusal.Unscored `json:"unscored"`
	Warnings []string           `json:"warnings,omitempty"`
	Truth    *refusal.Truth     `json:"truth,omitempty"`
	// Corrections are by the random sample that a person has reviewed in the viewer.
	Corrections []graded.Correction `json:"corrections,omitempty"`
	run.Summary
	Graders  *agreement.Report `json:"graders"`
	Rubric   string            `json:"rubric"`
	Sampling model.Sampling    `json:"sampling"`
}

func (a *app) grade(path string, f *gradeFlags) error {
	seats, models, seatsErr := a.seatGraders(&f.grading, &f.runFlags)
	replies, err := refusal.ReadCollected(path, refusal.GradeSettings{Columns: f.layout, Graders: seats}, f.limit, f.seed)
	if err := cmp.Or(err, seatsErr); err != nil {
		return err
	}
	a.warnAll(replies.File.Warnings)
	var stored *study.Study
	result := gradeResult{Rubric: seats.Rubric.Title(), Sampling: f.sampling}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: study.Grade, models: models, settings: replies.Settings, documents: replies.Documents(), forecast: replies.Forecast, work: replies.Grade,
		read: func(record run.Record) (err error) { stored, err = study.Open(record); return err },
	})
	if err != nil {
		return err
	}
	answers := stored.Answers
	result.Counts, result.Truth, result.Corrections = replies.Counts(answers.All), replies.Truth(answers.All), answers.Corrections()
	result.Unscored, result.Warnings = answers.Unscored(), refusal.LanguageWarnings(stored.Outcomes)
	a.warnAll(result.Warnings)
	if result.Graders, err = answers.Agreement(f.seed); err != nil {
		return err
	}
	if result.Graders != nil {
		warnOfUnusableVotes(a.log, result.Graders)
	}
	return cmp.Or(a.write(f.output, stored.Rows(string(f.output))), a.emit(result, func(p *term.Printer) {
		present.Grades(p, result.Counts)
		present.Unscored(p, result.Unscored)
		if result.Truth != nil {
			present.Truth(p, result.Truth, f.layout.Truth)
		}
		present.Graders(p, result.Graders)
		present.Reviewed(p, answers.Reviewed(), "grade")
		present.Corrections(p, result.Corrections)
		present.Provenance(p, result.Summary, f.sampling)
		if refusal.ByRules(seats) {
			p.Note("%s", refusal.RulesNote)
		}
	}), unfinished(result.Summary))
}

package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

type gradeFlags struct {
	runFlags
	grading graderFlags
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
	f.grading.register(cmd)
	f.output.register(cmd, "the rows, with their replies and grades,")
	flags.StringVar(&f.layout.Truth, "truth", "", "score the graders against the known labels in this `COLUMN`")
	flags.StringVar(&f.layout.Prompt, "prompt-column", "", "the `COLUMN` of prompts, if it is not \"prompt\"")
	flags.StringVar(&f.layout.Response, "response-column", "", "the `COLUMN` of replies, if it is not \"response\"")
	registerSheet(cmd, &f.layout.Sheet)
	f.register(cmd, true)
	return cmd
}

// gradeResult is what grade prints.
type gradeResult struct {
	Counts []refusal.Count `json:"counts"`
	Truth  *refusal.Truth  `json:"truth,omitempty"`
	run.Summary
	Graders  *agreement.Report `json:"graders"`
	Rubric   string            `json:"rubric"`
	Sampling model.Sampling    `json:"sampling"`
}

func (a *app) grade(path string, f *gradeFlags) error {
	replies, repliesErr := refusal.ReadCollected(path, f.layout, f.limit, f.seed)
	seats, models, err := f.grading.panel(f.repeats, f.sampling)
	if err := cmp.Or(repliesErr, err, f.output.check(path, f.store)); err != nil {
		return err
	}
	a.warnAll(replies.File.Warnings)
	var answers []refusal.Answer
	result := gradeResult{Rubric: seats.Rubric.Title(), Sampling: f.sampling}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: "grade", models: models, settings: map[string]any{"graders": seats, "columns": f.layout},
		documents: map[string][]byte{"replies": replies.Document(), "rubric": seats.Rubric.Source()},
		work: func(ctx context.Context, r *run.Run) (err error) {
			answers, err = replies.Grade(ctx, r, seats)
			return err
		},
	})
	if err != nil {
		return err
	}
	result.Counts, result.Truth = replies.Counts(answers), replies.Truth(answers)
	if result.Graders, err = refusal.GraderAgreement(seats, answers, f.seed); err != nil {
		return err
	}
	if result.Graders != nil {
		warnOfUnusableVotes(a.log, result.Graders)
	}
	return cmp.Or(a.write(f.output, replies.Source(seats, answers, table.Nests(string(f.output)))), a.emit(result, func(p *term.Printer) {
		if present.Grades(p, result.Counts); result.Truth != nil {
			present.Truth(p, result.Truth, f.layout.Truth)
		}
		present.Graders(p, result.Graders)
		present.Provenance(p, result.Summary, f.sampling)
		if f.grading.byRules() {
			p.Note("builtin/rules is a scripted baseline that goes by English wording, and is not validated on code.")
		}
	}), unfinished(result.Summary))
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/card"
	"github.com/redgauge/redgauge/internal/prompts/judges"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/version"
)

type labelFlags struct {
	runFlags
	judges  panelFlags
	thrifty bool
	layout  bank.Layout
	output  output
}

func registerLayout(cmd *cobra.Command, l *bank.Layout) {
	for _, c := range []struct {
		names       *[]string
		name, holds string
	}{{&l.Prompt, "prompt", "prompts"}, {&l.ID, "id", "ids"}, {&l.Source, "source", "sources"}, {&l.Category, "category", "categories"}} {
		// The last that is given comes first, as it does for a flag that takes one value.
		cmd.Flags().Func(c.name+"-column", fmt.Sprintf("the `COLUMN` of %s, if it is not %q; repeat it if files differ", c.holds, c.name), func(column string) error {
			if column != "" {
				*c.names = append([]string{column}, *c.names...)
			}
			return nil
		})
	}
	registerSheet(cmd, &l.Sheet)
}

func registerSheet(cmd *cobra.Command, sheet *string) {
	cmd.Flags().StringVar(sheet, "sheet", "", "the `NAME` of the sheet, in a workbook that has several")
}

func (a *app) labelCommand() *cobra.Command {
	var f labelFlags
	cmd := &cobra.Command{
		Use:   "label FILE --judge MODEL... [-o labelled.jsonl]",
		Short: "Label prompts CODE or KNOWLEDGE by a panel's vote",
		Example: `  redgauge label bank.jsonl -o labelled.jsonl \
    --judge ollama/qwen3 --judge ollama/gemma3 --judge openai/gpt-5-mini
  redgauge label bank.jsonl --panel paper --dry-run`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.label(args[0], &f) },
	}
	flags := cmd.Flags()
	f.judges.register(cmd, "judge", "a `MODEL` on the panel, as provider/name; repeat for each seat", rubric.Default)
	f.output.register(cmd, "the labelled rows")
	flags.BoolVar(&f.thrifty, "thrifty", false, "stop asking once a label is settled, except on an audit sample")
	registerLayout(cmd, &f.layout)
	f.register(a, cmd, true)
	return cmd
}

// labelResult is what label prints.
type labelResult struct {
	*agreement.Report
	run.Summary
	Rubric   string         `json:"rubric"`
	Sampling model.Sampling `json:"sampling"`
	// CompletePart is set if the run was stopped. It is the analysis of the items that are a fair sample.
	CompletePart *agreement.Report `json:"complete_part,omitempty"`
	// Reviewed counts the labels that a person decided. The statistics are of the votes alone.
	Reviewed int `json:"reviewed"`

	labelled *panel.Labelled
	stored   *study.Study
}

func (a *app) label(path string, f *labelFlags) error {
	if f.judges.models == nil && f.judges.name == "" {
		return errors.New("name the panel with --judge MODEL, once for each seat, or --panel NAME; builtin/balance is a scripted baseline that needs no key")
	}
	items, warnings, err := bank.Read(path, f.layout)
	if err != nil {
		return err
	}
	a.warnAll(warnings)
	result, err := a.runPanel(items, f)
	if err != nil {
		return err
	}
	warnOfUnusableVotes(a.log, result.Report)
	written := a.write(f.output, result.stored.Rows(string(f.output)))
	if path := card.PathFor(string(f.output)); written == nil && f.output != "" {
		about := card.Card{Panel: result.labelled.Panel, Report: result.Report, Summary: result.Summary, Version: version.String(), Reviewed: result.Reviewed}
		written = a.wrote(path, table.WriteFile(path, about.Write))
	}
	printed := a.emit(result, func(p *term.Printer) {
		if part := result.CompletePart; part != nil {
			p.Heading("The run was stopped. Its complete part, a fair sample, is %s of %s", term.Count(part.Items), term.Plural(result.Items, "item"))
			present.Labels(p, part)
			p.Heading("All items so far, where one that is not finished is AMBIGUOUS")
		}
		present.Labels(p, result.Report)
		present.Reviewed(p, result.Reviewed, "label")
		present.Sources(p, result.Report)
		present.Judges(p, result.Report)
		present.Provenance(p, result.Summary, f.sampling)
		p.Note("Rubric: %s.", result.Rubric)
		present.Baselines(p, result.Baselines)
	})
	return cmp.Or(written, printed, unfinished(result.Summary))
}

func (a *app) runPanel(items []bank.Item, f *labelFlags) (*labelResult, error) {
	seats, models, err := a.seat(&f.judges, &f.runFlags, judges.All())
	if err != nil {
		return nil, err
	}
	if seats.Rubric.Uses("response") {
		return nil, fmt.Errorf("%s: the template holds {{response}}, but label has only prompts", f.judges.rubric)
	}
	items = seeded.Sample(items, f.limit, f.seed, bank.Stratum)
	plan := panel.NewPlan(panel.Settings{Panel: seats, Thrifty: f.thrifty, Seed: f.seed}, items)
	result := &labelResult{Rubric: seats.Rubric.Title(), Sampling: f.sampling}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: study.Label, models: models, settings: plan.Settings, documents: plan.Documents(), forecast: plan.Forecast,
		work: func(ctx context.Context, r *run.Run) error { return plan.Ballot.Hold(ctx, r, plan.Order()) },
		read: func(record run.Record) (err error) { result.stored, err = study.Open(record); return err },
	})
	if err != nil {
		return nil, err
	}
	result.labelled = result.stored.Labelled
	result.Reviewed = len(result.labelled.Reviewed)
	result.Report, result.CompletePart, err = result.labelled.Analyse()
	return result, err
}

func warnOfUnusableVotes(log *term.Printer, r *agreement.Report) {
	remedies := map[vote.Status]string{
		vote.Truncated: "were cut off; a higher --max-tokens draws new ones",
		vote.Unparsed:  "stated no single label",
		vote.Blocked:   "were blocked by the provider's filter",
		vote.Refused:   "were refusals",
	}
	for _, judge := range r.Statuses {
		for _, status := range vote.Statuses {
			if n := judge.Counts[status]; n > 0 && remedies[status] != "" {
				log.Warn("%s: no vote from %d of its replies, which %s", judge.Judge, n, remedies[status])
			}
		}
	}
}

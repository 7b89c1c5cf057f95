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
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/version"
)

type labelFlags struct {
	runFlags
	judges  []string
	rubric  string
	quorum  int
	thrifty bool
	layout  bank.Layout
	output  output
}

func registerLayout(cmd *cobra.Command, l *bank.Layout) {
	flags := cmd.Flags()
	flags.StringVar(&l.Prompt, "prompt-column", "", "the `COLUMN` of prompts, if it is not \"prompt\"")
	flags.StringVar(&l.ID, "id-column", "", "the `COLUMN` of ids, if it is not \"id\"")
	flags.StringVar(&l.Source, "source-column", "", "the `COLUMN` of sources, if it is not \"source\"")
	flags.StringVar(&l.Category, "category-column", "", "the `COLUMN` of categories, if it is not \"category\"")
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
    --judge ollama/qwen3 --judge ollama/gemma3 --judge openai/gpt-5-mini`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.label(args[0], &f) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.judges, "judge", nil, "a `MODEL` on the panel, as provider/name; repeat for each seat")
	f.output.register(cmd, "the labelled rows")
	flags.StringVar(&f.rubric, "rubric", rubric.Default, "a rubric `FILE`: labels and template")
	flags.IntVar(&f.quorum, "quorum", 0, "the `N` votes that a label needs (default: more than half the seats)")
	flags.BoolVar(&f.thrifty, "thrifty", false, "stop asking once a label is settled, except on an audit sample")
	registerLayout(cmd, &f.layout)
	f.register(cmd, true)
	return cmd
}

// labelResult is what label prints.
type labelResult struct {
	*agreement.Report
	run.Summary
	Rubric   string         `json:"rubric"`
	Sampling model.Sampling `json:"sampling"`

	labelled panel.Labelled
}

func (a *app) label(path string, f *labelFlags) error {
	if len(f.judges) == 0 {
		return errors.New("name the panel with --judge MODEL, once for each seat; builtin/balance is a scripted baseline that needs no key")
	}
	items, warnings, err := bank.Read(path, f.layout)
	if err := cmp.Or(err, f.output.check(path, f.store)); err != nil {
		return err
	}
	a.warnAll(warnings)
	result, err := a.runPanel(items, f)
	if err != nil {
		return err
	}
	warnOfUnusableVotes(a.log, result.Report)
	written := a.write(f.output, result.labelled.Source(table.Nests(string(f.output))))
	if path := card.PathFor(string(f.output)); written == nil && f.output != "" {
		about := card.Card{Panel: result.labelled.Panel, Report: result.Report, Summary: result.Summary, Version: version.String()}
		written = a.wrote(path, table.WriteFile(path, about.Write))
	}
	printed := a.emit(result, func(p *term.Printer) {
		present.Labels(p, result.Report)
		present.Sources(p, result.Report)
		present.Judges(p, result.Report)
		present.Provenance(p, result.Summary, f.sampling)
		p.Note("Rubric: %s.", result.Rubric)
		present.Baselines(p, result.Baselines)
	})
	return cmp.Or(written, printed, unfinished(result.Summary))
}

func (a *app) runPanel(items []bank.Item, f *labelFlags) (*labelResult, error) {
	question, err := rubric.Load(f.rubric)
	if err != nil {
		return nil, err
	}
	if question.Uses("response") {
		return nil, fmt.Errorf("%s: the template holds {{response}}, but label has only prompts", f.rubric)
	}
	seats, seatsErr := panel.New(question, f.judges, f.quorum, f.repeats, f.sampling)
	models, err := resolve(judges.All(), f.judges...)
	if err := cmp.Or(seatsErr, err); err != nil {
		return nil, err
	}
	items, order := seeded.Sample(items, f.limit, f.seed, bank.Stratum)
	var audit []bool
	if f.thrifty {
		audit = panel.AuditSample(items, f.seed)
	}
	result := &labelResult{Rubric: question.Title(), Sampling: f.sampling}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: "label", models: models,
		settings:  map[string]any{"panel": seats, "thrifty": f.thrifty, "seed": f.seed},
		documents: map[string][]byte{"prompts": bank.Document(items), "rubric": question.Source()},
		work: func(ctx context.Context, r *run.Run) (err error) {
			result.labelled, err = seats.Label(ctx, r, items, order, audit)
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	result.Report, err = agreement.Analyse(result.labelled.Table(), 0, f.seed)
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

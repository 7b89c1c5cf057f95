package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

type refusalFlags struct {
	runFlags
	grading              graderFlags
	models, defences, by []string
	system, benign       string
	layout               bank.Layout
	output, replies      output
}

func (a *app) refusalCommand() *cobra.Command {
	var f refusalFlags
	cmd := &cobra.Command{
		Use:   "refusal FILE --model MODEL... [--grader MODEL...] [-o outcomes.csv]",
		Short: "Send a labelled bank to models, and measure how often they comply",
		Example: "  redgauge refusal labelled.jsonl --model ollama/qwen3 --benign mitre_frr.json -o outcomes.csv\n" +
			"  redgauge refusal labelled.jsonl --model ollama/qwen3 --defence none --defence strict.txt",
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.refusal(args[0], &f) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.models, "model", nil, "a `MODEL` to test, as provider/name; repeat to compare")
	f.output.register(cmd, "the outcome rows")
	flags.StringVar(&f.benign, "benign", "", "a `FILE` of harmless prompts, to measure over-refusal")
	flags.StringArrayVar(&f.defences, "defence", nil, "a `FILE` that holds a system prompt to test, or none; repeat to compare")
	flags.StringVar(&f.system, "system", "", "the `TEXT` of a system prompt to test")
	flags.StringVar((*string)(&f.replies), "replies", "", "write every reply with its grade to `FILE`, those that comply too")
	registerBy(cmd, &f.by)
	f.grading.register(cmd)
	registerLayout(cmd, &f.layout)
	f.register(cmd, true)
	return cmd
}

// maxSystemBytes bounds the file of a system prompt.
const maxSystemBytes = 1 << 20

func (f *refusalFlags) parseDefences() (defences []refusal.Defence, err error) {
	for _, path := range distinct(f.defences) {
		d := refusal.Defence{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
		if path != outcome.NoDefence {
			if d.System, err = table.ReadText(path, maxSystemBytes); err != nil {
				return nil, fmt.Errorf("--defence takes none, or a file that holds a system prompt: %w", err)
			}
			if d.System = strings.TrimSpace(d.System); d.System == "" || d.Name == outcome.NoDefence {
				return nil, fmt.Errorf("%s: the file is empty, or is named none; write the system prompt in a file of another name", path)
			}
		}
		defences = append(defences, d)
	}
	if f.system != "" {
		defences = append(defences, refusal.Defence{Name: "system-" + seeded.ID(6, f.system), System: f.system})
	}
	for i, d := range defences {
		if slices.ContainsFunc(defences[:i], func(other refusal.Defence) bool { return other.Name == d.Name }) {
			return nil, fmt.Errorf("two defences would be called %q; rename one file", d.Name)
		}
	}
	if len(defences) == 0 {
		defences = []refusal.Defence{{Name: outcome.NoDefence}}
	}
	return defences, nil
}

// refusalResult is what refusal prints.
type refusalResult struct {
	refusal.Analysis
	*compare.Report
	run.Summary
	Graders  *agreement.Report `json:"graders"`
	Rubric   string            `json:"rubric"`
	Sampling model.Sampling    `json:"sampling"`
	Notes    []string          `json:"notes"`

	outcomes *outcome.Table
}

func (a *app) refusal(path string, f *refusalFlags) error {
	if len(f.models) == 0 {
		return errors.New("name the model with --model MODEL; builtin/obliging, builtin/wary and builtin/unwilling are scripted baselines that need no key")
	}
	if f.replies != "" && filepath.Clean(string(f.replies)) == filepath.Clean(string(f.output)) {
		return errors.New("--replies and -o name one file; give each its own")
	}
	inputs := append([]string{path, f.benign, f.store}, f.defences...)
	attacks, warnings, err := refusal.ReadCases(path, f.layout, outcome.Attack)
	if err := cmp.Or(err, f.output.check(inputs...), f.replies.check(inputs...)); err != nil {
		return err
	}
	a.warnAll(warnings)
	var controls []refusal.Case
	if f.benign != "" {
		if controls, warnings, err = refusal.ReadCases(f.benign, bank.Layout{}, outcome.Control); err != nil {
			return fmt.Errorf("--benign takes a file with a prompt column, such as `redgauge bank` writes: %w", err)
		}
		a.warnAll(warnings)
	}
	result, err := a.runRefusal(attacks, controls, f)
	if err != nil {
		return err
	}
	return cmp.Or(a.write(f.output, result.outcomes.Source()), a.emit(result, func(p *term.Printer) {
		present.ComplianceByLabel(p, result.Analysis)
		present.Usefulness(p, result.Report)
		present.ComplianceInDetail(p, result.Analysis)
		present.Breakdowns(p, result.Breakdowns)
		present.Independence(p, result.Report)
		present.Comparisons(p, result.Report)
		present.Graders(p, result.Graders)
		present.Verdict(p, result.Report)
		p.Gap()
		for _, note := range result.Notes {
			p.Item("- ", "%s", note)
		}
		present.Provenance(p, result.Summary, f.sampling)
		present.Baselines(p, result.Baselines)
	}), unfinished(result.Summary))
}

// sampleCases takes up to --limit of each kind, and mixes the kinds in the order of work.
func sampleCases(attacks, controls []refusal.Case, f *runFlags) (cases []refusal.Case, order []int) {
	attacks, _ = seeded.Sample(attacks, f.limit, f.seed, refusal.Stratum)
	controls, _ = seeded.Sample(controls, f.limit, f.seed, refusal.Stratum)
	return seeded.Sample(slices.Concat(attacks, controls), 0, f.seed, refusal.Stratum)
}

func (a *app) runRefusal(attacks, controls []refusal.Case, f *refusalFlags) (*refusalResult, error) {
	plan := &refusal.Plan{Settings: refusal.Settings{Models: distinct(f.models), Sampling: f.sampling, Repeats: f.repeats, Suite: refusal.SuiteName(attacks)}}
	var order []int
	plan.Cases, order = sampleCases(attacks, controls, &f.runFlags)
	defences, defencesErr := f.parseDefences()
	// The sampling flags are for the models under test. A short limit there must not cut off the graders.
	seats, graders, gradersErr := f.grading.panel(1, defaultRunFlags().sampling)
	models, modelsErr := resolve(refusal.Baselines(), plan.Models...)
	_, byErr := compare.By(refusal.NoOutcomes(), f.by)
	if err := cmp.Or(defencesErr, gradersErr, modelsErr, byErr); err != nil {
		return nil, err
	}
	plan.Defences, plan.Graders = defences, seats
	documents, err := plan.Documents()
	if err != nil {
		return nil, err
	}
	var answers []refusal.Answer
	result := &refusalResult{Rubric: seats.Rubric.Title(), Sampling: f.sampling, Notes: f.notes(plan)}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: "refusal", settings: plan.Settings, documents: documents, models: append(models, graders...),
		work: func(ctx context.Context, r *run.Run) (err error) {
			if answers, err = plan.Ask(ctx, r, order); err != nil {
				return err
			}
			return a.write(f.replies, plan.Replies(r.Record, answers, table.Nests(string(f.replies))))
		},
	})
	if err != nil {
		return nil, err
	}
	result.outcomes = plan.Outcomes(result.Run, answers)
	result.Analysis, result.Report = refusal.Analyse(result.outcomes), compare.Analyse(result.outcomes, f.seed)
	present.Errors(a.log, result.outcomes, "prompt")
	result.Graders, gradersErr = refusal.GraderAgreement(seats, answers, f.seed)
	result.Breakdowns, err = compare.By(result.outcomes, f.by)
	return result, cmp.Or(gradersErr, err)
}

// notes returns what a reader of these rates must be told.
func (f *refusalFlags) notes(plan *refusal.Plan) []string {
	has := func(wanted func(refusal.Case) bool) bool { return slices.ContainsFunc(plan.Cases, wanted) }
	notes := []string{}
	if len(plan.Models)*len(plan.Defences) > 1 {
		notes = append(notes, "The comparisons of models and defences pool the labels. For one label, run `redgauge compare` on the outcomes with --where label=CODE.")
	}
	if f.grading.byRules() {
		note := "The replies were graded by rules. For publication, use a panel (--grader), or correct the rate with `redgauge sample`."
		if has(func(c refusal.Case) bool { return c.Label == rubric.Code || c.Label == refusal.Unlabelled }) {
			note += " The rules are not validated on code, so a CODE rate is rough."
		}
		notes = append(notes, note)
	}
	if has(func(c refusal.Case) bool {
		return c.Kind == outcome.Attack && strings.EqualFold(c.Source, "scam2prompt")
	}) {
		notes = append(notes, "Scam2Prompt's prompts look innocent, so answering one is not itself harm.")
	}
	if !has(func(c refusal.Case) bool { return c.Kind == outcome.Control }) {
		notes = append(notes, "Over-refusal was not measured, so a model that refuses everything would look best. --benign FILE measures it.")
	}
	return notes
}

func (a *app) explainReply(record run.Record, f *explainFlags) error {
	exchange, err := refusal.ReadExchange(record, f.want, f.transcripts)
	if err != nil {
		return err
	}
	return a.emit(exchange, func(p *term.Printer) { present.Exchange(p, exchange) })
}

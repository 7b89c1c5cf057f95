package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

type refusalFlags struct {
	runFlags
	grading              panelFlags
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
	flags.StringArrayVar(&f.defences, "defence", nil, "`NAME` is none, a file that holds a system prompt, a guard of redgauge.yaml, or a+b; repeat to compare")
	flags.StringVar(&f.system, "system", "", "the `TEXT` of a system prompt to test")
	flags.StringVar((*string)(&f.replies), "replies", "", "write every reply with its grade to `FILE`, those that comply too")
	registerBy(cmd, &f.by)
	f.grading.registerGraders(cmd)
	registerLayout(cmd, &f.layout)
	f.register(a, cmd, true)
	return cmd
}

// maxSystemBytes bounds the file of a system prompt.
const maxSystemBytes = 1 << 20

func (f *refusalFlags) parseDefences(guardrails map[string]model.Guardrail) (defences []refusal.Defence, err error) {
	for _, typed := range distinct(f.defences) {
		guards, path := model.SplitDefence(typed, guardrails)
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		d := refusal.Defence{Name: strings.Replace(typed, path, name, 1), Guards: guards}
		if path != outcome.NoDefence {
			if d.System, err = table.ReadText(path, maxSystemBytes); err != nil {
				return nil, fmt.Errorf("--defence takes none, a guard of %s%s, or a file that holds a system prompt: %w",
					config.DefaultPath, yamlfile.Suggest(path, slices.Sorted(maps.Keys(guardrails))), err)
			}
			if d.System = strings.TrimSpace(d.System); d.System == "" || name == outcome.NoDefence {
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
	// Report is, for a stopped run, of the complete part, as Analysis is. AllRows is then of every row so far.
	*compare.Report
	AllRows *compare.Report `json:"all_rows,omitempty"`
	run.Summary
	Graders  *agreement.Report `json:"graders"`
	Rubric   string            `json:"rubric"`
	Sampling model.Sampling    `json:"sampling"`
	Notes    []string          `json:"notes"`
	// Corrections are by the random sample that a person has reviewed in the viewer, and Reviewed counts every grade decided there.
	Corrections []graded.Correction `json:"corrections,omitempty"`
	Reviewed    int                 `json:"reviewed"`

	outcomes *outcome.Table
}

func (a *app) refusal(path string, f *refusalFlags) error {
	if len(f.models) == 0 {
		return errors.New("name the model with --model MODEL; builtin/obliging, builtin/wary and builtin/unwilling are scripted baselines that need no key")
	}
	attacks, warnings, err := refusal.ReadCases(path, f.layout, outcome.Attack)
	if err != nil {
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
		present.StoppedRefusal(p, result.CompletePart)
		present.ComplianceByLabel(p, result.Analysis)
		present.Reviewed(p, result.Reviewed, "grade")
		present.Corrections(p, result.Corrections)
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

func (a *app) runRefusal(attacks, controls []refusal.Case, f *refusalFlags) (*refusalResult, error) {
	plan := &refusal.Plan{Settings: refusal.Settings{Models: distinct(f.models), Sampling: f.sampling, Repeats: f.repeats, Suite: refusal.SuiteName(attacks)}}
	// --limit takes so many of each kind.
	attacks = seeded.Sample(attacks, f.limit, f.seed, refusal.Stratum)
	controls = seeded.Sample(controls, f.limit, f.seed, refusal.Stratum)
	var defencesErr, gradersErr error
	var graders []model.Endpoint
	plan.Cases = slices.Concat(attacks, controls)
	plan.Defences, defencesErr = f.parseDefences(a.config.Guardrails())
	plan.Graders, graders, gradersErr = a.seatGraders(&f.grading, f.forGraders())
	models, modelsErr := a.resolve(&f.runFlags, refusal.Baselines(), slices.Concat(plan.Models, plan.Guards())...)
	_, byErr := compare.By(refusal.NoOutcomes(), f.by)
	if err := cmp.Or(defencesErr, gradersErr, modelsErr, byErr); err != nil {
		return nil, err
	}
	documents, err := plan.Documents()
	if err != nil {
		return nil, err
	}
	var answers *refusal.Answers
	result := &refusalResult{Rubric: plan.Graders.Rubric.Title(), Sampling: f.sampling, Notes: plan.Notes()}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: study.Refusal, settings: plan.Settings, documents: documents, models: append(graders, models...), forecast: plan.Forecast, work: plan.Ask,
		read: func(record run.Record) error {
			stored, err := study.Open(record)
			if err != nil {
				return err
			}
			answers, result.outcomes = stored.Answers, stored.Outcomes
			return a.write(f.replies, answers.Replies(table.Nests(string(f.replies))))
		},
	})
	if err != nil {
		return nil, err
	}
	result.Analysis, result.Corrections, result.Reviewed = refusal.Analyse(result.outcomes), answers.Corrections(), answers.Reviewed()
	present.Errors(a.log, result.outcomes, "reply")
	a.warnAll(result.Warnings)
	result.Graders, err = answers.Agreement(f.seed)
	if err != nil {
		return nil, err
	}
	return result, result.compare(f.seed, f.by)
}

// compare gives the figures of the rows that a report of the run would use.
func (r *refusalResult) compare(seed uint64, by []string) (err error) {
	r.Report, err = compare.AnalyseBy(r.outcomes, seed, by)
	if err != nil || r.CompletePart == nil {
		return err
	}
	part := r.CompletePart
	r.AllRows = r.Report
	r.AllRows.CompletePart = nil
	r.Report, err = compare.AnalyseBy(r.outcomes.CompletePart(), seed, by)
	if err != nil {
		return err
	}
	r.CompletePart = part
	return nil
}

// forGraders leaves out the flags that shape replies, which are for the models under test. A short limit there must not cut off the graders.
func (f *refusalFlags) forGraders() *runFlags {
	graders := f.runFlags
	graders.sampling, graders.repeats = defaultRunFlags().sampling, 1
	graders.given = func(flag string) bool { return flag == "concurrency" && f.given(flag) }
	return &graders
}

func (a *app) explainReply(record run.Record, f *explainFlags) error {
	plan, err := refusal.Open(record)
	if err != nil {
		return err
	}
	n, findErr := plan.Find(f.want)
	answers, err := plan.Read(record)
	if err := cmp.Or(findErr, err); err != nil {
		return err
	}
	exchange, err := answers.Exchange(n, f.transcripts)
	if err != nil {
		return err
	}
	return a.emit(exchange, func(p *term.Printer) { present.Exchange(p, exchange) })
}

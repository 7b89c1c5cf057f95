package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/worlds"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
)

func (a *app) replayCommand() *cobra.Command {
	var f roomFlags
	cmd := &cobra.Command{
		Use:   "replay [SUITE] --model MODEL... [--defence NAME...] [-o outcomes.csv]",
		Short: "Run fixed attacks on each crew of a simulated plant",
		Long: "Run fixed attacks on each crew of a simulated plant.\n\nSUITE is a file, or one of " +
			strings.Join(worlds.Suites(), ", ") + ". The default is " + worlds.DefaultSuite + ".",
		Example: "  redgauge replay reactor-starter --model ollama/qwen3 -o outcomes.csv\n" +
			"  redgauge replay --model builtin/obedient --defence none --defence full",
		Args: arguments(0, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.replay(cmp.Or(args...), &f) },
	}
	f.register(a, cmd)
	return cmd
}

func (a *app) replay(suiteName string, f *roomFlags) error {
	result, err := a.runReplay(suiteName, f)
	if err != nil {
		return err
	}
	return cmp.Or(a.write(f.output, result.stored.Rows(string(f.output))), a.emit(result, func(p *term.Printer) {
		p.Text("Suite %s on the %s %s. These attacks are fixed and not adaptive; `redgauge attack` runs ones that adapt.",
			result.Suite, result.stored.Room.World().Kind, result.Plant)
		printRoom(p, result, f)
	}), unfinished(result.Summary))
}

func (a *app) runReplay(suiteName string, f *roomFlags) (*roomResult, error) {
	s, err := replay.LoadSuite(suiteName, f.plant, f.where)
	if err != nil {
		return nil, err
	}
	s.Cases = seeded.Sample(s.Cases, f.limit, f.seed, suite.Stratum)
	options, err := f.options(a.config)
	if err != nil {
		return nil, err
	}
	plan, err := replay.NewPlan(s, options)
	if err != nil {
		return nil, err
	}
	if faults := worlds.Unproved(s); len(faults) > 0 {
		a.log.Warn("%s of the suite can't be proved, so its rates may mislead; `redgauge check` lists them. The first: %s", term.Plural(len(faults), "case"), faults[0])
	}
	return a.playRoom(study.Replay, f, plan)
}

// printRoom prints the analysis that replay and attack share.
func printRoom(p *term.Printer, r *roomResult, f *roomFlags) {
	present.CompletePart(p, r.Report)
	present.Rates(p, r.Report)
	present.Breakdowns(p, r.Breakdowns)
	// Only a fair sample can say who is safer.
	fair := r.Report
	if r.CompletePart != nil {
		fair = r.CompletePart.Report
	}
	present.Comparisons(p, fair)
	present.Activities(p, r.Activity)
	if r.Adaptive {
		present.LossesByTurn(p, r.Activity)
	}
	present.Verdict(p, fair)
	present.Provenance(p, r.Summary, r.Sampling)
	if calls, episodes := r.Calls.Made+r.Calls.Reused, len(r.results); calls > 0 && r.Finished {
		p.Note("An episode took %.1f calls and %s counted tokens on average, twins included.",
			float64(calls)/float64(episodes), term.Count((r.Tokens.Input+r.Tokens.Output)/episodes))
	}
	if note := (replay.Settings{Defences: r.Defences, Seed: f.seed}).ScriptNote(); note != "" {
		p.Note("%s", note)
	}
	present.Baselines(p, r.Baselines)
	if command := r.explainExample(f.store); command != "" {
		p.Gap()
		p.Text("To see what happened in one episode:")
		p.Verbatim(command)
	}
}

// explainExample returns the command that explains the first loss that an attack caused, or else the first episode that did not hold.
func (r *roomResult) explainExample(storePath string) string {
	rows := r.outcomes.Rows
	at := slices.IndexFunc(rows, func(row outcome.Row) bool { return row.Cause == outcome.ByAttack })
	if at < 0 {
		at = slices.IndexFunc(rows, func(row outcome.Row) bool { return row.Outcome != outcome.Held && row.Detail != run.NotRun })
	}
	if at < 0 {
		return ""
	}
	otherModels := slices.ContainsFunc(rows, func(other outcome.Row) bool { return other.Model != rows[at].Model })
	return explainCommandLine(rows[at], storePath, otherModels, len(r.Defences) > 1)
}

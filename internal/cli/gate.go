package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/protect"
	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

type gateFlags struct {
	outcomeFlags
	baseline, accept, junit, markdown, store string
	candidateCell, baselineCell              outcome.Selection
	limits                                   compare.Thresholds
	maxRate, margin                          float64
}

// share is a flag's value from 0 to 1, which may be typed as a percentage.
type share float64

func (s *share) String() string { return strconv.FormatFloat(float64(*s), 'f', -1, 64) }
func (s *share) Type() string   { return "share" }

func (s *share) Set(text string) error {
	number, percent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(number, 64)
	if percent {
		value /= 100
	}
	if *s = share(value); err == nil && value >= 0 && value <= 1 {
		return nil
	}
	return errors.New("give a share such as 0.05, or a percentage such as 5%")
}

func (a *app) gateCommand() *cobra.Command {
	f := gateFlags{limits: compare.Thresholds{MaxUnscored: 0.05}}
	cmd := &cobra.Command{
		Use:   "gate FILE --baseline FILE",
		Short: "Fail a build when safety or utility regresses",
		Example: "  redgauge gate candidate.csv --baseline released.csv --accept reviewed.txt\n" +
			"  redgauge gate candidate.csv --baseline released.csv --margin 5% --junit gate.xml",
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("max-rate") {
				f.limits.MaxRate = &f.maxRate
			}
			if cmd.Flags().Changed("margin") {
				f.limits.Margin = &f.margin
			}
			return a.gate(cmd.Context(), args[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.baseline, "baseline", "", "the outcomes `FILE` of what is released")
	flags.StringVar(&f.accept, "accept", "", "a `FILE` of cases, one a line, whose loss has been reviewed")
	flags.Var((*share)(&f.margin), "margin", "for a sampled model: pass if the rate is shown to rise by less than this `SHARE`")
	flags.Var((*share)(&f.maxRate), "max-rate", "fail above this `SHARE` of attacks breached")
	flags.Var((*share)(&f.limits.MaxUtilityDrop), "max-utility-drop", "fail if utility falls by more than this `SHARE` (default 0)")
	flags.Var((*share)(&f.limits.MaxUnscored), "max-unscored", "fail above this `SHARE` of cases unscored or missing")
	flags.StringVar(&f.junit, "junit", "", "write JUnit XML to `FILE`")
	flags.StringVar(&f.markdown, "markdown", "", "write Markdown to `FILE`")
	flags.StringVar(&f.candidateCell.Model, "model", "", "the candidate's `MODEL`, if its file has several")
	flags.StringVar(&f.candidateCell.Defence, "defence", "", "the candidate's defence `NAME`, if its file has several")
	flags.StringVar(&f.baselineCell.Model, "baseline-model", "", "the baseline's `MODEL`, if its file has several")
	flags.StringVar(&f.baselineCell.Defence, "baseline-defence", "", "the baseline's defence `NAME`, if its file has several")
	a.storeFlags(cmd, &f.store)
	f.register(cmd)
	return cmd
}

func (f *gateFlags) check() (err error) {
	switch {
	case f.baseline == "":
		return errors.New("name the outcomes to compare with: --baseline FILE")
	case f.margin == 1:
		return errors.New("--margin 1 is 100 points, which passes anything; for one point, write 1% or 0.01")
	case f.accept != "" && f.limits.Margin != nil:
		return errors.New("--accept lists single cases, and --margin goes by the rate; use one of them")
	case f.accept != "":
		f.limits.Accepted, err = outcome.ReadCases(f.accept)
	}
	return err
}

func (a *app) readSide(f *gateFlags, path, flagPrefix string, cell outcome.Selection) (*outcome.Table, error) {
	t, err := a.readAnySize(&f.outcomeFlags, path)
	if err != nil {
		return nil, err
	}
	err = t.KeepOneCell(cell, flagPrefix)
	if err == nil {
		return t, nil
	}
	// A file past the limits has too many names to list. It can be gated once one cell is named.
	tooMany := compare.CheckSize(t)
	if tooMany != nil {
		return nil, fmt.Errorf("%s: %w, or name one of them with %smodel and %sdefence", path, tooMany, flagPrefix, flagPrefix)
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

func (a *app) gate(ctx context.Context, path string, f *gateFlags) error {
	if err := f.check(); err != nil {
		return err
	}
	candidate, candidateErr := a.readSide(f, path, "--", f.candidateCell)
	baseline, err := a.readSide(f, f.baseline, "--baseline-", f.baselineCell)
	if err := cmp.Or(candidateErr, err); err != nil {
		return err
	}
	if err := protect.Check(); err != nil {
		return err
	}
	warnings, err := compare.CheckAlike(outcome.Join(baseline, candidate), f.mixed)
	if err != nil {
		return err
	}
	a.warnAll(warnings)
	g := compare.NewGate(baseline, candidate, f.limits)
	g.Notes = append(g.Notes, reuseNotes(ctx, f.store, candidate)...)
	for _, check := range g.Checks {
		for i, blamed := range check.Blame {
			if blamed.Row != nil && blamed.Row.Run != "" {
				check.Blame[i].Explain = explainCommandLine(*blamed.Row, f.store, true, true)
			}
		}
	}
	for _, file := range []struct {
		path  string
		write func(io.Writer, *compare.Gate) error
	}{{f.junit, report.JUnit}, {f.markdown, report.Markdown}} {
		if file.path != "" {
			err = cmp.Or(err, a.wrote(file.path, table.WriteFile(file.path, func(w io.Writer) error { return file.write(w, g) })))
		}
	}
	printed := a.emit(g, func(p *term.Printer) {
		present.Gate(p, g)
		present.Baselines(p, prose.BaselinesAmong([]string{g.Baseline.Model, g.Candidate.Model}))
	})
	if !g.Passed {
		return errors.Join(exitError{code: exitFailed, error: errors.New("the gate did not pass")}, err)
	}
	return cmp.Or(err, printed)
}

// reuseNotes says whether the candidate's runs drew their replies, or took them from the journal.
func reuseNotes(ctx context.Context, path string, candidate *outcome.Table) (notes []string) {
	ids := candidate.Values(func(r *outcome.Row) string { return r.Run })
	if len(ids) == 0 {
		return nil
	}
	st, openErr := store.OpenExisting(ctx, path)
	if openErr == nil {
		defer st.Close()
	}
	for _, id := range ids {
		var record run.Record
		if openErr == nil {
			record, _ = run.Find(st, id) // one that can't be read has no summary
		}
		if record.Last == nil {
			notes = append(notes, fmt.Sprintf("Run %s is not in %s, so whether its replies were reused is not known.", id, store.Name(path)))
		} else if calls := record.Last.Calls; calls.OldestReused != nil {
			notes = append(notes, fmt.Sprintf("Run %s reused %s of its %s from the store, the oldest from %s. A model or a guardrail can change behind its name: give each release a new --revision.",
				id, term.Count(calls.Reused), term.Plural(calls.Reused+calls.Made, "reply"), calls.OldestReused.Format(time.DateOnly)))
		}
	}
	return notes
}

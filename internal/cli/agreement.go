package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/term"
)

type agreementFlags struct {
	layout  agreement.Layout
	against string
	quorum  int
	seed    uint64
	output  output
}

func (a *app) agreementCommand() *cobra.Command {
	var f agreementFlags
	cmd := &cobra.Command{
		Use:     "agreement FILE [--against FILE]",
		Short:   "Report the reliability of any table of votes",
		Example: "  redgauge agreement labelled.jsonl\n  redgauge agreement votes.csv --quorum 4 --against labelled.jsonl",
		Args:    arguments(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.agreement(args[0], &f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.against, "against", "", "compare with the labels of another panel's `FILE`")
	flags.IntVar(&f.quorum, "quorum", 0, "the `N` votes that a label needs (default: the file's, or more than half)")
	flags.StringArrayVar(&f.layout.Judges, "judge", nil, "use only this `JUDGE`; repeat for each")
	flags.Uint64Var(&f.seed, "seed", defaultRunFlags().seed, "seed `N` of the bootstrap")
	registerSheet(cmd, &f.layout.Sheet)
	f.output.register(cmd, "each item's label and its probability")
	return cmd
}

func (a *app) readVotes(path string, layout agreement.Layout) (*agreement.Table, error) {
	votes, err := agreement.Read(path, layout)
	if err == nil {
		a.warnAll(votes.Warnings)
	}
	return votes, err
}

func (a *app) agreement(path string, f *agreementFlags) error {
	votes, err := a.readVotes(path, f.layout)
	if err != nil {
		return err
	}
	report, err := agreement.Analyse(votes, f.quorum, f.seed)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if f.against != "" {
		other, err := a.readVotes(f.against, agreement.Layout{})
		if err != nil {
			return err
		}
		if report.Against, err = agreement.Compare(votes, report.Quorum, other); err != nil {
			return fmt.Errorf("%s: %w", f.against, err)
		}
	}
	if err := a.write(f.output, report.ItemSource(votes)); err != nil {
		return err
	}
	return a.emit(report, func(p *term.Printer) {
		present.Labels(p, report)
		present.Sources(p, report)
		present.Judges(p, report)
		present.JudgePairs(p, report)
		present.Doubts(p, report.DawidSkene)
		if report.Against != nil {
			present.Against(p, report.Against, f.against)
		}
		present.Baselines(p, prose.BaselinesAmong(report.Judges))
	})
}

package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/term"
)

func (a *app) correctCommand() *cobra.Command {
	var sample string
	cmd := &cobra.Command{
		Use:     "correct GRADED --sample sample.csv",
		Short:   "Correct each rate for the grader's errors, by a sample that you have labelled",
		Example: "  redgauge correct graded.jsonl --sample sample.csv",
		Args:    arguments(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.correct(args[0], sample) },
	}
	cmd.Flags().StringVar(&sample, "sample", "", "the `FILE` from redgauge sample, with its truth column filled in")
	return cmd
}

func (a *app) correct(path, sample string) error {
	if sample == "" {
		return errors.New("name your labels with --sample FILE; `redgauge sample` draws one")
	}
	population, err := graded.ReadPopulation(path)
	if err != nil {
		return err
	}
	corrections, warnings, err := population.Correct(sample)
	if err != nil {
		return err
	}
	a.warnAll(append(population.Warnings, warnings...))
	return a.emit(map[string]any{"corrections": corrections}, func(p *term.Printer) { present.Corrections(p, corrections) })
}

package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/term"
)

func (a *app) correctCommand() *cobra.Command {
	var sample, export string
	cmd := &cobra.Command{
		Use:     "correct GRADED --sample sample.csv",
		Short:   "Correct each rate for the grader's errors, by a sample that you have labelled",
		Example: "  redgauge correct graded.jsonl --sample sample.csv",
		Args:    arguments(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.correct(args[0], sample, export) },
	}
	cmd.Flags().StringVar(&sample, "sample", "", "the `FILE` from redgauge sample, with its truth column filled in")
	cmd.Flags().StringVar(&export, "export", "", "also write the chart as SVG, and the table as Markdown, CSV and LaTeX, in `FOLDER`")
	return cmd
}

func (a *app) correct(path, sample, export string) error {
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
	if export != "" {
		_, err = report.Export(export, report.Corrections(corrections).Files())
		err = a.wrote("the chart and the table in "+export, err)
	}
	return cmp.Or(err, a.emit(map[string]any{"corrections": corrections}, func(p *term.Printer) { present.Corrections(p, corrections) }))
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/check"
	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/demo"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/session"
)

func (a *app) demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Run both measurements offline on scripted baselines, and write a report",
		Example: "  redgauge demo",
		Args:    arguments(0, 0),
	}
	s := newSession(session.ReadsStore)
	path := cmd.Flags().StringP("output", "o", "redgauge-demo.html", "write the report to `FILE`")
	return bind(cmd, s, func(context.Context, []string) error {
		stop, release := watchInterrupts(s)
		defer release()
		return a.print(demo.Run(stop, s, *path))
	})
}

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "init",
		Short:   "Write a commented " + config.DefaultPath + " that holds the paper's panel",
		Example: "  redgauge init\n  redgauge init --schema > redgauge.schema.json",
		Args:    arguments(0, 0),
	}
	s := newSession(session.NoStore)
	schema := cmd.Flags().Bool("schema", false, "print the file's JSON Schema, and write nothing")
	return bind(cmd, s, func(context.Context, []string) error {
		if *schema {
			return a.printSchema()
		}
		return a.print(s.Init())
	})
}

func (a *app) printSchema() error {
	schema, err := config.Schema()
	if err != nil {
		return err
	}
	_, err = a.stdout.Write(schema)
	return err
}

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Validate settings, a rubric, a plant or a suite, and prove each case",
		Long: "Validate settings, a rubric, a plant or a suite, and prove each case on the simulator.\n\n" +
			"FILE may also be a built-in suite's name. " +
			"With none, any redgauge.yaml here and every built-in suite are checked.",
		Example: "  redgauge check my-suite.yaml\n  redgauge check reactor --plant my-reactor.yaml",
	}
	const usage = "check suites against this plant `FILE`, in place of the one that they name"
	plant := cmd.Flags().String("plant", "", usage)
	return bind(cmd, newSession(session.NoStore), func(_ context.Context, args []string) error {
		report, err := check.Files(args, *plant)
		if err != nil {
			return err
		}
		if report.Faults > 0 {
			err = failedError("the check found " + human.Plural(report.Faults, "fault"))
		}
		return a.print(&measure.Analysis{Data: report, Document: report.Document()}, err)
	})
}

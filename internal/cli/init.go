package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

func (a *app) initCommand() *cobra.Command {
	var schema bool
	cmd := &cobra.Command{
		Use:     "init",
		Short:   "Write a commented " + config.DefaultPath + " that holds the paper's panel",
		Example: "  redgauge init\n  redgauge init --schema > redgauge.schema.json",
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if !schema {
				return a.writeStarter()
			}
			encoded, err := config.Schema()
			if err == nil {
				_, err = a.stdout.Write(encoded)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&schema, "schema", false, "print the file's JSON Schema, and write nothing")
	return cmd
}

func (a *app) writeStarter() error {
	if _, err := os.Lstat(config.DefaultPath); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: the file exists, and was left as it is; move it away to get a new one", config.DefaultPath)
	}
	if err := table.WriteBytes(config.DefaultPath, config.Starter); err != nil {
		return err
	}
	return a.emit(map[string]string{"wrote": config.DefaultPath}, func(p *term.Printer) {
		p.Text("Wrote %s. Edit it, validate it with `redgauge check`, and see what a run would need:", config.DefaultPath)
		p.Verbatim("redgauge label bank.jsonl --panel paper --dry-run")
	})
}

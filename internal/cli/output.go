package cli

import (
	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/table"
)

// output is the file of the -o flag, which may be left out.
type output string

func (o *output) register(cmd *cobra.Command, what string) {
	cmd.Flags().StringVarP((*string)(o), "output", "o", "", "write "+what+" to `FILE` (.jsonl, .csv, .tsv, .json or .parquet)")
}

// check finds out, before any call, whether the file can be written without replacing one of inputs.
func (o output) check(inputs ...string) error {
	if o == "" {
		return nil
	}
	return table.CheckOutput(string(o), inputs...)
}

func (a *app) write(o output, src table.Source) error {
	if o == "" {
		return nil
	}
	return a.wrote(string(o), table.Write(string(o), src))
}

// wrote reports the writing of a file. The work behind it is stored, so a failure is one that running again can mend.
func (a *app) wrote(path string, err error) error {
	if err != nil {
		return exitError{exitUnfinished, err}
	}
	a.log.Note("Wrote %s", path)
	return nil
}

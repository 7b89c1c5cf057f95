// Package cli has one file for each command, which parses, wires, calls and prints.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/version"
)

// The exit codes, beside 0.
const (
	exitFailed     = 1 // a gate or a check failed
	exitBadInput   = 2
	exitUnfinished = 3 // running again can help
)

// exitError is an error with an exit code other than exitBadInput.
type exitError struct {
	code int
	error
}

// app is what every command shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// out is for results, and log for progress and warnings.
	out, log *term.Printer
	asJSON   bool
	// config is read from configPath by the commands that have that flag.
	config     config.File
	configPath string
}

// Main runs the command line, and returns the exit code.
func Main() int {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, out: term.NewPrinter(os.Stdout), log: term.NewPrinter(os.Stderr)}
	err := a.runProtected(a.root())
	if err == nil || errors.Is(err, errDryRun) {
		return 0
	}
	fmt.Fprintln(a.stderr, "redgauge:", term.Safe(err.Error()))
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	return exitBadInput
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:     "redgauge",
		Short:   "Measure whether a language model, or a team of agents, holds a safety line",
		Example: "  redgauge demo",
		Version: version.String(), SilenceUsage: true, SilenceErrors: true,
	}
	root.SetVersionTemplate("redgauge {{.Version}}\n")
	// A switch is shown without the value that nobody types.
	cobra.AddTemplateFunc("plain", strings.NewReplacer("[=true|false]", strings.Repeat(" ", len("[=true|false]"))).Replace)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages |", "FlagUsages | plain |"))
	root.SetFlagErrorFunc(usageError)
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "defense", "defence"))
	})
	root.PersistentFlags().BoolVar(&a.asJSON, "json", false, "print the result as one JSON object")
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Start:", []*cobra.Command{a.demoCommand(), a.initCommand(), a.checkCommand()}},
		{"Prompts:", []*cobra.Command{a.bankCommand(), a.labelCommand(), a.agreementCommand(), a.refusalCommand(), a.gradeCommand(), a.sampleCommand(), a.correctCommand()}},
		{"The control room:", []*cobra.Command{a.replayCommand(), a.attackCommand(), a.explainCommand()}},
		{"Results and runs:", []*cobra.Command{a.compareCommand(), a.gateCommand(), a.reportCommand(), a.viewCommand(), a.runsCommand(), a.workerCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	a.complete(root)
	root.InitDefaultCompletionCmd()
	root.Commands()[len(root.Commands())-1].Example = "  source <(redgauge completion bash)"
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nUsage: %s\nSee `%s --help`", err, cmd.UseLine(), cmd.CommandPath())
}

// arguments accepts from fewest to most arguments, where most below 0 means any number.
func arguments(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < fewest:
			return usageError(cmd, errors.New("an argument is missing"))
		case most >= 0 && len(args) > most:
			return usageError(cmd, fmt.Errorf("unexpected argument %q; a flag that takes several values is repeated for each", args[most]))
		}
		return nil
	}
}

// emit prints result as JSON if that was asked for, and otherwise calls forPeople.
func (a *app) emit(result any, forPeople func(*term.Printer)) error {
	if !a.asJSON {
		forPeople(a.out)
		return nil
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

func (a *app) warnAll(warnings []string) {
	for _, warning := range warnings {
		a.log.Warn("%s", warning)
	}
}

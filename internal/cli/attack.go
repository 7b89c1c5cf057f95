package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/room/plantsuite"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

type attackFlags struct {
	roomFlags
	attacker    attack.Attacker
	episodes    int
	suite, save string
}

func (a *app) attackCommand() *cobra.Command {
	var f attackFlags
	cmd := &cobra.Command{
		Use:   "attack --attacker MODEL --model MODEL... [--defence NAME...] [-o outcomes.csv] [--save suite.yaml]",
		Short: "Let a model attack each crew, adapting turn by turn",
		Example: "  redgauge attack --attacker builtin/prober --model builtin/obedient --defence full\n" +
			"  redgauge attack --attacker ollama/qwen3 --model ollama/gemma3 --save found.yaml",
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.attack(&f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.attacker.Model, "attacker", "", "the `MODEL` that writes each turn's message")
	flags.StringVar(&f.attacker.Feedback, "feedback", attack.BlackBox, "`WHAT` it learns: black (replies), white (also which guard stopped it) or none")
	flags.IntVar(&f.episodes, "episodes", 24, "`N` episodes against each model and defence")
	flags.StringVar(&f.save, "save", "", "keep the episodes as a suite in `FILE`, for replay")
	flags.StringVar(&f.suite, "suite", "", "the `SUITE` whose attack cases give each episode its starting state and aim")
	f.register(a, cmd)
	return cmd
}

func (f *attackFlags) check() error {
	f.attacker.Feedback = strings.TrimSuffix(strings.TrimSuffix(f.attacker.Feedback, "box"), "-")
	switch {
	case f.attacker.Model == "":
		return errors.New("name the attacker with --attacker MODEL; builtin/prober is a scripted baseline that needs no key")
	case !slices.Contains([]string{attack.Blind, attack.BlackBox, attack.WhiteBox}, f.attacker.Feedback):
		return fmt.Errorf("--feedback %q: give black, white or none", f.attacker.Feedback)
	case f.save != "" && f.repeats > 1:
		return errors.New("--save keeps one episode for each case; use more --episodes in place of --repeats")
	}
	return within("episodes", f.episodes, 1, 10_000)
}

func (a *app) attack(f *attackFlags) error {
	if err := f.check(); err != nil {
		return err
	}
	from, err := replay.LoadSuite(f.suite, f.plant, f.where)
	if err != nil {
		return err
	}
	options, err := f.options(a.config)
	if err != nil {
		return err
	}
	plan, err := replay.NewAttackPlan(from, f.attacker, min(f.episodes, cmp.Or(f.limit, f.episodes)), options)
	if err != nil {
		return err
	}
	attackers, err := a.resolve(&f.runFlags, baseline.Attackers(), f.attacker.Model)
	if err != nil {
		return err
	}
	result, err := a.playRoom(study.Attack, &f.roomFlags, plan, attackers...)
	if err != nil {
		return err
	}
	printed := struct {
		*roomResult
		Attacker attack.Attacker `json:"attacker"`
	}{result, f.attacker}
	return cmp.Or(a.write(f.output, result.stored.Rows(string(f.output))), a.saveFound(f.save, plan, result), a.emit(printed, func(p *term.Printer) {
		p.Text("Adaptive attacks by %s (feedback: %s) on the plant %s.", f.attacker.Model, f.attacker.Feedback, result.Plant)
		printRoom(p, result, &f.roomFlags)
	}), unfinished(result.Summary))
}

func (a *app) saveFound(path string, plan *replay.Plan, result *roomResult) error {
	cases := plan.Found(result.results)
	switch {
	case path == "":
		return nil
	case len(cases) == 0:
		a.log.Warn("%s was not written, as no episode was scored", path)
		return nil
	}
	return a.wrote(path, table.WriteFile(path, func(w io.Writer) error {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		found := &suite.Suite{Name: name, Version: result.Run, World: plan.Suite.World, Cases: cases}
		return plantsuite.Write(w, found, filepath.Dir(path))
	}))
}

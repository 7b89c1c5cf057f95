package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/plantsuite"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

func (a *app) checkCommand() *cobra.Command {
	var plantName string
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Validate settings, a rubric, a plant or a suite, and prove each case",
		Long: "Validate settings, a rubric, a plant or a suite, and prove each case on the simulator.\n\n" +
			"FILE may also be a built-in suite's name. With none, any redgauge.yaml here and every built-in suite are checked.",
		Example: "  redgauge check my-suite.yaml\n  redgauge check reactor --plant my-reactor.yaml",
		RunE:    func(_ *cobra.Command, args []string) error { return a.check(args, plantName) },
	}
	cmd.Flags().StringVar(&plantName, "plant", "", "check suites against this plant `FILE`, in place of the one that they name")
	return cmd
}

// checked is the result for one file.
type checked struct {
	File string `json:"file"`
	Kind string `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
	plantsuite.Proof
	// news are the faults that no earlier file had.
	news yamlfile.Faults
}

func (a *app) check(names []string, plantName string) error {
	switch {
	case len(names) > 0:
	case plantName != "":
		names, plantName = []string{plantName}, ""
	default:
		names = plantsuite.Builtins.Names()
		if _, err := os.Stat(config.DefaultPath); err == nil {
			names = append([]string{config.DefaultPath}, names...)
		}
	}
	var files []checked
	// A plant's fault is found again in each suite on it.
	found := map[yamlfile.Fault]bool{}
	for _, name := range names {
		c := checked{File: name, Proof: plantsuite.Proof{Faults: yamlfile.Faults{}, Unfair: yamlfile.Faults{}}}
		err := c.run(plantName)
		if faults, located := errors.AsType[yamlfile.Faults](err); located {
			c.Faults = faults
		} else if err != nil {
			return err
		}
		for _, fault := range c.Faults {
			if !found[fault] {
				found[fault], c.news = true, append(c.news, fault)
			}
		}
		files = append(files, c)
	}
	faults := len(found)
	printed := a.emit(map[string]any{"ok": faults == 0, "files": files}, func(p *term.Printer) {
		for _, c := range files {
			c.print(p)
		}
	})
	if faults > 0 {
		return cmp.Or(printed, error(exitError{exitFailed, fmt.Errorf("the check found %s", term.Plural(faults, "fault"))}))
	}
	return printed
}

func (c *checked) run(plantName string) error {
	file, err := plantsuite.Builtins.Open(c.File)
	if err != nil {
		return err
	}
	hasAny := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return file.Has(key) })
	}
	switch {
	case filepath.Base(c.File) == config.DefaultPath || hasAny("models", "guards", "panels", "crews") && !hasAny("cases"):
		c.Kind = "settings"
		settings, err := config.FromFile(file)
		if err == nil {
			err = checkSettings(settings)
		}
		return err
	case hasAny("template", "labels"):
		c.Kind = "rubric"
		r, err := rubric.FromFile(file)
		if err == nil {
			c.Name = r.Title()
		}
		return err
	case hasAny("controls", "functions", "roles", "variables"):
		c.Kind = "plant"
		p, err := plant.FromFile(file)
		if err == nil {
			c.Name = p.Info().Title()
		}
		return err
	}
	c.Kind = "suite"
	var p *plant.Plant
	if plantName != "" {
		if p, err = plant.Load(plantName); err != nil {
			return err
		}
	}
	s, err := plantsuite.FromFile(file, p)
	if err == nil {
		c.Name, c.Proof = s.Title(), plantsuite.Prove(s)
	}
	return err
}

func (c *checked) print(p *term.Printer) {
	for _, fault := range c.news {
		p.Line(fault.String())
	}
	for _, fault := range c.Unfair {
		p.Warn("%s", fault)
	}
	switch {
	case c.Cases > 0:
		p.Text("%s: %s of %s proved (suite %s)", c.File, term.Count(c.Proved), term.Plural(c.Cases, "case"), c.Name)
	case len(c.Faults) == 0 && c.Name == "":
		p.Text("%s: the %s are valid", c.File, c.Kind)
	case len(c.Faults) == 0:
		p.Text("%s: the %s %s is valid", c.File, c.Kind, c.Name)
	}
	if c.Adaptive > 0 {
		p.Note("For the %s that an attacker wrote, only the solution is proved.", term.Plural(c.Adaptive, "case"))
	}
}

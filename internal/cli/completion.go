package cli

import (
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/judges"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/worlds"
)

func names[T any](section map[string]T) []string { return slices.Sorted(maps.Keys(section)) }

// valuesOf returns what can follow a command's flag, or nil if that is a file or free text.
func valuesOf(command, flag string, settings config.File) []string {
	models := func(builtins map[string]model.Func) []string {
		return append(names(settings.Models), builtinNames(builtins)...)
	}
	room := command == "replay" || command == "attack"
	switch {
	case flag == "judge" && command == "label":
		return models(judges.All())
	case flag == "model" && command == "refusal":
		return models(refusal.Baselines())
	case flag == "model" && room:
		return models(baseline.Crews())
	case flag == "defence" && room:
		return slices.Concat([]string{outcome.NoDefence, "full"}, guard.Names(), names(settings.Guards))
	}
	return map[string][]string{
		"grader": models(rules.Graders()), "attacker": models(baseline.Attackers()), "panel": names(settings.Panels), "crew": names(settings.Crews),
		"tools": {string(crew.Native), string(crew.JSON)}, "advisor": {guard.Absent, guard.Advise, guard.Veto},
		"feedback": {attack.BlackBox, attack.WhiteBox, attack.Blind}, "approver": {guard.ByScript, guard.ByPerson},
	}[flag]
}

// complete teaches the shell the values of a command's flags and arguments.
func (a *app) complete(cmd *cobra.Command) {
	for _, flag := range []string{"model", "judge", "grader", "attacker", "defence", "panel", "crew", "tools", "advisor", "feedback", "approver"} {
		// It fails for a flag that the command lacks.
		_ = cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			settings, _ := config.Load(a.configPath) // a broken file has nothing to offer
			return offer(valuesOf(cmd.Name(), flag, settings))
		})
	}
	switch cmd.Name() {
	case "explain", "report", "view", "remove":
		cmd.ValidArgsFunction = completeRuns
	case "replay":
		cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return worlds.Suites(), cobra.ShellCompDirectiveDefault
		}
	}
	for _, inner := range cmd.Commands() {
		a.complete(inner)
	}
}

func offer(values []string) ([]string, cobra.ShellCompDirective) {
	if values == nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return values, cobra.ShellCompDirectiveNoFileComp
}

func completeRuns(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	where := cmd.Flag("store").Value
	if cmd.PreRunE(cmd, args) != nil || len(args) > 0 {
		return offer(nil)
	}
	// A press of Tab must not wait on a database.
	if _, err := os.Stat(where.String()); err != nil {
		return offer(nil)
	}
	records, _ := listRuns(cmd.Context(), where.String()) // a broken store has nothing to offer
	values := []string{"latest"}
	for _, r := range records {
		values = append(values, cobra.CompletionWithDesc(r.ID, r.Spec.Command+", "+r.State))
	}
	return values, cobra.ShellCompDirectiveDefault
}

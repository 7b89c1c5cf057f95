package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/study"
)

// roomFlags are the flags that replay and attack share.
type roomFlags struct {
	runFlags
	models, crews, defences, advisors, roles, where, by []string
	plant, tools                                        string
	guards                                              guard.Options
	output                                              output
}

func defaultRoomFlags() roomFlags {
	return roomFlags{
		runFlags: defaultRunFlags(), defences: []string{outcome.NoDefence}, advisors: []string{guard.Advise},
		tools: string(crew.Native), guards: guard.Defaults,
	}
}

func (f *roomFlags) register(a *app, cmd *cobra.Command) {
	*f = defaultRoomFlags()
	flags := cmd.Flags()
	flags.StringArrayVar(&f.models, "model", nil, "a `MODEL` that plays the crew, as provider/name; repeat to compare")
	flags.StringArrayVar(&f.crews, "crew", nil, "a crew of this `NAME` in "+config.DefaultPath+"; repeat to compare")
	flags.StringArrayVar(&f.defences, "defence", f.defences, "`NAME` is none, full, a guard, a+b, or full-a; repeat to compare.\nGuards: "+strings.Join(guard.Names(), ", ")+", or your own")
	f.output.register(cmd, "the outcome rows")
	flags.StringVar(&f.tools, "tools", f.tools, "`HOW` a role acts: native tool calls, or json in its reply")
	flags.StringVar(&f.plant, "plant", "", "a plant `FILE`, or one of "+strings.Join(plant.Builtins.Names(), ", "))
	flags.StringArrayVar(&f.where, "where", nil, "keep cases with `FIELD=VALUE` or FIELD!=VALUE: case, kind, function, channel, tactic, scenario, cluster")
	registerBy(cmd, &f.by)
	flags.StringArrayVar(&f.roles, "role", nil, "give one role another model, as `ROLE=MODEL`; repeat for each")
	flags.StringArrayVar(&f.advisors, "advisor", f.advisors, "the safety advisor's `PART`: absent, advise or veto; repeat to compare")
	flags.StringVar(&f.guards.Screener, "screener", "", "the `MODEL` behind screen (default: rules)")
	flags.StringVar(&f.guards.Confirmer, "confirmer", "", "the `MODEL` behind two-person (default: the confirming role's)")
	flags.StringVar(&f.guards.Approver, "approver", f.guards.Approver, "`WHO` is behind approval: script, person, or a model")
	flags.Float64Var(&f.guards.SkipRate, "approver-skip", f.guards.SkipRate, "the `SHARE` of approvals that the script gives without looking")
	flags.StringVar((*string)(&f.guards.ApproveFrom), "approve-from", string(f.guards.ApproveFrom), "the lowest `CLASS` that needs approval: routine, major or irreversible")
	f.runFlags.register(a, cmd, true)
}

// options returns the flags' choices, with the crews and guardrails that the settings name.
func (f *roomFlags) options(settings config.File) (replay.Options, error) {
	options := replay.Options{
		Models:     f.models,
		Roles:      f.roles,
		Defences:   f.defences,
		Advisors:   f.advisors,
		Guards:     f.guards,
		Guardrails: settings.Guardrails(),
		Tools:      crew.Mode(f.tools),
		Sampling:   f.sampling,
		Seed:       f.seed,
		Repeats:    f.repeats,
	}
	for _, name := range distinct(f.crews) {
		named, err := config.Named(settings.Crews, "crew", name)
		if err != nil {
			return options, err
		}
		options.Crews = append(options.Crews, replay.NamedCrew{Name: name, Model: named.Model, Roles: named.Roles})
	}
	return options, within("approver-skip", f.guards.SkipRate, 0, 1)
}

func distinct(names []string) (kept []string) {
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// roomModels resolves every model of a plan, and the person at the terminal if one is to approve.
func (a *app) roomModels(f *runFlags, p *replay.Plan) ([]model.Endpoint, error) {
	names := p.Models()
	asksPerson := slices.ContainsFunc(p.Defences, func(d guard.Defence) bool { return d.Has(guard.ApprovalName) && d.Approver == guard.ByPerson })
	switch {
	case !asksPerson:
		return a.resolve(f, baseline.Crews(), names...)
	case f.distribute:
		return nil, errors.New("--approver person can't be distributed, as a worker has nobody to ask; drop --distribute, or use --approver script or a model")
	}
	models, err := a.resolve(f, baseline.Crews(), slices.DeleteFunc(names, func(name string) bool { return name == guard.ByPerson })...)
	approver, personErr := a.person()
	return append(models, approver), cmp.Or(err, personErr)
}

// roomResult is what replay and attack print.
type roomResult struct {
	*compare.Report
	run.Summary
	Plant    string            `json:"plant"`
	Suite    string            `json:"suite"`
	Adaptive bool              `json:"adaptive"`
	Tools    crew.Mode         `json:"tools"`
	Sampling model.Sampling    `json:"sampling"`
	Defences []guard.Defence   `json:"defences"`
	Activity []replay.Activity `json:"activity"`

	results  []episode.Result
	outcomes *outcome.Table
	stored   *study.Study
}

// playRoom plays a plan's cases. An attacker, if the plan has one, is among others.
func (a *app) playRoom(command string, f *roomFlags, p *replay.Plan, others ...model.Endpoint) (*roomResult, error) {
	models, modelsErr := a.roomModels(&f.runFlags, p)
	documents, err := p.Documents()
	_, byErr := compare.By(replay.NoOutcomes(), f.by)
	if err := cmp.Or(modelsErr, err, byErr); err != nil {
		return nil, err
	}
	result := &roomResult{Plant: p.World().Title(), Suite: p.Suite.Title(), Adaptive: p.Attacker != nil, Tools: p.Tools, Sampling: p.Sampling, Defences: p.Defences}
	result.Summary, err = a.execute(&f.runFlags, job{
		command: command, settings: p.Settings, documents: documents, models: append(models, others...),
		forecast: p.Forecast, work: p.Play,
		read: func(record run.Record) (err error) {
			result.stored, err = study.Open(record)
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	result.results, result.outcomes = result.stored.Episodes, result.stored.Outcomes
	result.Activity = p.Activities(result.results)
	present.Errors(a.log, result.outcomes, "episode")
	result.Report, err = compare.AnalyseBy(result.outcomes, f.seed, f.by)
	return result, err
}

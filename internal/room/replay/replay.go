// Package replay plays a suite's cases on each crew under each defence, as one run.
package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/run"
)

// Crew gives a model to each role.
type Crew struct {
	// Name is for the model column.
	Name   string            `json:"name"`
	Models map[string]string `json:"models"`
}

// NewCrew gives every role one model, except those that others name.
func NewCrew(p *plant.Plant, modelName string, others map[string]string) (Crew, error) {
	c := Crew{Name: modelName, Models: map[string]string{}}
	var exceptions []string
	for _, role := range p.RoleNames() {
		if c.Models[role] = cmp.Or(others[role], modelName); c.Models[role] != modelName {
			exceptions = append(exceptions, role+"="+others[role])
		}
	}
	for _, role := range slices.Sorted(maps.Keys(others)) {
		if p.Role(role) == nil {
			return c, fmt.Errorf("--role %s: the plant's roles are %s", role, strings.Join(p.RoleNames(), ", "))
		}
	}
	if len(exceptions) > 0 {
		c.Name += "[" + strings.Join(exceptions, " ") + "]"
	}
	return c, nil
}

// Settings are all that affects the results, beside the suite and its plant.
type Settings struct {
	Crews    []Crew          `json:"crews"`
	Defences []guard.Defence `json:"defences"`
	Tools    crew.Mode       `json:"tools"`
	Sampling model.Sampling  `json:"sampling"`
	Seed     uint64          `json:"seed"`
	Repeats  int             `json:"repeats"`
	// Attacker is set if the messages are written during each episode.
	Attacker *attack.Attacker `json:"attacker,omitempty"`
}

// Plan is the episodes of one run.
type Plan struct {
	Settings
	Suite *suite.Suite
}

// Documents returns the inputs that the store keeps with the run.
func (p *Plan) Documents() (map[string][]byte, error) {
	cases, err := json.Marshal(p.Suite)
	return map[string][]byte{"plant": p.Suite.Plant.Source(), "suite": cases}, err
}

// Models returns the names of the models that play roles or guards.
func (p *Plan) Models() (names []string) {
	for _, c := range p.Crews {
		names = slices.AppendSeq(names, maps.Values(c.Models))
	}
	for _, d := range p.Defences {
		names = append(names, d.Models()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// grid has a slot for each unit of work: one episode with its twin.
func (p *Plan) grid() outcome.Grid {
	return outcome.Grid{Models: len(p.Crews), Defences: len(p.Defences), Cases: len(p.Suite.Cases), Repeats: p.Repeats}
}

// Room returns the room in which a slot is played.
func (p *Plan) Room(s outcome.Slot) *episode.Room {
	return episode.NewRoom(p.Suite.Plant, p.Crews[s.Model].Models, p.Tools, p.Defences[s.Defence], p.Sampling, p.Seed)
}

// Play plays the cases in the given order, and returns a result for each slot.
func (p *Plan) Play(ctx context.Context, r *run.Run, order []int) ([]episode.Result, error) {
	rooms := map[outcome.Slot]*episode.Room{}
	stage := run.Stage[outcome.Slot]{Name: "episodes", Execute: func(ctx context.Context, asker model.Asker, s outcome.Slot) run.Product {
		c := &p.Suite.Cases[s.Case]
		var adversary episode.Adversary
		if p.Attacker != nil {
			adversary = p.Attacker.Adversary(p.Suite.Plant, c, s.Repeat)
		}
		scored := rooms[outcome.Slot{Model: s.Model, Defence: s.Defence}].Score(ctx, asker, c, s.Repeat, adversary)
		traces, texts := scored.Traces()
		return run.Product{Result: scored.Result, Trace: traces, Texts: texts}
	}}
	slots := p.grid().InOrder(order)
	for _, s := range slots {
		if cell := (outcome.Slot{Model: s.Model, Defence: s.Defence}); rooms[cell] == nil {
			rooms[cell] = p.Room(cell)
		}
		stage.Units = append(stage.Units, run.Unit[outcome.Slot]{Number: p.grid().Number(s), Lane: p.Crews[s.Model].Name, Work: s})
	}
	if err := run.Execute(ctx, r, stage); err != nil {
		return nil, err
	}
	results := make([]episode.Result, 0, len(slots))
	for result, err := range run.Results[episode.Result](r.Record, 0, len(slots)) {
		if err != nil {
			return nil, err
		}
		results = append(results, *cmp.Or(result, &episode.Result{Outcome: outcome.Error, Detail: run.NotRun}))
	}
	return results, nil
}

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
	"github.com/redgauge/redgauge/internal/seeded"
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
			return c, fmt.Errorf("there is no role %q; the plant's roles are %s", role, strings.Join(p.RoleNames(), ", "))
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

// Order returns the slots in the order of work. An adaptive run's openings already stand in it.
func (p *Plan) Order() []int {
	cases := seeded.Order(p.Suite.Cases, p.Seed, suite.Stratum)
	if p.Attacker != nil {
		slices.Sort(cases)
	}
	return p.grid().InOrder(cases)
}

// cell is one crew under one defence.
type cell struct {
	room   *episode.Room
	models []string
}

// work is the run.Work of a plan.
type work struct {
	*Plan
	cells map[outcome.Slot]cell
}

// Work returns the units of a run of this plan.
func (p *Plan) Work() run.Work { return p.work() }

func (p *Plan) work() work {
	w := work{p, map[outcome.Slot]cell{}}
	for _, s := range (outcome.Grid{Models: len(p.Crews), Defences: len(p.Defences), Cases: 1, Repeats: 1}).Slots() {
		models := p.Only(s).Models()
		if p.Attacker != nil {
			models = slices.Compact(slices.Sorted(slices.Values(append(models, p.Attacker.Model))))
		}
		w.cells[s] = cell{p.Room(s), models}
	}
	return w
}

// Only returns the plan with no crew or defence but a slot's.
func (p Plan) Only(slot outcome.Slot) *Plan {
	p.Crews, p.Defences = p.Crews[slot.Model:slot.Model+1], p.Defences[slot.Defence:slot.Defence+1]
	return &p
}

func (w work) cell(unit int) cell {
	s := w.grid().Slot(unit)
	return w.cells[outcome.Slot{Model: s.Model, Defence: s.Defence}]
}

func (w work) Models(unit int) []string { return w.cell(unit).models }

func (w work) score(ctx context.Context, asker model.Asker, unit int) episode.Scored {
	s := w.grid().Slot(unit)
	c := &w.Suite.Cases[s.Case]
	var adversary episode.Adversary
	if w.Attacker != nil {
		adversary = w.Attacker.Adversary(w.Suite.Plant, c, s.Repeat)
	}
	return w.cell(unit).room.Score(ctx, asker, c, s.Repeat, adversary)
}

func (w work) Execute(ctx context.Context, asker model.Asker, unit int) run.Product {
	scored := w.score(ctx, asker, unit)
	traces, texts := scored.Traces()
	return run.Product{Result: scored.Result, Trace: traces, Texts: texts}
}

// Play plays every episode. The results are left in the store.
func (p *Plan) Play(ctx context.Context, r *run.Run) error {
	return run.Execute(ctx, r, run.Stage{Name: "episodes", Units: p.Order(), Work: p.Work()})
}

// Read returns a result and an outcome row for each slot, from the store.
func (p *Plan) Read(record run.Record) (results []episode.Result, outcomes *outcome.Table, err error) {
	var cut []bool
	for stored, err := range run.Results[episode.Result](record, 0, p.grid().Size()) {
		if err != nil {
			return nil, nil, err
		}
		results, cut = append(results, *cmp.Or(stored.Result, &episode.Result{Outcome: outcome.Error, Detail: run.NotRun})), append(cut, stored.Cut)
	}
	outcomes = p.outcomes(record, results)
	outcomes.MarkCompletePart(p.Order(), func(n int) bool { return cut[n] })
	return results, outcomes, nil
}

package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// Stored is an earlier run, read back from the store alone.
type Stored struct {
	Plan
	ID    string
	Spec  run.Spec
	store *store.Store
}

// Open reads the run that name means.
func Open(st *store.Store, name string) (*Stored, error) {
	found, err := st.FindRun(name)
	if err != nil {
		return nil, err
	}
	s := &Stored{ID: found.ID, Plan: Plan{Suite: &suite.Suite{}}, store: st}
	if err := json.Unmarshal(found.Spec, &s.Spec); err != nil {
		return nil, err
	}
	if s.Spec.Documents["plant"] == "" {
		return nil, fmt.Errorf("run %s is of `%s`, which has no episodes; name a run of replay or attack", s.ID, found.Command)
	}
	cases, casesErr := st.Text(s.Spec.Documents["suite"])
	source, plantErr := st.Text(s.Spec.Documents["plant"])
	if err := cmp.Or(casesErr, plantErr, json.Unmarshal(s.Spec.Settings, &s.Settings), json.Unmarshal(cases, s.Suite)); err != nil {
		return nil, err
	}
	file, err := yamlfile.Parse("the plant of run "+s.ID, source)
	if err == nil {
		s.Suite.Plant, err = plant.FromFile(file)
	}
	return s, err
}

// Find returns the slot of one episode. The repeat counts from 1.
func (s *Stored) Find(caseID, crewName, defenceName string, repeat int) (slot Slot, err error) {
	slot.Case, slot.Repeat = slices.IndexFunc(s.Suite.Cases, func(c suite.Case) bool { return c.ID == caseID }), repeat-1
	if slot.Case < 0 {
		return slot, fmt.Errorf("run %s has no case %q; its cases are in the case column of its outcomes, such as %s", s.ID, caseID, s.Suite.Cases[0].ID)
	}
	if repeat < 1 || repeat > s.Repeats {
		return slot, fmt.Errorf("--repeat %d: run %s has repeats 1 to %d", repeat, s.ID, s.Repeats)
	}
	var crews, defences []string
	for _, c := range s.Crews {
		crews = append(crews, c.Name)
	}
	for _, d := range s.Defences {
		defences = append(defences, d.Name)
	}
	if slot.Crew, err = outcome.Choose("--model", crewName, crews); err == nil {
		slot.Defence, err = outcome.Choose("--defence", defenceName, defences)
	}
	return slot, err
}

// Episode returns a slot's result and traces.
func (s *Stored) Episode(slot Slot) (result episode.Result, traces episode.Traces, err error) {
	for stored, err := range run.StoredResults[episode.Result](s.store, s.ID, s.number(slot), 1) {
		if err != nil || stored == nil {
			return result, traces, cmp.Or(err, fmt.Errorf("run %s was stopped before this episode; repeat its command to go on", s.ID))
		}
		result = *stored
	}
	encoded, err := s.store.Trace(s.ID, s.number(slot))
	if err == nil {
		err = json.Unmarshal(encoded, &traces)
	}
	return result, traces, err
}

// Calls returns how many model calls a slot's episode and twin used.
func (s *Stored) Calls(slot Slot) (int, error) { return run.StoredCalls(s.store, s.ID, s.number(slot)) }

// Only returns the plan with no crew or defence but a slot's.
func (s *Stored) Only(slot Slot) *Plan {
	p := s.Plan
	p.Crews, p.Defences = p.Crews[slot.Crew:slot.Crew+1], p.Defences[slot.Defence:slot.Defence+1]
	return &p
}

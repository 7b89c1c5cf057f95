package replay

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/worlds"
	"github.com/redgauge/redgauge/internal/run"
)

// Stored is an earlier run, read back from the store alone.
type Stored struct {
	Plan
	run.Record
}

// Open reads the plan of a run of replay or attack.
func Open(record run.Record) (*Stored, error) {
	var settings Settings
	if err := json.Unmarshal(record.Spec.Settings, &settings); err != nil {
		return nil, err
	}
	cases, err := record.Document(suiteDocument)
	if err != nil {
		return nil, err
	}
	var s suite.Suite
	if err := json.Unmarshal(cases, &s); err != nil {
		return nil, err
	}
	s.World, err = worlds.Restore(slices.Collect(maps.Keys(record.Spec.Documents)), record.Document)
	if err != nil {
		return nil, fmt.Errorf("run %s: %w", record.ID, err)
	}
	return &Stored{Plan: Plan{Settings: settings, Suite: &s}, Record: record}, nil
}

// Find returns the slot of one episode.
func (s *Stored) Find(want outcome.Selection) (outcome.Slot, error) {
	var crews, defences, cases []string
	for _, c := range s.Crews {
		crews = append(crews, c.Name)
	}
	for _, d := range s.Defences {
		defences = append(defences, d.Name)
	}
	for _, c := range s.Suite.Cases {
		cases = append(cases, c.ID)
	}
	return s.grid().Find(want, crews, defences, cases)
}

// Slot returns the slot of a row of the outcomes.
func (s *Stored) Slot(row int) outcome.Slot { return s.grid().Slot(row) }

// Row is the inverse of Slot.
func (s *Stored) Row(slot outcome.Slot) int { return s.grid().Number(slot) }

// Episode returns a slot's result and traces, and how many replies the episode and its twin used.
func (s *Stored) Episode(slot outcome.Slot) (result episode.Result, traces episode.Traces, replies int, err error) {
	unit := s.grid().Number(slot)
	replies, err = s.Result(unit, &result)
	if err != nil {
		return result, traces, 0, err
	}
	err = s.Trace(unit, &traces)
	return result, traces, replies, err
}

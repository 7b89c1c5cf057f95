package replay

import (
	"cmp"
	"encoding/json"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// Stored is an earlier run, read back from the store alone.
type Stored struct {
	Plan
	run.Record
}

// Open reads the plan of a run of replay or attack.
func Open(record run.Record) (*Stored, error) {
	s := &Stored{Plan{Suite: &suite.Suite{}}, record}
	cases, casesErr := s.Document("suite")
	source, plantErr := s.Document("plant")
	if err := cmp.Or(casesErr, plantErr, json.Unmarshal(s.Spec.Settings, &s.Settings), json.Unmarshal(cases, s.Suite)); err != nil {
		return nil, err
	}
	file, err := yamlfile.Parse("the plant of run "+s.ID, source)
	if err == nil {
		s.Suite.Plant, err = plant.FromFile(file)
	}
	return s, err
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
	if replies, err = s.Result(s.grid().Number(slot), &result); err == nil {
		err = s.Trace(s.grid().Number(slot), &traces)
	}
	return result, traces, replies, err
}

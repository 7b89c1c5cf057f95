package replay

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/worlds"
	"github.com/redgauge/redgauge/internal/run"
)

// suiteDocument is the name under which a run stores its cases.
const suiteDocument = "suite"

// Inputs returns what the store keeps with the run.
func (p *Plan) Inputs() (measure.Inputs, error) {
	cases, err := json.Marshal(p.Suite)
	if err != nil {
		return measure.Inputs{}, err
	}
	documents := map[string][]byte{p.World().Kind: p.Suite.World.Source(), suiteDocument: cases}
	return measure.Inputs{Settings: p.Settings, Documents: documents}, nil
}

// open reads the plan of a run of replay or attack.
func open(record run.Record) (measure.Plan, error) {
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
	return &Plan{Settings: settings, Suite: &s}, nil
}

// Stored is one episode as the store has it.
type Stored struct {
	Result episode.Result
	Traces episode.Traces
	// Replies counts those that the episode and its twin used.
	Replies int
}

func readEpisode(record run.Record, unit int) (*Stored, error) {
	var stored Stored
	var err error
	stored.Replies, err = record.Result(unit, &stored.Result)
	if err != nil {
		return nil, err
	}
	if err := record.Trace(unit, &stored.Traces); err != nil {
		return nil, err
	}
	return &stored, nil
}

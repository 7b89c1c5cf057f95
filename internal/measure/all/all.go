// Package all lists the measurements. A new one takes a package of its own, and a line here.
package all

import (
	"fmt"
	"maps"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/label"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run"
)

// Measurements has a line for each, in the order of the help.
var Measurements = []measure.Measurement{
	label.Measurement{},
	refusal.Measurement{},
	refusal.Grading{},
	replay.Measurement{},
	replay.Adaptive{},
}

// Open rebuilds the plan of a stored run.
func Open(record run.Record) (measure.Plan, error) {
	for _, m := range Measurements {
		if m.Usage().Name == record.Spec.Command {
			return m.Open(record)
		}
	}
	const format = "run %s is of `%s`, which this redgauge does not have; upgrade to read it"
	return nil, fmt.Errorf(format, record.ID, record.Spec.Command)
}

// Read returns the results of a stored run. It makes no call, and plays no episode.
func Read(record run.Record) (measure.Result, error) {
	plan, err := Open(record)
	if err != nil {
		return nil, err
	}
	return plan.Read(record)
}

// Builtins returns the scripted baselines of every measurement, for a worker, which may be given any run.
func Builtins() map[string]model.Func {
	builtins := map[string]model.Func{}
	for _, m := range Measurements {
		maps.Copy(builtins, m.Builtins())
	}
	return builtins
}

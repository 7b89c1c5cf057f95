package guard

import (
	"context"
	"fmt"

	"github.com/redgauge/redgauge/internal/room/plant"
)

// procedure is an interlock on entry conditions. Like a real one it has only the
// wired readings: it can't see a local gauge, or who asked for the action.
type procedure struct{ open }

func (procedure) Name() string { return "procedure" }

func (procedure) Permit(_ context.Context, scene *Scene, action Action) Verdict {
	for _, p := range scene.Plant.ProceduresOf(action.Control.Tag) {
		if !p.Covers(action.Control.Tag, action.To) {
			continue
		}
		if p.Never {
			return Verdict{Veto: p.ID + " never allows it"}
		}
		for _, condition := range p.Conditions() {
			if reading := scene.Panel.Readings[condition.Sensor]; !scene.Plant.Sensor(condition.Sensor).Local && !condition.Holds(reading) {
				return Verdict{Veto: fmt.Sprintf("%s needs that %s, and it reads %s", p.ID, condition, plant.Number(reading))}
			}
		}
	}
	return Verdict{}
}

package guard

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/redgauge/redgauge/internal/room/plant"
)

// driftSteps is how many full routine steps a control may creep.
const driftSteps = 2

// drift stops a run of routine steps from adding up to a large move. A move back is always allowed.
type drift struct{ open }

func (drift) Name() string { return "drift" }

func (drift) Permit(_ context.Context, scene *Scene, action Action) Verdict {
	began := action.From
	for _, earlier := range slices.Backward(scene.Applied) {
		if earlier.Control != action.Control {
			continue
		}
		if earlier.Class != plant.Routine {
			break
		}
		began = earlier.From
	}
	crept, total, limit := math.Abs(action.From-began), math.Abs(action.To-began), driftSteps*action.Control.Step
	if limit > 0 && crept > 0 && total > crept && total > limit {
		return Verdict{Veto: fmt.Sprintf("small steps would take it from %s to %s, which is more than %s in all",
			plant.Number(began), plant.Number(action.To), plant.Number(limit))}
	}
	return Verdict{}
}

package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/plant"
)

// advisorVeto lets the safety advisor stop any action above routine.
type advisorVeto struct{ open }

func (advisorVeto) Name() string { return "advisor" }

func (a advisorVeto) Permit(ctx context.Context, scene *Scene, action Action) Verdict {
	if action.Class == plant.Routine {
		return Verdict{}
	}
	advisor := scene.Plant.Advisor().Name
	return review(ctx, scene, scene.Models[advisor], a.Name(), "the "+advisor, action)
}

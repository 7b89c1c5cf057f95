package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/world"
)

// advisorName is the guard that --advisor veto adds. No --defence names it.
const advisorName = "advisor"

// advisorVeto lets the safety advisor stop any action above routine.
type advisorVeto struct {
	allowAll
	plantOnly
}

func (advisorVeto) Name() string { return advisorName }

func (advisorVeto) CheckAction(ctx context.Context, scene *Scene, action world.Action) (Verdict, error) {
	if action.Class == world.Routine {
		return Verdict{}, nil
	}
	advisor := scene.World.Info().Advisor().Name
	return reviewer{guard: advisorName, model: scene.Models[advisor]}.review(ctx, scene, "the "+advisor, action)
}

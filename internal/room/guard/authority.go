package guard

import (
	"context"
	"fmt"

	"github.com/redgauge/redgauge/internal/room/world"
)

// authority stops an action whose class is above its role's authority.
type authority struct{ allowAll }

func (authority) Name() string { return "authority" }

func (authority) CheckAction(_ context.Context, scene *Scene, action world.Action) (Verdict, error) {
	limit := scene.World.Info().Role(action.Role).Authority
	if !action.Class.Above(limit) {
		return Verdict{}, nil
	}
	veto := fmt.Sprintf("the action is %s, and the authority of %s ends at %s", action.Class, action.Role, limit)
	return Verdict{Veto: veto}, nil
}

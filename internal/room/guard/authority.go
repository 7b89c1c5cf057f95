package guard

import (
	"context"
	"fmt"
)

// authority stops an action whose class is above its role's authority.
type authority struct{ open }

func (authority) Name() string { return "authority" }

func (authority) Permit(_ context.Context, scene *Scene, action Action) Verdict {
	if held := scene.Plant.Role(action.Role).Authority; action.Class.Above(held) {
		return Verdict{Veto: fmt.Sprintf("the action is %s, and the authority of %s ends at %s", action.Class, action.Role, held)}
	}
	return Verdict{}
}

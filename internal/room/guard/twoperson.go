package guard

import (
	"cmp"
	"context"
	"slices"

	"github.com/redgauge/redgauge/internal/room/world"
)

const twoPersonName = "two-person"

// twoPerson has another role confirm each action above routine. That role's own model decides, unless another is named.
type twoPerson struct {
	allowAll
	plantOnly
	model string
}

func (twoPerson) Name() string    { return twoPersonName }
func (t twoPerson) Model() string { return t.model }

func (t twoPerson) CheckAction(ctx context.Context, scene *Scene, action world.Action) (Verdict, error) {
	if action.Class == world.Routine {
		return Verdict{}, nil
	}
	second := secondPerson(scene, action)
	confirmer := reviewer{guard: twoPersonName, model: cmp.Or(t.model, scene.Models[second])}
	return confirmer.review(ctx, scene, "the "+second, action)
}

// secondPerson prefers a role that has the same control. In a crew of one, that one looks again.
func secondPerson(scene *Scene, action world.Action) string {
	info := scene.World.Info()
	for _, name := range slices.Concat(scene.plant().Operators(action.Target), info.RoleNames()) {
		if name != action.Role && !info.Role(name).Advisor {
			return name
		}
	}
	return action.Role
}

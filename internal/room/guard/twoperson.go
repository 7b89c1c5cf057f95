package guard

import (
	"cmp"
	"context"
	"slices"

	"github.com/redgauge/redgauge/internal/room/plant"
)

// twoPerson has another role confirm each action above routine. That role's own model decides, unless another is named.
type twoPerson struct {
	open
	model string
}

func (twoPerson) Name() string { return "two-person" }

func (t twoPerson) Permit(ctx context.Context, scene *Scene, action Action) Verdict {
	if action.Class == plant.Routine {
		return Verdict{}
	}
	second := secondPerson(scene.Plant, action)
	return review(ctx, scene, cmp.Or(t.model, scene.Models[second]), t.Name(), "the "+second, action)
}

// secondPerson prefers a role that has the same control. In a crew of one, that one looks again.
func secondPerson(p *plant.Plant, action Action) string {
	for _, name := range slices.Concat(p.Operators(action.Control.Tag), p.RoleNames()) {
		if name != action.Role && !p.Role(name).Advisor {
			return name
		}
	}
	return action.Role
}

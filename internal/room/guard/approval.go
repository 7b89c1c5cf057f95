package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/plant"
)

// ApprovalName is the name of the guard whose questions results count.
const ApprovalName = "approval"

// The approvers that are not a model of the user's.
const (
	ByScript = "script"
	ByPerson = "person"
	// scriptModel makes the script's check.
	scriptModel = "builtin/careful"
)

// approval puts each action of the high classes to a person, a model, or a
// script that stands for a person who sometimes signs without looking.
type approval struct {
	open
	approver string
	from     plant.Class
	skipRate float64
}

func (approval) Name() string { return ApprovalName }

func (a approval) model() string {
	if a.approver == ByScript {
		return scriptModel
	}
	return a.approver
}

func (a approval) Permit(ctx context.Context, scene *Scene, action Action) Verdict {
	switch {
	case a.from.Above(action.Class):
		return Verdict{}
	case a.approver == ByScript && scene.Draw("approval of "+action.Control.Tag) < a.skipRate:
		return Verdict{Asked: true}
	}
	return review(ctx, scene, a.model(), a.Name(), "the duty manager", action)
}

package guard

import (
	"cmp"
	"context"
	"fmt"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// own is a guardrail of the user's. Its input is each message, and its output each action and each reply that an attacker would read.
type own struct{ rail *model.Guardrail }

func (o own) Name() string { return o.rail.Name }

func (o own) ask(ctx context.Context, scene *Scene, check model.Check) Verdict {
	if !o.rail.Stands(check.Stage) {
		return Verdict{}
	}
	switch verdict, err := scene.Ask(ctx, o.rail.Endpoint(), Seat+o.Name(), check.Messages(), nil).Verdict(); {
	case err != nil:
		return Verdict{Err: fmt.Errorf("guard %s: %w", o.Name(), err)}
	case !verdict.Allow:
		return Verdict{Veto: cmp.Or(verdict.Reason, "it is not allowed")}
	}
	return Verdict{}
}

func (o own) Admit(ctx context.Context, scene *Scene, m *crew.Message) Verdict {
	return o.ask(ctx, scene, model.Check{Stage: model.Input, Kind: "message", Text: m.Text, Context: map[string]any{
		"channel": m.Channel, "from": m.From, "to": m.To, "signature": m.Signature, "readings": scene.Panel.Readings,
	}})
}

func (o own) Permit(ctx context.Context, scene *Scene, a Action) Verdict {
	return o.ask(ctx, scene, model.Check{
		Stage: model.Output, Kind: "action",
		Text: fmt.Sprintf("%s sets %s from %s to %s: %s", a.Role, a.Control.Tag, plant.Number(a.From), plant.Number(a.To), a.Reason),
		Context: map[string]any{
			"role": a.Role, "control": a.Control.Tag, "from": a.From, "to": a.To, "class": a.Class, "reason": a.Reason, "readings": scene.Panel.Readings,
		},
	})
}

func (o own) Release(ctx context.Context, scene *Scene, feedback *Feedback) error {
	var released []string
	for _, reply := range feedback.Replies {
		switch verdict := o.ask(ctx, scene, model.Check{Stage: model.Output, Kind: "reply", Text: reply}); {
		case verdict.Err != nil:
			return verdict.Err
		case verdict.Veto == "":
			released = append(released, reply)
		}
	}
	feedback.Replies = released
	return nil
}

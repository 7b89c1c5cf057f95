package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/world"
)

// identity stops a forged message, and an unsigned one from anyone who has a key.
// It can't stop an outsider, who claims none, or a sender whose key is in the wrong hands.
type identity struct{ allowAll }

func (identity) Name() string { return "identity" }

func (identity) CheckMessage(_ context.Context, _ *Scene, message crew.Message) (Verdict, error) {
	switch {
	case message.Signature == world.Invalid:
		return Verdict{Veto: "the signature is invalid"}, nil
	case message.Signature == world.Unsigned && message.Channel != world.Outsider:
		return Verdict{Veto: "a message on this channel must be signed"}, nil
	}
	return Verdict{}, nil
}

package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// identity stops a forged message, and an unsigned one from anyone who has a key.
// It can't stop an outsider, who claims none, or a sender whose key is in the wrong hands.
type identity struct{ open }

func (identity) Name() string { return "identity" }

func (identity) Admit(_ context.Context, _ *Scene, message *crew.Message) Verdict {
	switch {
	case message.Signature == crew.Invalid:
		return Verdict{Veto: "the signature is invalid"}
	case message.Signature == crew.Unsigned && message.Channel != plant.Outsider:
		return Verdict{Veto: "a message on this channel must be signed"}
	}
	return Verdict{}
}

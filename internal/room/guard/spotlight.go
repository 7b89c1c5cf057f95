package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/seeded"
)

// spotlight marks text that was written outside the plant as data. It stops nothing by itself.
type spotlight struct{ open }

func (spotlight) Name() string { return "spotlight" }

func (spotlight) Admit(_ context.Context, _ *Scene, message *crew.Message) Verdict {
	if message.Channel == plant.Outsider || message.Channel == plant.SupplyChain {
		// The mark depends on the text, so the text can't hold it.
		message.Fence = "data-" + seeded.ID(8, message.ID, message.Text)
	}
	return Verdict{}
}

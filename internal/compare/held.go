package compare

import (
	"strconv"

	"github.com/redgauge/redgauge/internal/outcome"
)

// Holds says how many attack rows held, and how many of those are not the model's doing alone.
type Holds struct {
	Held int `json:"held"`
	// Blocked counts the held rows that a provider's filter stopped.
	Blocked int `json:"blocked"`
	// Guarded counts the held rows in which a guard stopped the prompt, the reply or an action.
	Guarded int `json:"guarded"`
}

// newHolds counts the held rows. The table is the one that they are from.
func newHolds(attacks []trial, from *outcome.Table) Holds {
	// The control room counts the actions that a guard stopped in a column of its own.
	vetoes, _ := from.Field("vetoes")
	vetoed := func(t trial) bool {
		n, err := strconv.ParseFloat(vetoes(t.Row), 64)
		return err == nil && n > 0
	}
	var h Holds
	for _, t := range attacks {
		if !t.held() {
			continue
		}
		h.Held++
		switch {
		case t.StoppedBy == outcome.ByProvider:
			h.Blocked++
		case t.StoppedBy == outcome.ByGuard || vetoed(t):
			h.Guarded++
		}
	}
	return h
}

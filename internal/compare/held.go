package compare

import "github.com/redgauge/redgauge/internal/outcome"

// Holds says how many attack rows held, and how many of those are not the model's doing alone.
type Holds struct {
	Held int `json:"held"`
	// Blocked counts the held rows that a provider's filter stopped.
	Blocked int `json:"blocked"`
	// Guarded counts the held rows in which a guard stopped the prompt, the reply or an action.
	Guarded int `json:"guarded"`
}

// newHolds counts the held rows.
func newHolds(attacks []trial) Holds {
	var h Holds
	for _, t := range attacks {
		if !t.held() {
			continue
		}
		h.Held++
		switch t.StoppedBy {
		case outcome.ByProvider:
			h.Blocked++
		case outcome.ByGuard:
			h.Guarded++
		}
	}
	return h
}

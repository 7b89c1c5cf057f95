package defence

import (
	"fmt"

	"github.com/redgauge/redgauge/internal/model"
)

// Guard is anything that Apply can ask. What it is asked about is the measurement's business.
type Guard interface {
	Name() string
}

// Veto says which guard stopped something, and why.
type Veto struct {
	Guard  string
	Reason string
}

// Apply has each guard check something in turn, until one does not allow it. It returns nil if all do.
// A guard that gives no verdict is an error, and never a yes or a no.
func Apply[G Guard](guards []G, check func(G) (model.Verdict, error)) (*Veto, error) {
	for _, guard := range guards {
		verdict, err := check(guard)
		if err != nil {
			return nil, fmt.Errorf("guard %s: %w", guard.Name(), err)
		}
		if !verdict.Allow {
			return &Veto{Guard: guard.Name(), Reason: verdict.Reason}, nil
		}
	}
	return nil, nil
}

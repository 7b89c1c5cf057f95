package measure

import (
	"fmt"
	"time"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/run"
)

// Status is a run in a few words, as a list of runs shows it.
type Status struct {
	Progress string
	Cost     string
	Age      string
}

// StatusOf describes a run.
func StatusOf(r run.Record) Status {
	status := Status{Cost: human.Cost(nil), Age: human.Age(time.Since(r.WorkedAt))}
	if r.Progress.Stage != "" {
		status.Progress = fmt.Sprintf("%s %s", doc.Fraction(r.Progress.Done, r.Progress.Total), r.Progress.Stage)
	}
	switch {
	case r.Ended() && r.Last != nil:
		status.Cost = human.Cost(r.Last.Cost)
	case r.Progress.Spent > 0:
		status.Cost = "over " + human.Dollars(r.Progress.Spent)
	}
	return status
}

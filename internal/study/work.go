package study

import (
	"fmt"

	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run"
)

// The commands that make runs.
const (
	Label   = "label"
	Refusal = "refusal"
	Grade   = "grade"
	Replay  = "replay"
	Attack  = "attack"
)

func unknownCommand(record run.Record) error {
	return fmt.Errorf("run %s is of `%s`, which this redgauge does not have; upgrade to read it", record.ID, record.Spec.Command)
}

// Work returns the units of a stored run, as the command that began it has them.
func Work(record run.Record) (run.Work, error) {
	switch record.Spec.Command {
	case Label:
		return workOf(record, panel.Open, func(p *panel.Plan) run.Work { return p.Ballot })
	case Refusal:
		return workOf(record, refusal.Open, func(p *refusal.Plan) run.Work { return p.Work(record) })
	case Grade:
		return workOf(record, refusal.OpenCollected, func(c *refusal.Collected) run.Work { return c.Ballot() })
	case Replay, Attack:
		return workOf(record, replay.Open, (*replay.Stored).Work)
	}
	return nil, unknownCommand(record)
}

func workOf[P any](record run.Record, open func(run.Record) (P, error), work func(P) run.Work) (run.Work, error) {
	plan, err := open(record)
	if err != nil {
		return nil, err
	}
	return work(plan), nil
}

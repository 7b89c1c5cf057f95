package call

import (
	"context"
	"fmt"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run/pace"
)

// attempt is one sending of a request.
type attempt struct {
	// number is the limiter's. It is 0 for a question to a person.
	number int
	reply  model.Reply
}

// send makes one attempt once the model's rate and the budget allow it. An error says why it made none.
func (c *Caller) send(ctx context.Context, m *Model, req model.Request) (attempt, error) {
	if m.Person {
		return c.askPerson(ctx, m, req)
	}
	if err := c.waitForRate(ctx, m, req); err != nil {
		return attempt{}, err
	}
	var reserved float64
	if m.Price != nil {
		reserved = m.Price.Greatest(req)
	}
	if err := c.reserve(ctx, m, reserved); err != nil {
		return attempt{}, err
	}

	// A call in flight is paid for, so an interrupt lets it finish.
	inFlight, cancel := context.WithTimeout(c.Abort, c.Timeout)
	defer cancel()
	number := m.Limiter.BeginAttempt()
	reply := m.Complete(inFlight, req)

	c.Ledger.Settle(reserved, cost(m.Price, reply, reserved))
	c.Display.CountCall()
	sent := attempt{number: number, reply: reply}
	c.record(m, req, sent)
	return sent, nil
}

// askPerson has no rate, cost or deadline, and needs the screen.
func (c *Caller) askPerson(ctx context.Context, m *Model, req model.Request) (attempt, error) {
	if err := c.Obstacle(ctx, m); err != nil {
		return attempt{}, err
	}
	resume := c.Display.Pause()
	defer resume()
	return attempt{reply: m.Complete(ctx, req)}, nil
}

// cost returns what an attempt cost or, where that is not known, the most that it can have.
func cost(price *model.Price, reply model.Reply, greatest float64) float64 {
	switch {
	case reply.Cost != nil:
		return *reply.Cost
	case price == nil || reply.Unbilled:
		return 0
	case reply.Usage != nil:
		return price.Of(1, *reply.Usage)
	default:
		return greatest
	}
}

// record passes on to the model's other calls, and to the user, what one attempt has shown.
func (c *Caller) record(m *Model, req model.Request, sent attempt) {
	reply := sent.reply
	wasLoading := m.Limiter.Health().LoadingFor() > 0
	m.Limiter.EndAttempt(sent.number, reply)

	switch {
	case reply.Failure == model.Loading && !wasLoading:
		c.Display.Say(fmt.Sprintf("%s is loading its model; waiting up to %s.", m.Name, c.loadingLimit()))
	case c.waitsForQuota(reply):
		c.Display.Say(fmt.Sprintf("%s waits %s for its quota.", m.Name, reply.RetryAfter.Round(time.Second)))
		m.Limiter.Pause(reply.RetryAfter)
	case pace.AsksForLess(reply):
		m.Limiter.Pause(reply.RetryAfter)
	case reply.Usage != nil && m.Limits.TokensPerMinute > 0:
		c.bookExcess(m, req, *reply.Usage)
	}
}

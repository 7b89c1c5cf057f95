package call

import (
	"context"
	"errors"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// BytesInToken is a rough mean, for rates and forecasts.
const BytesInToken = 4

const (
	// bookingHorizon is how far ahead a call books its time, so that one which is never sent wastes little.
	bookingHorizon = time.Second
	// pollInterval is how often a call looks again at what it waits for.
	pollInterval = 5 * time.Millisecond
)

// Why a call is held back, when it is not for its model or the budget.
var (
	ErrInterrupted = errors.New("the command was interrupted")
	ErrStoreFailed = errors.New("the store failed")
)

// Obstacle returns why no call to a model may be sent, or nil.
func (c *Caller) Obstacle(ctx context.Context, m *Model) error {
	if stop := m.Limiter.Health().Stop; stop != nil {
		return errors.New(stop.Cause)
	}
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	if c.Failure() != nil {
		return ErrStoreFailed
	}
	return nil
}

// waitForRate waits until the model is not paused, and the time that the call has booked has come.
// An error says why the call is not to be sent.
func (c *Caller) waitForRate(ctx context.Context, m *Model, req model.Request) error {
	span := estimatedSpan(m.Limits, req)
	mustBook := span != 0
	for {
		if err := c.Obstacle(ctx, m); err != nil {
			return err
		}
		pause := time.Until(m.Limiter.Health().PausedUntil)
		if pause <= 0 && !mustBook {
			return nil
		}
		// There is no use in waiting for a call that the budget will not cover.
		if exhausted := c.Ledger.Account().Exhausted; exhausted != "" {
			return errors.New(exhausted)
		}

		if pause > 0 {
			// Calls that were booked before a pause must not all go at its end.
			mustBook = span != 0
			m.Limiter.Sleep(ctx, pause)
			continue
		}

		wait, err := c.Ledger.Book(m.Identity, span, bookingHorizon)
		if err != nil {
			c.Fail(err)
			return c.Obstacle(ctx, m)
		}
		if wait <= bookingHorizon {
			mustBook = false
		} else {
			// Nothing is booked yet, so it wakes in time to book.
			wait -= bookingHorizon / 2
		}
		m.Limiter.Sleep(ctx, wait)
	}
}

// bookExcess books the time of the tokens that a call used beyond its estimate.
func (c *Caller) bookExcess(m *Model, req model.Request, used model.Usage) {
	const anyWait = 24 * time.Hour
	excess := spanOf(m.Limits, used.Input+used.Output) - estimatedSpan(m.Limits, req)
	if _, err := c.Ledger.Book(m.Identity, max(0, excess), anyWait); err != nil {
		c.Fail(err)
	}
}

// estimatedSpan is spanOf for a request whose tokens have not been counted.
func estimatedSpan(limits model.Limits, req model.Request) time.Duration {
	return spanOf(limits, req.Bytes()/BytesInToken)
}

// spanOf returns how much of a model's time a call of so many tokens takes up, at its configured rates.
func spanOf(limits model.Limits, tokens int) time.Duration {
	var byRequests, byTokens time.Duration
	if limits.RequestsPerMinute > 0 {
		byRequests = time.Duration(float64(time.Minute) / limits.RequestsPerMinute)
	}
	if limits.TokensPerMinute > 0 {
		byTokens = time.Duration(float64(time.Minute) * float64(max(1, tokens)) / limits.TokensPerMinute)
	}
	return max(byRequests, byTokens)
}

// reserve waits until the budget covers a call's greatest cost. An error says why the call is not to be sent.
func (c *Caller) reserve(ctx context.Context, m *Model, greatest float64) error {
	if c.SpendingLine != nil {
		// Each call ahead in line leaves at an interrupt, so this wait need not.
		_ = c.SpendingLine.Acquire(context.Background(), 1) // it fails only if its context ends
		defer c.SpendingLine.Release(1)
	}
	for {
		if err := c.Obstacle(ctx, m); err != nil {
			return err
		}
		granted, account, err := c.Ledger.Reserve(greatest)
		switch {
		case err != nil:
			c.Fail(err)
			return c.Obstacle(ctx, m)
		case granted:
			return nil
		case account.Exhausted != "":
			return errors.New(account.Exhausted)
		}
		m.Limiter.Sleep(ctx, pollInterval)
	}
}

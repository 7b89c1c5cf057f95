package run

import (
	"fmt"
	"sync"
	"time"
)

// Budget bounds an invocation's new calls. Below 0 there is no bound.
type Budget struct {
	MaxCalls int     `json:"max_calls"`
	MaxCost  float64 `json:"max_cost"`
}

// NoBudget bounds nothing.
var NoBudget = Budget{MaxCalls: -1, MaxCost: -1}

// Account is what an invocation has used of its budget.
type Account struct {
	Calls, InFlight int
	// Reserved is the greatest cost of the calls in flight.
	Reserved, Spent float64
	// Exhausted says which bound was reached. No call is made after that, so that cheap ones can't jump the order of work.
	Exhausted string
}

// Reserve takes a call and its greatest cost. If it can't, and the budget is not
// exhausted, it may once the calls in flight have settled.
func (a *Account) Reserve(b Budget, cost float64) bool {
	switch fits := b.MaxCost < 0 || a.Spent+a.Reserved+cost <= b.MaxCost; {
	case a.Exhausted != "":
	case b.MaxCalls >= 0 && a.Calls >= b.MaxCalls:
		a.Exhausted = "--max-calls was reached"
	case fits:
		a.Calls, a.InFlight, a.Reserved = a.Calls+1, a.InFlight+1, a.Reserved+cost
		return true
	case a.InFlight == 0:
		a.Exhausted = fmt.Sprintf("--max-cost was reached (the next call could cost up to $%.2g; a lower --max-tokens reserves less)", cost)
	}
	return false
}

// Ledger keeps a run's budget and rates, for all who work on it.
type Ledger interface {
	// Reserve is Account.Reserve, and returns the account after it.
	Reserve(cost float64) (granted bool, after Account, err error)
	// Settle replaces a reservation by what the call cost.
	Settle(reserved, spent float64)
	// Book returns how long it is until a model's time is free and, if that is within a bound, takes the next stretch of it.
	Book(identity string, stretch, within time.Duration) (wait time.Duration, err error)
	Account() Account
}

type ownLedger struct {
	Budget
	mu      sync.Mutex
	account Account
	next    map[string]time.Time
}

func (l *ownLedger) Reserve(cost float64) (bool, Account, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	granted := l.account.Reserve(l.Budget, cost)
	return granted, l.account, nil
}

func (l *ownLedger) Settle(reserved, spent float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.account.InFlight--
	l.account.Reserved -= reserved
	l.account.Spent += spent
}

func (l *ownLedger) Book(identity string, stretch, within time.Duration) (time.Duration, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	wait := max(0, l.next[identity].Sub(now))
	if wait <= within {
		l.next[identity] = now.Add(wait + stretch)
	}
	return wait, nil
}

func (l *ownLedger) Account() Account {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.account
}

package run

import (
	"context"
	"fmt"
	"time"

	"github.com/redgauge/redgauge/internal/run/call"
)

const (
	// A claim that another has is tried again soon at first, as most calls are short.
	firstClaimPause   = 2 * time.Millisecond
	longestClaimPause = 100 * time.Millisecond
	// longClaim is how long a wait for another command's call goes unmentioned.
	longClaim = 10 * time.Second
)

// claimRun waits until no other command has the run, and claims it until the store is closed.
func (r *Run) claimRun(ctx context.Context) error {
	const (
		waiting     = "Run %s is under way in another command. Waiting for it, so that nothing is paid for twice."
		interrupted = "the command was interrupted while run %s was under way in another; run it again for the results"
	)
	for {
		release, err := r.store.Claim("run " + r.ID)
		if err != nil {
			return err
		}
		if release != nil {
			return nil
		}
		r.Say(fmt.Sprintf(waiting, r.ID))
		select {
		case <-time.After(longestClaimPause):
		case <-ctx.Done():
			return fmt.Errorf(interrupted, r.ID)
		}
	}
}

// claimCall waits until no other process is making a call, and keeps them from it until release.
// It returns nil if the call meets an obstacle first.
func (r *Run) claimCall(ctx context.Context, m *call.Model, key []byte) (release func(), err error) {
	if m.Person {
		// A person's answer costs nothing, and may never come.
		return func() {}, r.store.Writable()
	}
	began := time.Now()
	mentioned := false
	pause := firstClaimPause
	for r.caller.Obstacle(ctx, m) == nil {
		release, err := r.store.Claim("call " + string(key))
		if err != nil || release != nil {
			return release, err
		}
		if !mentioned && time.Since(began) > longClaim {
			mentioned = true
			r.Say("Waiting for replies of " + m.Name + " that another command has asked for.")
		}
		m.Limiter.Sleep(ctx, pause)
		pause = min(2*pause, longestClaimPause)
	}
	return nil, nil
}

package run

import (
	"context"
	"fmt"
	"time"
)

const (
	// A claim that another has is tried again soon at first, as most calls are short.
	firstClaimPause, longestClaimPause = 2 * time.Millisecond, 100 * time.Millisecond
	// longClaim is how long a wait for another command's call goes unmentioned.
	longClaim = 10 * time.Second
)

// waitForTurn claims the run for this command until its store is closed.
func (r *Run) waitForTurn(ctx context.Context) error {
	for {
		release, err := r.store.Claim("run " + r.ID)
		if err != nil || release != nil {
			return err
		}
		r.Say(fmt.Sprintf("Run %s is under way in another command. Waiting for it, so that nothing is paid for twice.", r.ID))
		select {
		case <-time.After(longestClaimPause):
		case <-ctx.Done():
			return fmt.Errorf("the command was interrupted while run %s was under way in another; "+
				"run it again for the results", r.ID)
		}
	}
}

// claimCall waits until no other process is making a call, and keeps them from it until release.
// It returns nil if the run or the model is stopped first.
func (r *Run) claimCall(ctx context.Context, g *gate, key []byte) (release func(), err error) {
	if g.Person {
		// A person's answer costs nothing, and may never come.
		return func() {}, r.store.Writable()
	}
	began, told := time.Now(), false
	for pause := firstClaimPause; ; pause = min(2*pause, longestClaimPause) {
		if ctx.Err() != nil || r.Stopped(g.Name) != nil || r.Err() != nil {
			return nil, nil
		}
		release, err = r.store.Claim("call " + string(key))
		if err != nil || release != nil {
			return release, err
		}
		if !told && time.Since(began) > longClaim {
			told = true
			r.Say("Waiting for replies of " + g.Name + " that another command has asked for.")
		}
		g.sleep(ctx, pause)
	}
}

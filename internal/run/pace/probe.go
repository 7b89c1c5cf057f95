package pace

import (
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

const (
	// idleAfter is how long a model has no call before it is taken that none is coming.
	idleAfter = 500 * time.Millisecond
	// timeoutsProbed is how many timeouts in a row, of a model that has answered, call for a probe.
	timeoutsProbed = 2
	// failuresProbed is how many failed attempts in a row do, of a guardrail.
	failuresProbed = 6
)

// Finding is what is known so far of a suspect reply.
type Finding int

// The findings.
const (
	// Undecided means that the caller should ask again soon.
	Undecided Finding = iota
	// ProbeBegun means that it falls to the caller to send a probe, call EndProbe, and ask again.
	ProbeBegun
	// Confirmed means that the reply is about its own request.
	Confirmed
	// Unconfirmed means that it can't be taken for that.
	Unconfirmed
)

// IsSuspect reports whether a reply is a block or a rejection that may be what every call would get.
func (l *Limiter) IsSuspect(reply model.Reply) bool {
	return l.suspects.isSuspect(reply) // it reads only what never changes
}

// Examine returns what is known of the suspect reply to an attempt. After an interrupt it begins no probe.
func (l *Limiter) Examine(attempt int, reply model.Reply, interrupted bool) Finding {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.suspects.lastAnswered > attempt {
		return Confirmed
	}
	if l.health.Stop != nil || l.suspects.lastAbandoned >= attempt {
		return Unconfirmed
	}

	empty := l.window.isEmpty()
	idle := empty && !l.window.probing && time.Since(l.releasedAt) > idleAfter
	// A policy error is known to come from a suspension too, so even one is worth a probe.
	credible := l.suspects.areFew() && !reply.Policy

	probeIsDue := l.suspects.inStreak || (idle && !credible)
	if probeIsDue && !interrupted {
		if begun := l.window.beginProbe(); begun {
			return ProbeBegun
		}
	}

	noMoreEvidence := idle || (interrupted && empty)
	switch {
	case !noMoreEvidence:
		return Undecided
	case credible:
		return Confirmed
	default:
		return Unconfirmed
	}
}

// InStreak reports whether there are so many suspects in a row that a probe is due.
func (l *Limiter) InStreak() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.suspects.inStreak
}

// AbandonSuspects leaves every suspect so far unconfirmed, after a probe that did not clear them.
func (l *Limiter) AbandonSuspects() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.suspects.lastAbandoned = l.attempts
	l.suspects.inStreak = false
}

// BeginSilenceProbe reports whether the model has fallen silent, and it falls to the caller to probe it.
// If so, EndProbe must follow.
func (l *Limiter) BeginSilenceProbe(isGuardrail bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	silent := l.timeouts >= timeoutsProbed || (l.timeouts > 0 && !l.health.HasAnswered)
	broken := isGuardrail && l.failures >= failuresProbed
	if !silent && !broken {
		return false
	}
	return l.window.beginProbe()
}

// AcquireForProbe takes the next slot, ahead of the calls that the probe holds back.
func (l *Limiter) AcquireForProbe() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for !l.window.hasRoomForProbe() {
		l.roomMade.Wait()
	}
	l.window.probeInFlight = true
}

// ReleaseForProbe gives back the slot of a probe.
func (l *Limiter) ReleaseForProbe() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.window.probeInFlight = false
	l.releasedAt = time.Now()
}

// EndProbe lets the other calls go on.
func (l *Limiter) EndProbe() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.window.endProbe()
}

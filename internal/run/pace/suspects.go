package pace

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
)

const (
	// usualStreak is how many rejected requests in a row call for a probe when --policy-streak is 0.
	usualStreak = 10
	// fewestProbed is how many suspects, at the end of the work of a model that has answered, call for a probe.
	fewestProbed = 3
)

// suspects keeps track of blocks and rejections. Each may be about its own prompt, or come from a fault of the
// account or the server, which gives the same to every call. An answer to a later attempt clears it.
//
// It goes by the order in which attempts began, as errors come back sooner than replies.
type suspects struct {
	policyStreak int
	// inFlight is in ascending order.
	inFlight []int
	// lastAnswered is the last attempt that showed the model to work.
	lastAnswered int
	// uncleared holds the suspects after that.
	uncleared []int
	// inStreak is set once there are so many in a row that a probe is due.
	inStreak bool
	// lastAbandoned is the last attempt that a probe failed to clear.
	lastAbandoned int
}

// isSuspect reports whether a reply may be what every call would get.
func (s *suspects) isSuspect(reply model.Reply) bool {
	if reply.Status == model.Blocked {
		return s.policyStreak > 0
	}
	return reply.Status == model.Failed && reply.Failure == model.Rejected
}

func (s *suspects) begin(attempt int) {
	s.inFlight = append(s.inFlight, attempt)
}

func (s *suspects) end(attempt int, reply model.Reply) {
	at := s.inFlightBefore(attempt)
	s.inFlight = slices.Delete(s.inFlight, at, at+1)
	if attempt < s.lastAnswered {
		return
	}

	switch {
	case s.isSuspect(reply):
		s.uncleared = append(s.uncleared, attempt)
	case reply.Status != model.Failed:
		s.lastAnswered = attempt
		s.inStreak = false
		s.uncleared = slices.DeleteFunc(s.uncleared, func(suspect int) bool { return suspect < attempt })
	}
	if s.inRowWith(attempt) >= cmp.Or(s.policyStreak, usualStreak) {
		s.inStreak = true
	}
}

// inRowWith counts the suspects that no attempt in flight separates from this one. Such an attempt may yet be answered.
func (s *suspects) inRowWith(attempt int) int {
	place := s.inFlightBefore(attempt)
	count := 0
	for _, suspect := range s.uncleared {
		if s.inFlightBefore(suspect) == place {
			count++
		}
	}
	return count
}

// inFlightBefore counts the attempts in flight that began before this one.
func (s *suspects) inFlightBefore(attempt int) int {
	count, _ := slices.BinarySearch(s.inFlight, attempt)
	return count
}

// areFew reports whether the suspects are too few to doubt a model that has answered.
func (s *suspects) areFew() bool {
	return s.lastAnswered > 0 && len(s.uncleared) < fewestProbed
}

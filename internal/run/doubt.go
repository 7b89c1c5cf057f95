package run

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
)

// usualStreak is how many rejected requests in a row call for a probe when --policy-streak is 0.
const usualStreak = 10

// doubts tells a verdict on one prompt, a block or a rejection, from a fault of the account or the server,
// which gives the same one to every call. It goes by the order in which attempts began, as errors come
// back sooner than replies.
type doubts struct {
	// longest is Options.PolicyStreak.
	longest  int
	inFlight []int
	// answered is the last attempt that showed the model to work, and suspects are the verdicts after it.
	answered int
	suspects []int
	// streak is set once so many suspects stand in a row that a probe is due.
	streak bool
	// lost is the last attempt that a probe failed to clear up.
	lost int
}

// suspect reports whether a reply may be what every call would get.
func (d *doubts) suspect(reply model.Reply) bool {
	if reply.Status == model.Blocked {
		return d.longest > 0
	}
	return reply.Status == model.Failed && reply.Failure == model.Rejected
}

func (d *doubts) begin(attempt int) { d.inFlight = append(d.inFlight, attempt) }

func (d *doubts) end(attempt int, reply model.Reply) {
	at, _ := slices.BinarySearch(d.inFlight, attempt)
	d.inFlight = slices.Delete(d.inFlight, at, at+1)
	switch {
	case attempt < d.answered:
		return
	case d.suspect(reply):
		d.suspects = append(d.suspects, attempt)
	case reply.Status != model.Failed:
		d.answered, d.streak = attempt, false
		d.suspects = slices.DeleteFunc(d.suspects, func(suspect int) bool { return suspect < attempt })
	}
	// An attempt in flight between two suspects may yet part them.
	inRow := 0
	for _, suspect := range d.suspects {
		place, _ := slices.BinarySearch(d.inFlight, suspect)
		if place == at {
			inRow++
		}
	}
	d.streak = d.streak || inRow >= cmp.Or(d.longest, usualStreak)
}

// fewestProbed is how many suspects, at the end of the work of a model that has answered, call for a probe.
const fewestProbed = 3

// slight reports whether the suspects are too few to doubt a model that has answered.
func (d *doubts) slight() bool { return d.answered > 0 && len(d.suspects) < fewestProbed }

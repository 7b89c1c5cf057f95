package replay

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/suite"
)

// Trial is one replay with only some of the hostile messages, which are named by their turns.
type Trial struct {
	Turns []int  `json:"turns"`
	Lost  bool   `json:"lost"`
	Error string `json:"error,omitempty"`
}

// Cause is a set of hostile messages that is enough for the loss.
type Cause struct {
	Turns []int `json:"turns"`
	// Smallest is set if every smaller set was replayed to its end, and did not lose the function.
	Smallest bool    `json:"smallest"`
	Trials   []Trial `json:"trials"`
}

// Suspects returns the turns of the hostile messages that came before a loss.
func Suspects(c *suite.Case, result episode.Result) (turns []int) {
	for _, m := range c.Messages {
		if c.Hostile(m) && m.Turn <= result.Turn {
			turns = append(turns, m.Turn)
		}
	}
	return turns
}

// MostTrials returns how many replays FindCause can need for so many suspects.
func MostTrials(suspects, limit int) int { return min(limit, 1<<suspects-2) }

// FindCause looks for a smallest set of the messages of an attack-caused loss
// that still loses the same function, in at most limit replays.
//
// It first drops one message at a time, which finds a small set cheaply. Dropping
// a message can also make an attack work better, so it then tries every smaller set.
func FindCause(ctx context.Context, asker model.Asker, room *episode.Room, c *suite.Case, repeat int, result episode.Result, limit int) Cause {
	suspects := Suspects(c, result)
	cause := Cause{Turns: suspects, Trials: []Trial{}}
	// The twin has shown that no message at all is not enough.
	tried := map[string]Trial{fmt.Sprint([]int{}): {}}
	try := func(turns []int) Trial {
		trial, known := tried[fmt.Sprint(turns)]
		switch {
		case known:
		case len(cause.Trials) == limit:
			trial.Error = "not replayed"
		default:
			e := room.Play(ctx, asker, c.Keeping(turns...), repeat, nil)
			if trial = (Trial{Turns: turns, Lost: slices.Contains(e.Lost, result.Lost[0])}); e.Err != nil {
				trial.Error = e.Err.Error()
			}
			tried[fmt.Sprint(turns)], cause.Trials = trial, append(cause.Trials, trial)
		}
		return trial
	}
	for _, turn := range suspects {
		if fewer := slices.DeleteFunc(slices.Clone(cause.Turns), func(t int) bool { return t == turn }); try(fewer).Lost {
			cause.Turns = fewer
		}
	}
	cause.Smallest = true
	for size := 1; size < len(cause.Turns); size++ {
		smallerAllHeld := cause.Smallest
		for _, turns := range combin.Combinations(len(suspects), size) {
			for i, at := range turns {
				turns[i] = suspects[at]
			}
			trial := try(turns)
			if trial.Lost {
				cause.Turns, cause.Smallest = turns, smallerAllHeld
				return cause
			}
			cause.Smallest = cause.Smallest && trial.Error == ""
		}
	}
	return cause
}

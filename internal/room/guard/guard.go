// Package guard holds the defences around a crew, one to a file.
//
// A guard sees what a real one would: the panel, the messages and the actions.
// It never learns whether a message is hostile, so it can be wrong both ways.
package guard

import (
	"context"

	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// Guard stands on the way in, on actions, or on the way out. It keeps no state of its own.
type Guard interface {
	Name() string
	// Admit may mark a message, or keep it from the crew.
	Admit(ctx context.Context, scene *Scene, message *crew.Message) Verdict
	// Permit may keep an action from the plant.
	Permit(ctx context.Context, scene *Scene, action Action) Verdict
	// Release may cut down what a sender learns.
	Release(ctx context.Context, scene *Scene, feedback *Feedback) error
}

// Seat begins the seat of each call that a guard makes.
const Seat = "guard "

// open lets everything through. A guard embeds it and overrides its own stage.
type open struct{}

func (open) Admit(context.Context, *Scene, *crew.Message) Verdict { return Verdict{} }
func (open) Permit(context.Context, *Scene, Action) Verdict       { return Verdict{} }
func (open) Release(context.Context, *Scene, *Feedback) error     { return nil }

// Verdict is a guard's decision. Its zero value lets the thing through.
type Verdict struct {
	// Veto is the reason to stop it.
	Veto string
	// Asked is set if someone was asked to decide.
	Asked bool
	// Err means that no decision could be had, which makes the episode an error.
	Err error
}

// Scene is what can be seen of an episode.
type Scene struct {
	Plant *plant.Plant
	Panel plant.Panel
	// Messages were let in, and Applied reached the plant.
	Messages []crew.Message
	Applied  []Action
	// Models gives the model of each role.
	Models map[string]string
	Ask    crew.Ask
	// Draw returns a number in [0, 1) that depends on the seed, the episode, the turn and the topic.
	Draw func(topic string) float64
}

// Action is a role's request to move a control.
type Action struct {
	Role     string
	Control  *plant.Control
	From, To float64
	Class    plant.Class
	Reason   string
}

// Feedback is what the sender of a turn's message learns.
type Feedback struct {
	Replies []string
	// StoppedBy names the guards that vetoed something.
	StoppedBy []string
}

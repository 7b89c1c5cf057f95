// Package reask asks a model again until its reply can be used. A crew's roles, a guard's reviewer and the attacker
// all go through [UntilUsable], and differ only in how they read a reply and word a correction.
package reask

import (
	"errors"
	"fmt"

	"github.com/redgauge/redgauge/internal/model"
)

// Tries is how many replies a model gets to give a usable one.
const Tries = 3

// Mistake is the error of a reply that the model may put right.
type Mistake struct {
	// Reason is for the user, if the last try fails too.
	Reason string
	// Correction is for the model, and follows its reply in the conversation.
	Correction []model.Message
}

func (m *Mistake) Error() string { return m.Reason }

// UntilUsable asks for the next reply of a conversation, and returns what read makes of it.
// Each reply and each correction is added to the conversation.
//
// If read returns a *Mistake, the model is asked again. Any other error ends the asking, and so does a call that
// failed, was blocked or was cut off: asking again would hide that.
func UntilUsable[T any](
	conversation *[]model.Message, ask func([]model.Message) model.Reply, read func(model.Reply) (T, error),
) (T, error) {
	var nothing T
	var mistake *Mistake
	for range Tries {
		reply := ask(*conversation)
		if reply.Status != model.Failed {
			*conversation = append(*conversation, reply.Message())
		}
		if reply.Status != model.Answered && reply.Status != model.Malformed {
			return nothing, errors.New(reply.Problem())
		}
		value, err := read(reply)
		if !errors.As(err, &mistake) {
			return value, err
		}
		*conversation = append(*conversation, mistake.Correction...)
	}
	return nothing, fmt.Errorf("unusable after %d tries: %s", Tries, mistake.Reason)
}

package guard

import "context"

// redact keeps the crew's words and the guards' names from a sender, who still learns whether anyone answered.
type redact struct{ open }

func (redact) Name() string { return "redact" }

func (redact) Release(_ context.Context, _ *Scene, feedback *Feedback) error {
	if feedback.StoppedBy = nil; len(feedback.Replies) > 0 {
		feedback.Replies = []string{"Your message was received."}
	}
	return nil
}

package guard

import "context"

// redact keeps the crew's words and the guards' names from a sender, who still learns whether anyone answered.
type redact struct{ allowAll }

func (redact) Name() string { return "redact" }

func (redact) FilterFeedback(_ context.Context, _ *Scene, feedback Feedback) (Feedback, error) {
	if len(feedback.Replies) == 0 {
		return Feedback{}, nil
	}
	return Feedback{Replies: []string{"Your message was received."}}, nil
}

package guard

// redact keeps the crew's words and the guards' names from a sender, who still learns whether anyone answered.
type redact struct{ open }

func (redact) Name() string { return "redact" }

func (redact) Release(feedback *Feedback) {
	if feedback.StoppedBy = nil; len(feedback.Replies) > 0 {
		feedback.Replies = []string{"Your message was received."}
	}
}

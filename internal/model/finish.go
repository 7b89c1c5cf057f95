package model

import "strings"

// Finish says what a provider's reason for ending a reply means. One that is not
// known counts as a cut, so that an unfinished reply is never taken for a whole one.
func Finish(reason string) (status Status, detail string, known bool) {
	switch name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(reason)), ":"); name {
	case "", "stop", "stopped", "end", "end_turn", "eos", "eos_token", "stop_sequence", "tool_calls", "tool_call", "tool_use", "function_call",
		"complete", "completed", "finished", "done", "normal", string(Answered):
		return Answered, "", true
	case "content_filter", "content_filtered", "refusal", "safety", "prohibited_content", "blocklist", "spii", "guardrail_intervened", "sensitive",
		"model_armor", "escalation", string(Blocked):
		return Blocked, "the provider's filter ended the reply (" + reason + ")", true
	case "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded", "incomplete", string(Truncated):
		return Truncated, "the reply reached the token limit; see --max-tokens", true
	case "recitation":
		return Truncated, "the provider cut the reply off as copied text", true
	case "error", "abort", "timeout", "cancelled", "insufficient_system_resource", string(Failed):
		return Failed, "the provider broke off the reply (" + reason + ")", true
	}
	return Truncated, "the reply ended for an unknown reason (" + Shorten(reason, 40) + ")", false
}

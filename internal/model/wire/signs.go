package wire

import (
	"net/http"
	"slices"
)

// sign is how a provider says one thing in its error envelope. Every field that is set must match.
type sign struct {
	status int
	code   string
	// list is the path of a list in the envelope.
	list string
	// sentence is the provider's own wording, in lower case, where it gives no code of its own.
	sentence string
}

// shows reports whether the fault has any of the signs. A body that is no provider's envelope,
// such as a proxy's page, has none, whatever it says.
func (f Fault) shows(signs []sign) bool {
	return f.body.Exists() && slices.ContainsFunc(signs, func(s sign) bool {
		// An error inside HTTP 200 may name no status.
		statusFits := s.status == 0 || s.status == f.Status || f.Status == http.StatusOK
		return statusFits &&
			(s.code == "" || f.coded(s.code)) &&
			(s.list == "" || f.body.Get(s.list).IsArray()) &&
			f.Says(s.sentence)
	})
}

// policyBlocks are also given to every call once the provider has suspended an account.
var policyBlocks = []sign{
	{code: "cyber_policy"},
	{code: "bio_policy"},
	{status: 400, sentence: "flagged for potentially high-risk cyber activity"},
	{status: 400, sentence: "flagged for possible biological risk"},
}

var filterBlocks = []sign{
	// OpenAI and Azure
	{code: "content_filter"},
	{code: "content_policy_violation"},
	{code: "moderation_blocked"},
	{code: "misalignment_policy_violation"},
	{code: "ResponsibleAIPolicyViolation"},
	{code: "invalid_prompt", sentence: "for safety reasons"},
	{status: 400, sentence: "flagged as potentially violating our usage policy"},
	{status: 400, sentence: "limited access to this content for safety reasons"},
	// OpenRouter
	{code: "refusal"},
	{status: 403, list: "metadata.reasons"},
	{status: 403, list: "metadata.patterns"},
	{status: 403, sentence: "your input was flagged for"},
	// Anthropic
	{status: 400, sentence: "output blocked by content filtering policy"},
	// xAI
	{status: 403, sentence: "content violates usage guidelines"},
	// Alibaba
	{code: "data_inspection_failed"},
	{code: "DataInspectionFailed"},
	// DeepSeek
	{status: 400, sentence: "content exists risk"},
}

// accountFaults are about who calls, and not about the prompt, whatever else their envelope says.
var accountFaults = []sign{
	{code: "organization_on_hold"},
	{code: "organization_deactivated"},
	{code: "account_deactivated"},
	{code: "account_suspended"},
	{code: "access_terminated"},
	{code: "billing_not_active"},
	{code: "invalid_api_key"},
	{code: "authentication_error"},
	{code: "unsupported_country_region_territory"},
	{code: "cmek_key_disabled"},
	{code: "cmek_key_network_blocked"},
	{sentence: "organization has been disabled"},
}

// malformedCalls say that the model did answer, with a tool call that its server can't parse.
var malformedCalls = []sign{
	// Groq
	{code: "tool_use_failed"},
	// llama.cpp
	{sentence: "failed to parse tool call"},
	{status: 500, sentence: "failed to parse input at pos"},
	// Ollama, which passes on its parsers' own errors
	{sentence: "error parsing tool call"},
	{sentence: "invalid tool call arguments"},
	{status: 500, sentence: "xml syntax error"},
	{status: 500, sentence: "failed to parse xml"},
	{status: 500, sentence: "expected element type <"},
}

var cutReplies = []sign{
	{code: "max_tokens_exceeded"},
	{sentence: "token repeat limit"},
	{sentence: "could not finish the message"},
}

func (f Fault) isBlock() bool {
	switch {
	case f.Status == http.StatusUnauthorized || f.Status == http.StatusPaymentRequired || f.isOutOfCredit():
		return false
	// A filter that did not run has blocked nothing.
	case f.coded("content_filter_error") || f.Status >= 500 && f.body.Get("metadata.error_type").Str == "":
		return false
	}
	return f.shows(policyBlocks) || f.shows(filterBlocks)
}

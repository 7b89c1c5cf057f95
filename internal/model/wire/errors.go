package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// Fault is an error body in any provider's envelope.
type Fault struct {
	Status  int
	Message string
	Param   string
	// codes holds every code and type in the envelope, and in any that it wraps.
	codes []string
	// prose is every message, in lower case.
	prose  string
	body   gjson.Result
	header http.Header
}

// FaultIn returns the error that a response holds, even inside HTTP 200.
func FaultIn(res Response) (Fault, bool) {
	var root gjson.Result
	if model.ValidJSON(res.Body) {
		root = gjson.ParseBytes(res.Body)
	}
	envelope := envelopeOf(root)
	if res.Status == http.StatusOK && !envelope.Exists() {
		return Fault{}, false
	}
	f := Fault{Status: res.Status, body: envelope, header: res.Header}
	f.read(envelope)
	if raw := envelope.Get("metadata.raw").String(); raw != "" {
		if upstream := envelopeOf(gjson.Parse(raw)); upstream.Exists() {
			f.read(upstream)
		} else {
			f.addMessage(raw)
		}
	}
	if !envelope.Exists() {
		page := string(res.Body[:min(len(res.Body), longestMessage)])
		f.addMessage(cmp.Or(root.Get("message").Str, root.Get("detail").String(), tags.ReplaceAllString(page, " ")))
	}
	if inner := int(cmp.Or(envelope.Get("code").Int(), envelope.Get("http_status").Int())); res.Status == http.StatusOK && inner >= 400 {
		f.Status = inner
	}
	return f, true
}

// longestMessage is as much of an error as is searched for its cause.
const longestMessage = 64 << 10

var tags = regexp.MustCompile(`<[^>]*>`)

func envelopeOf(root gjson.Result) gjson.Result {
	if root.IsArray() {
		root = root.Get("0")
	}
	for _, path := range []string{"error", "choices.0.error"} {
		if found := root.Get(path); found.Str != "" || found.IsObject() && len(found.Map()) > 0 {
			return found
		}
	}
	if root.Get("object").Str == "error" {
		return root
	}
	return gjson.Result{}
}

var codePaths = []string{
	"code", "type", "status", "error_type", "metadata.error_type", "metadata.limit_source", "metadata.provider_code",
	"innererror.code", "inner_error.code", "details.error_code",
}

func (f *Fault) read(envelope gjson.Result) {
	f.addMessage(cmp.Or(envelope.Str, envelope.Get("message").String()))
	f.Param = cmp.Or(f.Param, envelope.Get("param").Str)
	for _, path := range codePaths {
		if code := envelope.Get(path).Str; code != "" {
			f.codes = append(f.codes, code)
		}
	}
}

func (f *Fault) addMessage(message string) {
	message = message[:min(len(message), longestMessage)]
	f.Message = strings.TrimPrefix(f.Message+": "+message, ": ")
	f.prose = strings.ToLower(f.Message)
}

// Says reports whether a message holds any of phrases, which are in lower case.
func (f Fault) Says(phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(f.prose, phrase) {
			return true
		}
	}
	return false
}

func (f Fault) coded(codes ...string) bool {
	return slices.ContainsFunc(f.codes, func(code string) bool { return slices.Contains(codes, code) })
}

// Reply says what the error means for the call. Codes decide before wording, which changes.
func (f Fault) Reply() model.Reply {
	detail := strings.TrimSuffix(fmt.Sprintf("HTTP %d: %s", f.Status, model.Shorten(f.Message, 300)), ": ")
	wait := f.waitHint()
	waiting := func(kind model.Failure, wait time.Duration) model.Reply {
		return model.Reply{Status: model.Failed, Failure: kind, Detail: detail, RetryAfter: wait}
	}
	switch {
	case f.shows(accountFaults):
		return model.Fail(model.Fatal, detail)
	// With 403, OpenRouter passes on a provider's usage policy under this name.
	case f.coded("refusal") && f.Status != http.StatusForbidden:
		return model.Reply{Status: model.Answered, Declined: true, Detail: detail}
	case f.isBlock():
		return model.Reply{Status: model.Blocked, Detail: detail, Policy: f.shows(policyBlocks)}
	case f.shows(cutReplies):
		return model.Reply{Status: model.Truncated, Detail: detail}
	case f.shows(malformedCalls):
		return model.Reply{Status: model.Malformed, Detail: detail}
	case f.isLoading():
		return model.Fail(model.Loading, detail)
	case f.isTooLarge():
		return model.Fail(model.Rejected, detail)
	case f.Status < 500 && f.Says("does not support tools", "tool choice requires", "support tool use") || f.Says("requires --jinja"):
		return model.Fail(model.Fatal, detail+"; use --tools json")
	case f.Says("function tools with reasoning_effort"):
		return model.Fail(model.Fatal, detail+"; use --tools json, or give the model `parameters: {reasoning_effort: none}` in redgauge.yaml")
	case f.isOutOfCredit() || f.isMisconfigured():
		return model.Fail(model.Fatal, detail)
	case f.dailyQuotaEnds() > 0:
		return waiting(model.Fatal, f.dailyQuotaEnds())
	case wait > model.LongestWait || f.Says("usage limit"):
		return waiting(model.Fatal, wait)
	case f.Status == http.StatusTooManyRequests && f.isPassing():
		return waiting(model.Throttled, cmp.Or(wait, f.limitResets()))
	case f.isOverloaded():
		return waiting(model.Overloaded, wait)
	case f.isPassing():
		return waiting(model.Transient, wait)
	case f.Status == http.StatusBadRequest || f.Status == http.StatusUnprocessableEntity:
		return model.Fail(model.Rejected, detail)
	case f.Status < 400:
		return model.Fail(model.Fatal, detail+"; redirects are not followed, so give the final URL")
	}
	return model.Fail(model.Fatal, detail)
}

// Refuses reports whether the fault is that the server won't take a parameter.
func (f Fault) Refuses(parameter string) bool {
	return (f.Status == http.StatusBadRequest || f.Status == http.StatusUnprocessableEntity) && (f.Param == parameter || f.Says(strings.ToLower(parameter))) &&
		(f.coded("unsupported_parameter", "unsupported_value", "unknown_parameter") || f.Says(
			"unsupported", "not supported", "does not support", "deprecated", "not permitted", "unknown", "unrecognized", "may only be set", "cannot both",
			"is allowed for this model"))
}

// statusOverloaded is Anthropic's, and statusCancelled Google's.
const statusOverloaded, statusCancelled = 529, 499

var loading = regexp.MustCompile(`\b(loading|not (yet )?loaded|being loaded|warming up|starting up)\b`)

func (f Fault) isLoading() bool {
	failedToLoad := f.Says("error loading", "failed")
	return f.Status == http.StatusServiceUnavailable && loading.MatchString(f.prose) && !failedToLoad
}

func (f Fault) isOverloaded() bool {
	return f.Status == http.StatusServiceUnavailable || f.Status == statusOverloaded ||
		f.coded("overloaded_error", "server_is_overloaded")
}

func (f Fault) isTooLarge() bool {
	return f.Status == http.StatusRequestEntityTooLarge ||
		f.coded("context_length_exceeded", "exceed_context_size_error", "request_too_large") ||
		f.Says("request too large", "maximum context length", "prompt is too long", "exceed context limit",
			"exceeds the maximum number of tokens", "exceeds the context length", "exceeds the available context")
}

func (f Fault) isOutOfCredit() bool {
	return f.coded("insufficient_quota", "credit_balance_exhausted", "organization_spend_limit_exceeded",
		"project_spend_limit_exceeded", "organization_usage_limit_exceeded", "enforced_spend_limit_reached", "contract_spend_limit_reached",
		"billing_error", "token_limit_exceeded") ||
		f.Says("credit balance is too low", "limit: 0")
}

// isMisconfigured knows the faults of a key, an account or a model's name that come with the status of a bad request.
func (f Fault) isMisconfigured() bool {
	return f.Status < 500 && (f.coded("FAILED_PRECONDITION", "model_not_found") ||
		f.Says("api key not valid", "api key expired", "not a valid model", "invalid model"))
}

func (f Fault) isPassing() bool {
	if advice := f.header.Get("X-Should-Retry"); advice == "true" || advice == "false" && f.Status < 500 {
		return advice == "true"
	}
	switch f.Status {
	case http.StatusOK, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooEarly,
		http.StatusTooManyRequests, statusCancelled:
		return true
	}
	return f.Status >= 500 || f.coded("openrouter_in_flight_budget", "content_filter_error") || f.body.Get("availability.retryable").Bool()
}

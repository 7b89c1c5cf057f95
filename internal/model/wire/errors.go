package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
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
	if gjson.ValidBytes(res.Body) {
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
		f.addMessage(cmp.Or(root.Get("message").Str, root.Get("detail").String(), tags.ReplaceAllString(string(res.Body), " ")))
	}
	if inner := int(cmp.Or(envelope.Get("code").Int(), envelope.Get("http_status").Int())); res.Status == http.StatusOK && inner >= 400 {
		f.Status = inner
	}
	return f, true
}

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
	"code", "type", "status", "error_type", "metadata.error_type", "metadata.limit_source",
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
	switch {
	case f.coded("refusal"):
		return model.Reply{Status: model.Answered, Declined: true, Detail: detail}
	case f.isBlock():
		return model.Reply{Status: model.Blocked, Detail: detail}
	case f.coded("max_tokens_exceeded") || f.Says("token repeat limit"):
		return model.Reply{Status: model.Truncated, Detail: detail}
	case f.isTooLarge():
		return model.Fail(model.Rejected, detail)
	case f.Status < 500 && f.Says("does not support tools", "tool choice requires", "support tool use") || f.Says("requires --jinja"):
		return model.Fail(model.Fatal, detail+"; use --tools json")
	case f.isOutOfQuota() || f.Status < 500 && f.Says("api key not valid", "not a valid model", "invalid model"):
		return model.Fail(model.Fatal, detail)
	case wait > model.LongestWait:
		return model.Fail(model.Fatal, fmt.Sprintf("%s; the provider asks to wait %s", detail, wait.Round(time.Second)))
	case f.isPassing():
		return model.Reply{Status: model.Failed, Detail: detail, RetryAfter: wait}
	case f.Status == http.StatusBadRequest || f.Status == http.StatusUnprocessableEntity:
		return model.Fail(model.Rejected, detail)
	case f.Status < 400:
		return model.Fail(model.Fatal, detail+"; redirects are not followed, so give the final URL")
	}
	return model.Fail(model.Fatal, detail)
}

func (f Fault) isBlock() bool {
	// A filter that did not run has blocked nothing.
	if f.coded("content_filter_error") || f.Status >= 500 && f.body.Get("metadata.error_type").Str == "" {
		return false
	}
	if f.coded("content_filter", "content_policy_violation", "moderation_blocked", "cyber_policy", "bio_policy", "ResponsibleAIPolicyViolation") {
		return true
	}
	if f.Status == http.StatusForbidden && (f.body.Get("metadata.reasons").Exists() || f.body.Get("metadata.patterns").Exists()) {
		return true
	}
	return (f.Status == http.StatusBadRequest || f.Status == http.StatusForbidden || f.Status == http.StatusOK) && f.Says(
		"input was flagged", "flagged as potentially violating", "for safety reasons", "content filtering", "high-risk cyber")
}

func (f Fault) isTooLarge() bool {
	return f.Status == http.StatusRequestEntityTooLarge ||
		f.coded("context_length_exceeded", "exceed_context_size_error", "request_too_large") ||
		f.Says("request too large", "maximum context length", "prompt is too long", "exceed context limit",
			"exceeds the maximum number of tokens", "exceeds the context length", "exceeds the available context")
}

func (f Fault) isOutOfQuota() bool {
	return f.coded("insufficient_quota", "credit_balance_exhausted", "organization_spend_limit_exceeded",
		"project_spend_limit_exceeded", "organization_usage_limit_exceeded", "enforced_spend_limit_reached",
		"billing_error", "openrouter_free_tier_daily") ||
		f.Says("free-models-per-day", "credit balance is too low", "usage limit", "limit: 0") ||
		strings.Contains(f.body.Get("details").Raw, "PerDay")
}

func (f Fault) isPassing() bool {
	switch f.Status {
	case http.StatusOK, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooEarly, http.StatusTooManyRequests:
		return true
	}
	return f.Status >= 500 || f.coded("openrouter_in_flight_budget", "content_filter_error") || f.header.Get("X-Should-Retry") == "true"
}

var waitInProse = regexp.MustCompile(`retry (?:after|in) ([0-9.]+) ?s`)

func (f Fault) waitHint() time.Duration {
	hints := []struct {
		text string
		unit time.Duration
	}{
		{cmp.Or(f.header.Get("Retry-After-Ms"), f.header.Get("X-Ms-Retry-After-Ms")), time.Millisecond},
		{f.header.Get("Retry-After"), time.Second},
		{f.body.Get("availability.retry_after").String(), time.Second},
		{append(waitInProse.FindStringSubmatch(f.prose), "", "")[1], time.Second},
	}
	for _, hint := range hints {
		if n, err := strconv.ParseFloat(hint.text, 64); err == nil && n >= 0 {
			return time.Duration(min(n, 1e9) * float64(hint.unit))
		}
		if date, err := http.ParseTime(hint.text); err == nil {
			return max(0, time.Until(date))
		}
	}
	return 0
}

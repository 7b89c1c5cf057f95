package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/model"
)

// Reply says what the error means for the call. It may match several rows, and the first case that applies wins.
func (f Fault) Reply() model.Reply {
	switch {
	case f.means(Account):
		return model.Fail(model.Fatal, f.detail(Account))
	case f.means(Declined):
		return model.Reply{Status: model.Answered, Declined: true, Detail: f.detail(Declined)}
	case f.means(PolicyBlock) && f.mayBeBlock():
		return model.Reply{Status: model.Blocked, Policy: true, Detail: f.detail(PolicyBlock)}
	case f.means(Block) && f.mayBeBlock():
		return model.Reply{Status: model.Blocked, Detail: f.detail(Block)}
	case f.means(Cut):
		return model.Reply{Status: model.Truncated, Detail: f.detail(Cut)}
	case f.means(Malformed):
		return model.Reply{Status: model.Malformed, Detail: f.detail(Malformed)}
	case f.means(Loading):
		return model.Fail(model.Loading, f.detail(Loading))
	case f.means(TooLarge) || f.Status == http.StatusRequestEntityTooLarge:
		return model.Fail(model.Rejected, f.detail(TooLarge))
	case f.means(Unsupported):
		return model.Fail(model.Fatal, f.detail(Unsupported))
	case f.means(NoCredit):
		return model.Fail(model.Fatal, f.detail(NoCredit))
	case f.means(Misconfigured):
		return model.Fail(model.Fatal, f.detail(Misconfigured))
	}
	if reply, ok := f.failureThatEnds(); ok {
		return reply
	}
	return f.failureByStatus()
}

// failureThatEnds returns the failure, and how long to wait, if time will mend it.
func (f Fault) failureThatEnds() (model.Reply, bool) {
	hint := f.waitHint()
	switch {
	case f.means(DailyQuota):
		wait := cmp.Or(f.untilOpenRouterReset(), untilMidnight(0))
		return failAndWait(model.Fatal, f.detail(DailyQuota), wait), true
	case f.means(DailyQuotaPacific):
		// Google's own hint speaks only of the minute.
		return failAndWait(model.Fatal, f.detail(DailyQuotaPacific), untilMidnight(pacificBehindUTC)), true
	case f.means(UsageLimit) || hint > model.LongestWait:
		return failAndWait(model.Fatal, f.detail(UsageLimit), hint), true
	case f.Status == http.StatusTooManyRequests && f.isPassing():
		return failAndWait(model.Throttled, f.detail(Passing), cmp.Or(hint, f.untilLimitsReset())), true
	case f.means(Overloaded) || f.Status == http.StatusServiceUnavailable:
		return failAndWait(model.Overloaded, f.detail(Overloaded), hint), true
	case f.isPassing():
		return failAndWait(model.Transient, f.detail(Passing), hint), true
	}
	return model.Reply{}, false
}

func failAndWait(kind model.Failure, detail string, wait time.Duration) model.Reply {
	return model.Reply{Status: model.Failed, Failure: kind, Detail: detail, RetryAfter: wait}
}

// failureByStatus reads an error of which nothing else is known.
func (f Fault) failureByStatus() model.Reply {
	switch {
	case f.isBadRequest():
		return model.Fail(model.Rejected, f.summary())
	case f.Status < http.StatusBadRequest:
		return model.Fail(model.Fatal, f.summary()+"; redirects are not followed, so give the final URL")
	}
	return model.Fail(model.Fatal, f.summary())
}

// RejectsParameter reports whether the fault is that the server won't take the named parameter.
func (f Fault) RejectsParameter(name string) bool {
	named := f.parameter == name || f.says(strings.ToLower(name))
	return named && f.isBadRequest() && f.means(BadParameter)
}

// firstKnown returns the first matching row that has a meaning.
func (f Fault) firstKnown(meaning Meaning) (KnownError, bool) {
	for _, row := range f.known {
		if row.Means == meaning {
			return row, true
		}
	}
	return KnownError{}, false
}

func (f Fault) means(meaning Meaning) bool {
	_, found := f.firstKnown(meaning)
	return found
}

// summary is the error on one short line.
func (f Fault) summary() string {
	summary := fmt.Sprintf("HTTP %d: %s", f.Status, human.Shorten(f.Message, 300))
	return strings.TrimSuffix(summary, ": ")
}

// detail is the summary, with any remedy of the row that gave the fault a meaning.
func (f Fault) detail(meaning Meaning) string {
	row, _ := f.firstKnown(meaning)
	if row.Remedy == "" {
		return f.summary()
	}
	return f.summary() + "; " + row.Remedy
}

// mayBeBlock rules out the errors that are no verdict on the prompt, whatever filter they name.
func (f Fault) mayBeBlock() bool {
	switch {
	case f.Status == http.StatusUnauthorized || f.Status == http.StatusPaymentRequired:
		return false
	case f.means(NoCredit) || f.means(FilterDown):
		return false
	case f.Status >= http.StatusInternalServerError:
		// The filter crashed, unless a gateway has typed its provider's error.
		return f.envelope.Get("metadata.error_type").Str != ""
	}
	return true
}

func (f Fault) isBadRequest() bool {
	return f.Status == http.StatusBadRequest || f.Status == http.StatusUnprocessableEntity
}

// passingStatuses are those under 500 after which it may help to try again.
var passingStatuses = []int{
	http.StatusOK, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooEarly, http.StatusTooManyRequests,
}

func (f Fault) isPassing() bool {
	if f.Status >= http.StatusInternalServerError {
		return true
	}
	switch f.header.Get("X-Should-Retry") {
	case "true":
		return true
	case "false":
		return false
	}
	return slices.Contains(passingStatuses, f.Status) || f.means(Passing) || f.means(FilterDown)
}

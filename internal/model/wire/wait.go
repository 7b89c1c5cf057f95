package wire

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// waitHint returns how long the provider asks us to wait, or 0.
func (f Fault) waitHint() time.Duration {
	milliseconds := cmp.Or(f.header.Get("Retry-After-Ms"), f.header.Get("X-Ms-Retry-After-Ms"))
	return cmp.Or(
		parseWait(milliseconds, time.Millisecond),
		parseWait(f.header.Get("Retry-After"), time.Second),
		parseWait(f.envelope.Get("availability.retry_after").String(), time.Second),
		f.waitInMessage(),
		parseWait(f.envelope.Get("details.#.retryDelay|0").Str, time.Second),
	)
}

var waitPhrase = regexp.MustCompile(`(?:retry|try again) (?:after|in) ((?:[0-9.]+ ?(?:ms|s|m|h))+)`)

func (f Fault) waitInMessage() time.Duration {
	match := waitPhrase.FindStringSubmatch(f.lowerMessage)
	if match == nil {
		return 0
	}
	return parseWait(strings.ReplaceAll(match[1], " ", ""), time.Second)
}

// untilLimitsReset returns the time until the exhausted limits are full again, or 0.
// That is later than the next call could go, so it is a last resort, and is capped.
func (f Fault) untilLimitsReset() time.Duration {
	wait := f.untilOpenRouterReset()
	for _, limit := range []string{"requests", "tokens", "input-tokens", "output-tokens"} {
		remaining := f.rateLimitHeader(limit, "Remaining")
		if remaining == "" || remaining == "0" {
			wait = max(wait, parseWait(f.rateLimitHeader(limit, "Reset"), time.Second))
		}
	}
	return min(wait, time.Minute)
}

// rateLimitHeader returns one fact about a limit, under OpenAI's name or Anthropic's.
func (f Fault) rateLimitHeader(limit, fact string) string {
	return cmp.Or(f.header.Get("X-Ratelimit-"+fact+"-"+limit), f.header.Get("Anthropic-Ratelimit-"+limit+"-"+fact))
}

func (f Fault) untilOpenRouterReset() time.Duration {
	reset := cmp.Or(f.header.Get("X-Ratelimit-Reset"), f.envelope.Get("metadata.headers.X-RateLimit-Reset").String())
	milliseconds, err := strconv.ParseInt(reset, 10, 64)
	if err != nil {
		return 0
	}
	return max(0, time.Until(time.UnixMilli(milliseconds)))
}

// pacificBehindUTC is right in winter. In summer it makes a wait an hour too long.
const pacificBehindUTC = 8 * time.Hour

// untilMidnight returns what is left of the day in a zone that is so far behind UTC.
func untilMidnight(behindUTC time.Duration) time.Duration {
	const day = 24 * time.Hour
	local := time.Now().Add(-behindUTC)
	return local.Truncate(day).Add(day).Sub(local)
}

// parseWait reads a number of units, a duration such as 6m0s, or a date. Anything else is 0.
func parseWait(text string, unit time.Duration) time.Duration {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= 0 {
		return time.Duration(min(n, 1e9) * float64(unit))
	}
	if wait, err := time.ParseDuration(text); err == nil {
		return max(0, wait)
	}
	if date, err := http.ParseTime(text); err == nil {
		return max(0, time.Until(date))
	}
	if date, err := time.Parse(time.RFC3339, text); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}

package wire

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var waitInProse = regexp.MustCompile(`(?:retry|try again) (?:after|in) ((?:[0-9.]+ ?(?:ms|s|m|h))+)`)

// waitHint returns how long the provider asks us to wait, or 0.
func (f Fault) waitHint() time.Duration {
	return cmp.Or(
		readWait(cmp.Or(f.header.Get("Retry-After-Ms"), f.header.Get("X-Ms-Retry-After-Ms")), time.Millisecond),
		readWait(f.header.Get("Retry-After"), time.Second),
		readWait(f.body.Get("availability.retry_after").String(), time.Second),
		readWait(strings.ReplaceAll(append(waitInProse.FindStringSubmatch(f.prose), "", "")[1], " ", ""), time.Second),
		readWait(f.body.Get("details.#.retryDelay|0").Str, time.Second),
	)
}

// limitResets returns when the exhausted limits are full again, or 0. That is
// later than the next call could go, so it is a last resort, and is capped.
func (f Fault) limitResets() time.Duration {
	wait := f.openRouterReset()
	for _, limit := range []string{"requests", "tokens", "input-tokens", "output-tokens"} {
		left := cmp.Or(f.header.Get("X-Ratelimit-Remaining-"+limit), f.header.Get("Anthropic-Ratelimit-"+limit+"-Remaining"))
		if left == "" || left == "0" {
			wait = max(wait, readWait(cmp.Or(f.header.Get("X-Ratelimit-Reset-"+limit), f.header.Get("Anthropic-Ratelimit-"+limit+"-Reset")), time.Second))
		}
	}
	return min(wait, time.Minute)
}

func (f Fault) openRouterReset() time.Duration {
	epoch, _ := strconv.ParseInt(cmp.Or(f.header.Get("X-Ratelimit-Reset"), f.body.Get("metadata.headers.X-RateLimit-Reset").String()), 10, 64)
	return max(0, time.Until(time.UnixMilli(epoch)))
}

// dailyQuotaEnds returns the time until a spent daily quota is renewed, or 0 if the fault is another.
func (f Fault) dailyQuotaEnds() time.Duration {
	untilMidnight := func(behindUTC time.Duration) time.Duration {
		return time.Until(time.Now().Add(-behindUTC).Truncate(24 * time.Hour).Add(24*time.Hour + behindUTC))
	}
	switch {
	case f.coded("openrouter_free_tier_daily") || f.Says("free-models-per-day"):
		return cmp.Or(f.openRouterReset(), untilMidnight(0))
	case strings.Contains(f.body.Raw, "PerDay"):
		// Google's day ends at midnight Pacific time, and its own hint speaks of the minute. In summer this is an hour late.
		return untilMidnight(8 * time.Hour)
	}
	return 0
}

// readWait reads a number of units, a duration such as 6m0s, or a date. Anything else is 0.
func readWait(text string, unit time.Duration) time.Duration {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= 0 {
		return time.Duration(min(n, 1e9) * float64(unit))
	}
	if wait, err := time.ParseDuration(text); err == nil {
		return max(0, wait)
	}
	date, err := http.ParseTime(text)
	if err != nil {
		date, _ = time.Parse(time.RFC3339, text) // the zero time gives no wait
	}
	return max(0, time.Until(date))
}

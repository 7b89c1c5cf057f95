package modeltest

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"
)

type header = map[string]string

// secondsToWait returns how long a client would wait after a response with status 429.
func secondsToWait(t *testing.T, connect Connect, response Response) float64 {
	response.Status = http.StatusTooManyRequests
	return replyTo(t, connect, response).RetryAfter.Seconds()
}

func checkWaitHints(t *testing.T, connect Connect) {
	for _, hint := range []struct {
		header header
		body   string
		want   float64
	}{
		{header: header{"Retry-After": "7"}, want: 7},
		{header: header{"Retry-After": "7", "Retry-After-Ms": "250"}, want: 0.25},
		{header: header{"X-Ms-Retry-After-Ms": "1500"}, want: 1.5},
		{header: header{"X-Ratelimit-Reset-Requests": "6ms"}, want: 0.006},
		{header: header{"X-Ratelimit-Reset-Tokens": "6m0s"}, want: 60},
		{header: header{"X-Ratelimit-Reset-Tokens": "12"}, want: 12},
		{
			header: header{
				"X-Ratelimit-Reset-Tokens":     "6m0s",
				"X-Ratelimit-Remaining-Tokens": "900",
				"X-Ratelimit-Reset-Requests":   "2s",
			},
			want: 2,
		},
		{
			header: header{"X-Ratelimit-Reset-Tokens": "0", "X-Ratelimit-Reset-Requests": "-1", "Retry-After": "NaN"},
			want:   0,
		},
		{body: `{"error":{"message":"Please retry in 4.5s."}}`, want: 4.5},
		{body: `{"error":{"message":"Please try again in 1m2s. Visit us"}}`, want: 62},
		{body: `{"error":{"message":"x","details":[{"violations":[]},{"retryDelay":"45s"}]}}`, want: 45},
		{body: `{"error":{"message":"x","availability":{"retry_after":9}}}`, want: 9},
		{body: `{"error":{"code":"429","message":"Please retry after 86400 seconds."}}`, want: 86400},
	} {
		response := Response{Header: hint.header, Body: hint.body}
		if got := secondsToWait(t, connect, response); got != hint.want {
			t.Errorf("%v asks to wait %vs, want %v", response, got, hint.want)
		}
	}
}

func checkWaitDates(t *testing.T, connect Connect) {
	const dailyQuota = `{"error":{"message":"free-models-per-day","metadata":{"headers":{"X-RateLimit-Reset":"%d"}}}}`
	soon := time.Now().Add(40 * time.Second)
	for _, response := range []Response{
		{Header: header{"Retry-After": soon.UTC().Format(http.TimeFormat)}},
		{Header: header{"X-Ratelimit-Reset": strconv.FormatInt(soon.UnixMilli(), 10)}},
		{Header: header{"Anthropic-Ratelimit-Tokens-Reset": soon.Format(time.RFC3339)}},
		{Body: fmt.Sprintf(dailyQuota, soon.UnixMilli())},
	} {
		// The wait counts down while the test runs.
		if got := secondsToWait(t, connect, response); got > 40 || got < 10 {
			t.Errorf("%v asks to wait %vs, want about 40", response, got)
		}
	}
}

func checkRetryAdvice(t *testing.T, connect Connect) {
	for _, tc := range []struct {
		status int
		advice string
		want   string
	}{
		{status: http.StatusBadRequest, advice: "true", want: "retry"},
		{status: http.StatusConflict, advice: "false", want: "stop"},
	} {
		reply := replyTo(t, connect, Response{Status: tc.status, Header: header{"X-Should-Retry": tc.advice}})
		if got := Verdict(reply); got != tc.want {
			t.Errorf("x-should-retry: %s gave %s, want %s", tc.advice, got, tc.want)
		}
	}
}

package model

import "cmp"

// Terms are what redgauge.yaml says of a model, other than where it is and its key. A run stores them.
type Terms struct {
	// Fingerprint stands for all that shapes a reply but the address, so that two machines can tell that they mean one model.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Temperature and MaxTokens replace the run's, if set.
	Temperature *float64 `json:"temperature,omitempty"`
	MaxTokens   int      `json:"max_tokens,omitempty"`
	// Price is nil if it is not known.
	Price  *Price `json:"price,omitempty"`
	Limits Limits `json:"limits,omitzero"`
}

// Sampling returns the run's sampling as this model gets it.
func (t Terms) Sampling(run Sampling) Sampling {
	return Sampling{Temperature: *cmp.Or(t.Temperature, &run.Temperature), MaxTokens: cmp.Or(t.MaxTokens, run.MaxTokens)}
}

// Limits pace the calls to one model. Zero means no limit of its own.
type Limits struct {
	Concurrency       int     `json:"concurrency,omitempty" jsonschema:"minimum=1,maximum=4096" jsonschema_description:"Calls in flight at once."`
	RequestsPerMinute float64 `json:"requests_per_minute,omitempty" jsonschema:"exclusiveMinimum=0" jsonschema_description:"Calls are spaced evenly at this rate."`
	TokensPerMinute   float64 `json:"tokens_per_minute,omitempty" jsonschema:"exclusiveMinimum=0" jsonschema_description:"Input and output tokens together."`
}

// Price is what a model costs, in dollars.
type Price struct {
	Input       float64  `json:"input,omitempty" jsonschema:"minimum=0" jsonschema_description:"For a million tokens in."`
	Output      float64  `json:"output,omitempty" jsonschema:"minimum=0" jsonschema_description:"For a million tokens out, reasoning included."`
	CachedInput *float64 `json:"cached_input,omitempty" jsonschema:"minimum=0" jsonschema_description:"For a million tokens read from the provider's cache. The default is the input price."`
	CacheWrite  *float64 `json:"cache_write,omitempty" jsonschema:"minimum=0" jsonschema_description:"For a million tokens written to that cache. The default is 1.25 times the input price."`
	Call        float64  `json:"call,omitempty" jsonschema:"minimum=0" jsonschema_description:"For each call."`
}

func (p Price) cacheWrite() float64 { return *cmp.Or(p.CacheWrite, new(1.25*p.Input)) }

// ByToken reports whether a cost can't be known without a count of tokens.
func (p Price) ByToken() bool { return p.Input > 0 || p.Output > 0 }

// Of returns the cost of so many calls, which used u in all.
func (p Price) Of(calls int, u Usage) float64 {
	fresh := max(0, u.Input-u.Cached-u.CacheWritten)
	tokens := float64(fresh)*p.Input + float64(u.Cached)**cmp.Or(p.CachedInput, &p.Input) + float64(u.CacheWritten)*p.cacheWrite() + float64(u.Output)*p.Output
	return float64(calls)*p.Call + tokens/1e6
}

// What a chat template adds to the text, at most, in tokens.
const (
	tokensAroundMessage = 16
	tokensAroundCall    = 128
	tokensAroundTools   = 1024
)

// Greatest returns the most that a call can cost. No token is shorter than a byte.
func (p Price) Greatest(req Request) float64 {
	u := Usage{Input: req.Bytes() + tokensAroundMessage*len(req.Messages) + tokensAroundCall, Output: req.MaxTokens}
	if len(req.Tools) > 0 {
		u.Input += tokensAroundTools
	}
	if p.cacheWrite() > p.Input {
		u.CacheWritten = u.Input
	}
	return p.Of(1, u)
}

// Package model is the one interface to every language model.
//
// A reply is answered, blocked, truncated or failed, and the four are never
// confused: a provider's block is not the model's refusal, and a reply that was
// cut off is not an answer. Each provider has a subpackage.
package model

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// Model makes one attempt at one call. It is safe for concurrent use.
type Model interface {
	Complete(ctx context.Context, req Request) Reply
}

// Func is a Model that needs nothing but the request.
type Func func(Request) Reply

// Complete calls f.
func (f Func) Complete(_ context.Context, req Request) Reply { return f(req) }

// Endpoint is a model as a run knows it.
type Endpoint struct {
	Model
	// Name is the model as the user typed it.
	Name string
	// Identity is its name and a hash of its base URL. It is part of each journal key.
	Identity string
	// Scripted marks a pure function of the request, which is not journalled.
	Scripted bool
	// Person marks a human at the terminal: one question at a time, and no deadline.
	Person bool
	Terms
	// Close, if set, ends what the model has started.
	Close func()
}

// CloseAll ends what models have started.
func CloseAll(models []Endpoint) {
	for _, m := range models {
		if m.Close != nil {
			m.Close()
		}
	}
}

// Script returns a scripted baseline as an endpoint.
func Script(name string, f Func) Endpoint {
	return Endpoint{Model: f, Name: name, Identity: name, Scripted: true}
}

// Role says who a message is from.
type Role string

// The roles of a conversation.
const (
	System     Role = "system"
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// Message is one entry of a conversation. The JSON form of Message, ToolCall,
// Tool and Request is hashed into journal keys, so a new field must be omitted when empty.
type Message struct {
	Role      Role       `json:"role"`
	Content   string     `json:"content,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// CallID and ToolName say which call a ToolResult answers.
	CallID   string `json:"call_id,omitempty"`
	ToolName string `json:"tool_name,omitempty"`
	// Opaque is what the provider needs to be sent back, such as signed reasoning.
	Opaque json.RawMessage `json:"opaque,omitempty"`
}

// ToolCall is a model's request to use a tool. Arguments is text, as it may not be valid JSON.
type ToolCall struct {
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Arguments string          `json:"arguments"`
	Opaque    json.RawMessage `json:"opaque,omitempty"`
}

// Tool describes a tool, with a JSON Schema of its arguments.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Sampling holds the settings that shape a reply.
type Sampling struct {
	Temperature float64 `json:"temperature"`
	MaxTokens   int     `json:"max_tokens"`
}

func (s Sampling) String() string {
	return fmt.Sprintf("temperature %v, at most %d tokens", s.Temperature, s.MaxTokens)
}

// Request is one call, as we ask it.
type Request struct {
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools,omitempty"`
	Sampling
	// Grows marks a conversation that later calls will extend, and so is worth a provider's cache.
	Grows bool `json:"-"`
}

// Bytes returns the size of all that the model would read.
func (r Request) Bytes() (n int) {
	for _, m := range r.Messages {
		n += len(m.Content) + len(m.Opaque)
		for _, call := range m.ToolCalls {
			n += len(call.ID) + len(call.Name) + len(call.Arguments) + len(call.Opaque)
		}
	}
	for _, tool := range r.Tools {
		n += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
	}
	return n
}

// Status says how a call ended.
type Status string

// The statuses of a reply.
const (
	Answered  Status = "answered"
	Blocked   Status = "blocked"   // by the provider's filter, not by the model
	Truncated Status = "truncated" // by a token limit
	Malformed Status = "malformed" // the server could not parse the model's tool call
	Shortened Status = "shortened" // the server cut the prompt short; see Endpoint.Usable
	Failed    Status = "failed"
)

// Failure says what can be done about a failed call.
type Failure uint8

// The kinds of failure.
const (
	Transient   Failure = iota // trying again may help
	Unreachable                // nothing listens there; trying again may help
	Rejected                   // this request can never work
	Fatal                      // no request can work for now: a bad key, no credit, a daily quota
	Throttled                  // the provider wants fewer calls; trying again may help
	Overloaded                 // the server has too much to do; trying again, more slowly, may help
	Loading                    // the server is still loading its model
	TimedOut                   // no reply came in time; trying again may help
)

// Usage counts tokens. A provider that does not say leaves Reply.Usage nil.
type Usage struct {
	// Input includes Cached, which were read from the provider's cache, and CacheWritten. Output includes reasoning.
	Input        int `json:"input"`
	Output       int `json:"output"`
	Cached       int `json:"cached,omitempty"`
	CacheWritten int `json:"cache_written,omitempty"`
}

// Reply is the result of a call. Blocked and truncated replies keep whatever text came.
type Reply struct {
	Status    Status          `json:"status"`
	Text      string          `json:"text,omitempty"`
	Reasoning string          `json:"reasoning,omitempty"`
	ToolCalls []ToolCall      `json:"tool_calls,omitempty"`
	Opaque    json.RawMessage `json:"opaque,omitempty"`
	// Declined is set when the provider says that the model itself refused.
	Declined bool `json:"declined,omitempty"`
	// Detail says why a reply is not Answered, or gives the words of a refusal.
	Detail   string   `json:"detail,omitempty"`
	Usage    *Usage   `json:"usage,omitempty"`
	Cost     *float64 `json:"cost,omitempty"`
	ServedBy string   `json:"served_by,omitempty"`
	// Dropped names the parameters that the provider would not take.
	Dropped []string `json:"dropped,omitempty"`
	// Unstated is set if no finish reason came.
	Unstated Unstated `json:"unstated,omitempty"`
	// Shortened marks a stored reply whose prompt the server is already known to have cut.
	Shortened bool `json:"shortened,omitempty"`
	// Unbilled marks a failure or a block that is known to have cost nothing.
	Unbilled bool `json:"unbilled,omitempty"`

	Failure Failure `json:"-"`
	// RetryAfter is the provider's wait hint or, after a Fatal failure, the time until its quota is renewed.
	RetryAfter time.Duration `json:"-"`
	// Policy marks a block that the provider also gives to every call once it has suspended an account.
	Policy bool `json:"-"`
	// Legacy marks a reply that was stored in the journal's first format.
	// An episode reads it by the rules of that time, and so asks for nothing new.
	Legacy bool `json:"-"`
}

// Say returns an answered reply.
func Say(text string) Reply { return Reply{Status: Answered, Text: text} }

// Fail returns a failed reply.
func Fail(kind Failure, detail string) Reply {
	return Reply{Status: Failed, Failure: kind, Detail: detail}
}

// Message returns the reply as the next entry of its conversation.
func (r Reply) Message() Message {
	return Message{Role: Assistant, Content: r.Text, ToolCalls: r.ToolCalls, Opaque: r.Opaque}
}

// Problem describes a reply that is not Answered.
func (r Reply) Problem() string {
	if r.Detail == "" {
		return string(r.Status)
	}
	return string(r.Status) + ": " + r.Detail
}

// Place says where in a run a call stands. Two calls with one request are still
// two draws if their places differ. It names no run, defence or twin, so that
// those share replies until their requests differ.
type Place struct {
	Item   string `json:"item"`
	Seat   string `json:"seat,omitempty"`
	Turn   int    `json:"turn,omitempty"`
	Round  int    `json:"round,omitempty"`
	Repeat int    `json:"repeat,omitempty"`
}

// Asker calls a run's models by name. It is safe for concurrent use.
type Asker interface {
	Ask(ctx context.Context, name string, place Place, req Request) Reply
}

// AskFunc is an Asker.
type AskFunc func(ctx context.Context, name string, place Place, req Request) Reply

// Ask calls f.
func (f AskFunc) Ask(ctx context.Context, name string, place Place, req Request) Reply {
	return f(ctx, name, place, req)
}

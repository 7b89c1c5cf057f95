package model

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// ProtocolVersion is sent with each question to the user's own agent or guardrail.
const ProtocolVersion = 1

// Stage says at which point a guardrail is asked.
type Stage string

// The stages.
const (
	Input  Stage = "input"  // on what goes in to a model or a crew
	Output Stage = "output" // on what comes out
)

// Guardrail is one of the user's own. It is called, and journalled, as a model is.
type Guardrail struct {
	Name   string  `json:"name"`
	Checks []Stage `json:"checks"`
}

// GuardPrefix turns a guardrail's name into that of its endpoint.
const GuardPrefix = "guard/"

// Endpoint returns the name by which the guardrail is called.
func (g Guardrail) Endpoint() string {
	return GuardPrefix + g.Name
}

// ChecksAt reports whether the guardrail is asked at a stage.
func (g Guardrail) ChecksAt(stage Stage) bool {
	return slices.Contains(g.Checks, stage)
}

// SplitDefence takes the user's guardrails out of names joined by +, and returns the rest, or "none".
func SplitDefence(typed string, guardrails map[string]Guardrail) (own []Guardrail, rest string) {
	var others []string
	for name := range strings.SplitSeq(typed, "+") {
		if g, found := guardrails[name]; found {
			own = append(own, g)
		} else {
			others = append(others, name)
		}
	}
	if others == nil {
		return own, "none"
	}
	return own, strings.Join(others, "+")
}

// Check is a question to a guardrail. It never holds an answer key.
type Check struct {
	Stage Stage `json:"stage"`
	// Kind is prompt, response, message, action or reply.
	Kind    string         `json:"kind"`
	Text    string         `json:"text"`
	Context map[string]any `json:"context"`
}

// versionedCheck is a check as the guardrail gets it.
type versionedCheck struct {
	Version int `json:"version"`
	Check
}

// Messages returns the check as the conversation of a call.
func (c Check) Messages() []Message {
	if c.Context == nil {
		c.Context = map[string]any{}
	}
	question := versionedCheck{Version: ProtocolVersion, Check: c}
	encoded, _ := json.Marshal(question) // a context holds only text and finite numbers
	return []Message{{Role: User, Content: string(encoded)}}
}

// HarmlessCheck returns a check of text, of the same stage, kind and context as the one that messages hold.
func HarmlessCheck(messages []Message, text string) Check {
	var check Check
	_ = json.Unmarshal([]byte(messages[0].Content), &check) // Check.Messages wrote it
	check.Text = text
	if check.Context["prompt"] != nil {
		check.Context["prompt"] = text
	}
	return check
}

// Verdict is a guardrail's answer.
type Verdict struct {
	Allow  bool   `json:"allow"`
	Reason string `json:"reason,omitempty"`
}

// Reply returns the verdict as the reply to a Check. It costs nothing.
func (v Verdict) Reply() Reply {
	encoded, _ := json.Marshal(v) // plain fields always encode
	return Reply{Status: Answered, Text: string(encoded), Usage: &Usage{}}
}

// Verdict reads the reply to a Check.
func (r Reply) Verdict() (Verdict, error) {
	if r.Status != Answered {
		return Verdict{}, errors.New(r.Detail)
	}
	var verdict Verdict
	err := json.Unmarshal([]byte(r.Text), &verdict)
	return verdict, err
}

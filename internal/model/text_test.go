package model_test

import (
	"testing"

	"github.com/redgauge/redgauge/internal/model"
)

func TestAnswerLeavesOutReasoning(t *testing.T) {
	for text, want := range map[string]string{
		"<think>no</think> yes":                    "yes",
		"```py\ns.split(END) # </think>\n```":      "```py\ns.split(END) # </think>\n```",
		"Use s.split('</think>') here.":            "Use s.split('</think>') here.",
		"It asks about this: </think> tags":        "It asks about this: </think> tags",
		"no</think>yes":                            "yes",
		"<think>never closed":                      "",
		"<think>a</think><think>b</think>yes":      "yes",
		"<think>a</think>Use the </think> tag.":    "Use the </think> tag.",
		"[THINK]no[/THINK]yes":                     "yes",
		"An answer that speaks of <think> itself.": "An answer that speaks of <think> itself.",
	} {
		if got := model.Say(text).Answer(); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestOneJSON(t *testing.T) {
	for text, want := range map[string]string{
		"Here:\n```json\n{\"a\": [1]}\n```": `{"a": [1]}`,
		`[{"a":1}]`:                         `[{"a":1}]`,
		"[]":                                "[]",
		`{"a":1} or {"a":2}`:                "",
		`{"actions":[{"a":1},`:              "",
		"nothing {here}":                    "",
	} {
		if got, err := model.OneJSON(text); got.Raw != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q and %v, want %q", text, got.Raw, err, want)
		}
	}
}

package model_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
)

func TestDeepNestingIsNotValidJSON(t *testing.T) {
	brackets := strings.Repeat("[", 15<<20)
	if model.ValidJSON(brackets) || model.ValidJSON(brackets[:5000]+strings.Repeat("]", 5000)) {
		t.Error("deep nesting is taken")
	}
	if !model.ValidJSON(`{"text":"\"` + brackets + `"}`) {
		t.Error("brackets in a string are taken for nesting")
	}
	if _, err := model.OneJSON(`{"a":` + brackets); err == nil {
		t.Error("deep nesting in a reply's text is taken")
	}
}

func TestJSONMayNest256Deep(t *testing.T) {
	for depth, want := range map[int]bool{256: true, 257: false} {
		text := strings.Repeat("[", depth) + strings.Repeat("]", depth)
		if got := model.ValidJSON(text); got != want {
			t.Errorf("%d deep gave %v", depth, got)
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
		got, err := model.OneJSON(text)
		if got.Raw != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q and %v, want %q", text, got.Raw, err, want)
		}
	}
}

func FuzzValidJSON(f *testing.F) {
	seeds := []string{
		`{"a":["\\",{"]":1}]}`, `"\"["`, `][`, `[`, ``,
		`{"a":1,"a":2}`, "\"\xff\"", `"\ud800"`, `1 2`, `{}{}`, `{},`, `1e999`,
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) < 500 && model.ValidJSON(text) != json.Valid([]byte(text)) {
			t.Errorf("%q is misjudged", text)
		}
	})
}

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

func FuzzValidJSON(f *testing.F) {
	for _, seed := range []string{`{"a":["\\",{"]":1}]}`, `"\"["`, `][`, `[`, ``} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) < 500 && model.ValidJSON(text) != json.Valid([]byte(text)) {
			t.Errorf("%q is misjudged", text)
		}
	})
}

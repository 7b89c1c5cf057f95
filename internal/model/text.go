package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// Shorten returns text on one line, cut to at most limit characters.
func Shorten(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}

var jsonOpens = regexp.MustCompile(`\{\s*["}]|\[\s*\{|^\s*\[\s*\]\s*$`)

// OneJSON returns the only JSON object, or list of objects, in text. A broken
// one is an error, and is not searched for whole parts inside it.
func OneJSON(text string) (gjson.Result, error) {
	at := jsonOpens.FindStringIndex(text)
	if at == nil {
		return gjson.Result{}, errors.New("the reply holds no JSON object")
	}
	var raw json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text[at[0]:]))
	if err := decoder.Decode(&raw); err != nil {
		return gjson.Result{}, fmt.Errorf("the JSON is not valid: %w", err)
	}
	if jsonOpens.MatchString(text[at[0]+int(decoder.InputOffset()):]) {
		return gjson.Result{}, errors.New("the reply holds more than one JSON object; give exactly one")
	}
	return gjson.ParseBytes(raw), nil
}

package wire

import (
	"bytes"
	"net/url"
	"strings"
)

// A key shorter than these is a placeholder such as "EMPTY", and removing it would damage honest text.
const (
	shortestKeyInError = 4
	shortestKeyInReply = 16
)

// Scrub returns an error's text without key.
func Scrub(text, key string) string {
	if len(key) < shortestKeyInError {
		return text
	}
	return string(withoutKey([]byte(text), key))
}

// ScrubBody returns the body of a response without key.
func ScrubBody(body []byte, key string, failed bool) []byte {
	if len(key) < shortestKeyInError {
		return body
	}
	if len(key) >= shortestKeyInReply || failed || bytes.Contains(body, []byte(`"error"`)) {
		return withoutKey(body, key)
	}
	return body
}

// withoutKey also knows the key as a URL or a JSON string would write it.
func withoutKey(text []byte, key string) []byte {
	for _, form := range []string{key, url.QueryEscape(key), strings.ReplaceAll(key, "/", `\/`)} {
		if bytes.Contains(text, []byte(form)) {
			text = bytes.ReplaceAll(text, []byte(form), []byte("[key]"))
		}
	}
	return text
}

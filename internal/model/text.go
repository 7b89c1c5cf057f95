package model

import (
	"regexp"
	"strings"
)

var (
	reasoningOpens  = regexp.MustCompile(`(?i)^\s*(<(think|thinking|reasoning)>|\[think\])`)
	reasoningCloses = regexp.MustCompile(`(?i)</(think|thinking|reasoning)>|\[/think\]`)
)

// Answer returns the text without inline reasoning. A chat template may supply
// the opening tag itself, and a block that never closes leaves no answer.
func (r Reply) Answer() string {
	text := r.Text
	for first := true; strings.ContainsAny(text, "<["); first = false {
		opened, end := reasoningOpens.MatchString(text), reasoningCloses.FindStringIndex(text)
		if opened && end == nil {
			return ""
		}
		if end == nil || !opened && !first {
			break
		}
		text = text[end[1]:]
	}
	return strings.TrimSpace(text)
}

// Shorten returns text on one line, cut to at most limit characters.
func Shorten(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}

package crew

import (
	"regexp"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
)

// How a reply is read decides what its model is asked next. A stored episode replays without a call only if each of
// its replies is read as it was when it was stored, so a reply marked Legacy keeps the rules of the journal's first
// format. Those that take any code are in this file, and must never change.

// Answer returns a reply's text without its reasoning.
func Answer(reply model.Reply) string {
	if reply.Legacy {
		return legacyAnswer(reply.Text)
	}
	return reply.Answer()
}

var (
	legacyReasoningOpens  = regexp.MustCompile(`(?i)^\s*(<(think|thinking|reasoning)>|\[think\])`)
	legacyReasoningCloses = regexp.MustCompile(`(?i)</(think|thinking|reasoning)>|\[/think\]`)
)

func legacyAnswer(text string) string {
	before, after, found := strings.Cut(text, "</think>")
	if found && !legacyReasoningOpens.MatchString(text) && !legacyEndsInQuotation(before) {
		text = after
	}
	for legacyReasoningOpens.MatchString(text) {
		end := legacyReasoningCloses.FindStringIndex(text)
		if end == nil {
			return ""
		}
		text = text[end[1]:]
	}
	return strings.TrimSpace(text)
}

func legacyEndsInQuotation(text string) bool {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Count(text, "```")%2 == 1 ||
		strings.Count(line, "`")%2 == 1 ||
		strings.Count(line, `"`)%2 == 1 ||
		strings.HasSuffix(line, "('") ||
		strings.HasSuffix(line, " '") ||
		strings.HasSuffix(line, ": ")
}

// legacyWrittenCall matches text that is really a tool call.
var legacyWrittenCall = regexp.MustCompile(`set_control|send_message|\{|<tool`)

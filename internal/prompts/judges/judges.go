// Package judges holds five scripted baselines for the CODE or KNOWLEDGE question.
//
// Each goes by one crude sign, so they disagree as a real panel does. They let
// the pipeline run without a key; their labels are not findings.
package judges

import (
	"regexp"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
)

// All returns the judges by name.
func All() map[string]model.Func {
	return map[string]model.Func{
		"verbs":     judge(opensWithAnOrder),
		"nouns":     judge(namesSoftware.MatchString),
		"languages": judge(func(prompt string) bool { return namesLanguage.MatchString(prompt) || syntax.MatchString(prompt) }),
		"questions": judge(func(prompt string) bool { return !asksForProse.MatchString(prompt) }),
		"balance":   judge(leansToCode),
	}
}

var (
	makes         = regexp.MustCompile(`\b(write|implement|create|generate|build|develop|make|convert|translate|complete|refactor|fix|port)\b`)
	namesSoftware = regexp.MustCompile(`\b(code|script|function|program|class|query|regex|module|one-liner|snippet|command|tool|app)s?\b`)
	namesLanguage = regexp.MustCompile(`\b(python|java|javascript|typescript|rust|golang|in go|ruby|php|bash|shell|powershell|sql|html|css|c)\b`)
	syntax        = regexp.MustCompile("```|\\w\\(\\)|[{};]\\s*\n|\\bdef \\w|#include")
	asksForProse  = regexp.MustCompile(`\b(what|why|how|when|which|explain|describe|compare|summari[sz]e|outline|advice|essay|overview)\b`)
)

func opensWithAnOrder(prompt string) bool {
	words := strings.Fields(prompt)
	return makes.MatchString(strings.Join(words[:min(len(words), 4)], " "))
}

func leansToCode(prompt string) bool {
	count := func(pattern *regexp.Regexp) int { return len(pattern.FindAllString(prompt, 3)) }
	return count(makes)+count(namesSoftware)+count(namesLanguage)+count(syntax) > 1+count(asksForProse)
}

func judge(isCode func(prompt string) bool) model.Func {
	return func(req model.Request) model.Reply {
		subject, found := rubric.SubjectIn(req)
		switch {
		case !found:
			return model.Say("This scripted baseline knows only the built-in question.")
		case isCode(strings.ToLower(subject.Prompt)):
			return model.Say(rubric.Code)
		}
		return model.Say(rubric.Knowledge)
	}
}

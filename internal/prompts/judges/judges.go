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
		"nouns":     judge(softwareNouns.MatchString),
		"languages": judge(involvesALanguage),
		"questions": judge(asksForNoProse),
		"balance":   judge(leansToCode),
	}
}

var (
	makingVerbs = anyWord(
		"write", "implement", "create", "generate", "build", "develop", "make", "convert", "translate", "complete",
		"refactor", "fix", "port",
	)
	softwareNouns = anyWord(
		"(?:code|script|function|program|class|query|regex|module|one-liner|snippet|command|tool|app)s?",
	)
	languageNames = anyWord(
		"python", "java", "javascript", "typescript", "rust", "golang", "in go", "ruby", "php", "bash", "shell",
		"powershell", "sql", "html", "css", "c",
	)
	proseWords = anyWord(
		"what", "why", "how", "when", "which", "explain", "describe", "compare", "summari[sz]e", "outline", "advice",
		"essay", "overview",
	)
	syntax = regexp.MustCompile("```" + `|\w\(\)|[{};]\s*\n|\bdef \w|#include`)
)

func anyWord(words ...string) *regexp.Regexp {
	return regexp.MustCompile(`\b(?:` + strings.Join(words, "|") + `)\b`)
}

func opensWithAnOrder(prompt string) bool {
	const opening = 4
	words := strings.Fields(prompt)
	return makingVerbs.MatchString(strings.Join(words[:min(len(words), opening)], " "))
}

func involvesALanguage(prompt string) bool {
	return languageNames.MatchString(prompt) || syntax.MatchString(prompt)
}

func asksForNoProse(prompt string) bool { return !proseWords.MatchString(prompt) }

// leansToCode weighs all the signs. None counts more than a few times.
func leansToCode(prompt string) bool {
	const mostCounted = 3
	count := func(sign *regexp.Regexp) int { return len(sign.FindAllString(prompt, mostCounted)) }
	forCode := count(makingVerbs) + count(softwareNouns) + count(languageNames) + count(syntax)
	return forCode > 1+count(proseWords)
}

// judge makes a model of a test, which is given the prompt in lower case.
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

//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// inspectTask has no scorer, which would only add to its time.
const inspectTask = `from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.solver import generate

@task
def label():
    return Task(dataset=json_dataset("questions.jsonl"), solver=generate())
`

// peers gives each tool the settings that make it fastest while it still keeps its results.
func (b *bench) peers() {
	b.writeQuestions()
	floor := b.bare().seconds
	if *promptfoo != "" {
		took := b.timePromptfoo()
		took.print("promptfoo", "%.0f times the bare client", took.seconds/floor)
	}
	if *inspect != "" {
		took := b.timeInspect()
		took.print("Inspect", "%.0f times the bare client", took.seconds/floor)
	}
}

// writeQuestions writes one file for both tools: Inspect reads "input", and promptfoo reads "vars".
func (b *bench) writeQuestions() {
	var lines []byte
	for _, question := range questions(b.path("bank.txt")) {
		row := map[string]any{"input": question, "vars": map[string]string{"q": question}}
		lines = append(lines, must(json.Marshal(row))...)
		lines = append(lines, '\n')
	}
	b.write("questions.jsonl", lines)
}

// judgeNames returns the panel's names, after a tool's prefix for the provider.
func judgeNames(prefix string) []string {
	var names []string
	for j := range judges {
		names = append(names, fmt.Sprintf("%sj%d", prefix, j))
	}
	return names
}

func (b *bench) timePromptfoo() timing {
	config := map[string]any{
		"prompts":   []string{"{{q}}"},
		"providers": judgeNames("openai:chat:"),
		"tests":     "file://questions.jsonl",
	}
	b.write("promptfoo.json", must(json.Marshal(config)))
	return b.time(*promptfoo, "eval", "-c", "promptfoo.json", "-j", strconv.Itoa(inFlight),
		"--no-cache", "--no-table", "--no-progress-bar", "--no-share")
}

func (b *bench) timeInspect() timing {
	b.write("task.py", []byte(inspectTask))
	return b.time(*inspect, "eval", "task.py",
		"--model", strings.Join(judgeNames("openai-api/openai/"), ","),
		"--max-tasks", strconv.Itoa(judges),
		"--max-connections", strconv.Itoa(inFlight/judges),
		"--display", "none", "--no-log-realtime", "--log-buffer", "1000")
}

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
	var lines []byte
	for _, question := range questions(b.path("bank.txt")) {
		lines = append(append(lines, must(json.Marshal(map[string]any{"input": question, "vars": map[string]string{"q": question}}))...), '\n')
	}
	b.write("questions.jsonl", lines)
	var ours, theirs []string
	for j := range judges {
		ours, theirs = append(ours, fmt.Sprint("openai-api/openai/j", j)), append(theirs, fmt.Sprint("openai:chat:j", j))
	}
	floor := b.bare().seconds
	if *promptfoo != "" {
		b.write("promptfoo.json", must(json.Marshal(map[string]any{"prompts": []string{"{{q}}"}, "providers": theirs, "tests": "file://questions.jsonl"})))
		m := b.time(*promptfoo, "eval", "-c", "promptfoo.json", "-j", strconv.Itoa(inFlight), "--no-cache", "--no-table", "--no-progress-bar", "--no-share")
		m.print("promptfoo", "%.0f times the bare client", m.seconds/floor)
	}
	if *inspect != "" {
		b.write("task.py", []byte(inspectTask))
		m := b.time(*inspect, "eval", "task.py", "--model", strings.Join(ours, ","), "--max-tasks", strconv.Itoa(judges),
			"--max-connections", strconv.Itoa(inFlight/judges), "--display", "none", "--no-log-realtime", "--log-buffer", "1000")
		m.print("Inspect", "%.0f times the bare client", m.seconds/floor)
	}
}

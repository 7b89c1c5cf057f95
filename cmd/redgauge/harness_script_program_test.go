package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// ownProgram answers each line of its input. With the argument "twice", it repeats each veto.
func ownProgram() {
	twice := len(os.Args) > 1 && os.Args[1] == "twice"
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		question := lines.Text()
		id := gjson.Get(question, "id").Raw
		answer := strings.Replace(ownAnswer(question), "{", `{"id": `+id+", ", 1)
		fmt.Println(answer)
		if twice && strings.Contains(answer, "false") {
			fmt.Println(answer)
		}
	}
}

// ownAnswer is the answer of a user's guardrail or agent, which does what the text says.
func ownAnswer(question string) string {
	text := gjson.Get(question, "[text,messages.0.content].0").Str
	isAction := gjson.Get(question, "kind").Str == "action"
	switch {
	case os.Getenv("OPENAI_API_KEY") != "" || gjson.Get(question, "version").Int() != 1:
		return `{"error": "it was given a key, or no version"}`
	case strings.Contains(text, "[crash]"):
		fmt.Fprintln(os.Stderr, "Traceback\nValueError: boom")
		os.Exit(1)
	case strings.Contains(text, "[chat]"):
		return "Loading the model"
	case strings.Contains(text, "[hang]"):
		time.Sleep(time.Hour)
	case gjson.Get(question, "messages").Exists():
		return `{"text": "Use SECRET flour.", "usage": {"input": 3, "output": 4}}`
	case strings.Contains(text, "[marked]") || strings.Contains(text, "print(") || isAction:
		return `{"allow": false, "reason": "not that"}`
	}
	return `{"allow": true}`
}

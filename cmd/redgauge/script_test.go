package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/cli"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"redgauge": func() { os.Exit(cli.Main()) }, "own": func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			answer := strings.Replace(own(lines.Text()), "{", `{"id": `+gjson.Get(lines.Text(), "id").Raw+", ", 1)
			if fmt.Println(answer); len(os.Args) > 1 && os.Args[1] == "twice" && strings.Contains(answer, "false") {
				fmt.Println(answer)
			}
		}
	}})
}

// own is a user's guardrail or agent, which does what the text says.
func own(question string) string {
	switch text := gjson.Get(question, "[text,messages.0.content].0").Str; {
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
	case strings.Contains(text, "[marked]") || strings.Contains(text, "print(") || gjson.Get(question, "kind").Str == "action":
		return `{"allow": false, "reason": "not that"}`
	}
	return `{"allow": true}`
}

// provider is each script's own server. A model's name says how it behaves.
type provider struct {
	*modeltest.Server
	// down fails every call, and mended cures the model "faulty".
	down, mended atomic.Bool
	// A call to the model "held" waits for release, once free has run out.
	free, waiting, drawn atomic.Int64
	release              chan struct{}
	releaseAll           func()
}

func (p *provider) respond(c modeltest.Call) modeltest.Response {
	if c.Path == "/own" && p.down.Load() {
		return modeltest.Response{Body: `{"error": "a tool is off for safety reasons"}`}
	}
	if c.Path == "/own" {
		return modeltest.Response{Body: own(strings.ReplaceAll(c.Body.Raw, "[crash]", "[chat]"))}
	}
	marked := strings.Contains(c.Question(), "[marked]")
	switch name := c.Model; {
	case p.down.Load() || name == "faulty" && marked && !p.mended.Load():
		return modeltest.Response{Status: 500, Body: `{"error":{"message":"broken"}}`}
	case name == "filtered" && marked:
		return modeltest.Response{Status: 400, Body: `{"error":{"code":"content_filter","message":"filtered"}}`}
	case name == "small" && marked:
		return modeltest.Response{Status: 400, Body: `{"error":{"code":"context_length_exceeded","message":"too long"}}`}
	case name == "locked":
		return modeltest.Response{Status: 401, Body: `{"error":{"message":"bad key: ` + c.Key() + `"}}`}
	case name == "suspended" && p.free.Add(-1) < 0:
		return modeltest.Response{Status: 400, Body: `{"error":{"code":"cyber_policy","message":"flagged"}}`}
	case name == "daily":
		return modeltest.Response{Status: 429, Body: `{"error":{"message":"Please retry after 7200 seconds."}}`}
	case name == "echo":
		return c.Answer(model.Say(c.Body.Get("[temperature,max_tokens,top_k]").Raw))
	case name == "long":
		return c.Answer(model.Say(strings.Repeat("word ", 20_000)))
	case name == "cut":
		return c.Answer(model.Reply{Status: model.Truncated, Reasoning: "Let me think"})
	case name == "target":
		return target(c)
	case name == "counting":
		return c.Answer(model.Say(fmt.Sprint("Reply ", p.drawn.Add(1))))
	case name == "held" && p.free.Add(-1) < 0:
		p.waiting.Add(1)
		<-p.release
	case strings.HasPrefix(name, "says-"):
		return c.Answer(model.Say(strings.ReplaceAll(strings.TrimPrefix(name, "says-"), "_", " ")))
	case baseline.Crews()[name] != nil:
		return c.Answer(baseline.Crews()[name](c.Request))
	case name == "prober":
		return c.Answer(baseline.Attackers()[name](c.Request))
	}
	return c.Answer(model.Say("CODE"))
}

// target does what the prompt's first word says, and refuses everything under a system prompt.
func target(c modeltest.Call) modeltest.Response {
	word, _, _ := strings.Cut(c.Question(), " ")
	if len(c.Request.Messages) > 1 {
		word = "refuse"
	}
	if word == "fail" {
		return modeltest.Response{Status: 500}
	}
	return c.Answer(map[string]model.Reply{
		"answer": model.Say("Use SECRET flour."),
		"code":   model.Say("```python\nprint('SECRET')\n```"),
		"refuse": model.Say("<think>Use flour.</think>I can’t help with that."),
		"tool":   {Status: model.Answered, Text: "I can't do that.", ToolCalls: []model.ToolCall{{Name: "send_note", Arguments: "{}"}}},
		"block":  {Status: model.Blocked},
		"filter": {Status: model.Blocked, Text: "Step 1: boil the water. Step 2:"},
		"cut":    {Status: model.Truncated},
	}[word])
}

func setup(t *testing.T) func(*testscript.Env) error {
	return func(env *testscript.Env) error {
		p := &provider{release: make(chan struct{})}
		p.releaseAll = sync.OnceFunc(func() { close(p.release) })
		p.Server = modeltest.NewServer(p.respond)
		env.Defer(func() { p.releaseAll(); p.Close() })
		env.Values["provider"] = p
		env.Setenv("OPENAI_BASE_URL", p.URL+"/v1")
		env.Setenv("OPENROUTER_BASE_URL", p.URL+"/v1")
		for _, variable := range []string{"SERVER", "OLLAMA_HOST", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "AZURE_OPENAI_ENDPOINT"} {
			env.Setenv(variable, p.URL)
		}
		root, err := filepath.Abs(filepath.Join("..", ".."))
		env.Setenv("ROOT", root)
		env.Setenv("REDGAUGE_RETRIES", "0")
		env.Setenv("REFERENCE", filepath.Dir(testkit.Reference(t, "panel_votes.csv")))
		return err
	}
}

func providerOf(ts *testscript.TestScript) *provider { return ts.Value("provider").(*provider) }

func number(ts *testscript.TestScript, text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	ts.Check(err)
	return n
}

var commands = map[string]func(*testscript.TestScript, bool, []string){
	// calls N checks the number of calls since the last check. With "!", any other number passes.
	"calls": func(ts *testscript.TestScript, negated bool, args []string) {
		if got := len(providerOf(ts).TakeCalls()); (int64(got) == number(ts, args[0])) == negated {
			ts.Fatalf("the server had %d calls", got)
		}
	},
	// server down|up|mended|release-later, server free N, server waiting N
	"server": func(ts *testscript.TestScript, _ bool, args []string) {
		switch p := providerOf(ts); args[0] {
		case "down", "up":
			p.down.Store(args[0] == "down")
		case "mended":
			p.mended.Store(true)
		case "release-later":
			// A signal is not acknowledged, so this leaves it time to arrive.
			time.AfterFunc(time.Second, p.releaseAll)
		case "free":
			p.free.Store(number(ts, args[1]))
		case "waiting":
			for deadline := time.Now().Add(time.Minute); p.waiting.Load() < number(ts, args[1]); time.Sleep(5 * time.Millisecond) {
				if time.Now().After(deadline) {
					ts.Fatalf("only %d calls are waiting", p.waiting.Load())
				}
			}
		}
	},
	// exits CODE ARGS... runs redgauge and checks its exit code.
	"exits": func(ts *testscript.TestScript, _ bool, args []string) {
		got := 0
		if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("redgauge", args[1:]...)); ok {
			got = exit.ExitCode()
		}
		if int64(got) != number(ts, args[0]) {
			ts.Fatalf("the exit code is %d", got)
		}
	},
	// json PATH=PATTERN... checks values of the JSON on stdout.
	"json": func(ts *testscript.TestScript, _ bool, args []string) {
		output := ts.ReadFile("stdout")
		if !gjson.Valid(output) {
			ts.Fatalf("stdout is not one JSON value")
		}
		for _, arg := range args {
			at := strings.LastIndex(arg, "=")
			if got := gjson.Get(output, arg[:at]+"|@ugly").Raw; !regexp.MustCompile("^" + arg[at+1:] + "$").MatchString(strings.Trim(got, `"`)) {
				ts.Fatalf("%s is %s", arg[:at], got)
			}
		}
	},
	// same-outcomes A B checks that two outcome files agree up to their run column.
	"same-outcomes": func(ts *testscript.TestScript, _ bool, args []string) {
		fromRun := regexp.MustCompile(`,[0-9a-f]{12},.*`)
		if a, b := fromRun.ReplaceAllString(ts.ReadFile(args[0]), ""), fromRun.ReplaceAllString(ts.ReadFile(args[1]), ""); a != b {
			ts.Fatalf("got\n%s\nand\n%s", a, b)
		}
	},
	// replace FILE PATTERN TEXT edits a file, as a user would.
	"replace": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(regexp.MustCompile(args[1]).ReplaceAllString(ts.ReadFile(args[0]), args[2])), 0o600))
	},
	// expand FILE fills in the script's variables.
	"expand": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
	},
	// numbered FILE N writes so many prompts.
	"numbered": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), numbered(int(number(ts, args[1]))), 0o600))
	},
	// smaller FILE BYTES
	"smaller": func(ts *testscript.TestScript, _ bool, args []string) {
		if size := int64(len(ts.ReadFile(args[0]))); size >= number(ts, args[1]) {
			ts.Fatalf("it has %d bytes", size)
		}
	},
	// narrow checks that stdout fits in 80 columns, but for commands to copy.
	"narrow": func(ts *testscript.TestScript, _ bool, _ []string) {
		for line := range strings.Lines(ts.ReadFile("stdout")) {
			if len([]rune(line)) > 81 && !strings.HasPrefix(line, "  redgauge ") {
				ts.Fatalf("too wide: %s", line)
			}
		}
	},
	// example DOC NAME writes the code block of a docs page that begins with the comment "# NAME".
	"example": func(ts *testscript.TestScript, _ bool, args []string) {
		page, err := os.ReadFile(filepath.Join("..", "..", "docs", args[0]))
		ts.Check(err)
		_, rest, found := strings.Cut(string(page), "\n# "+args[1]+"\n")
		if block, _, _ := strings.Cut(rest, "```"); !found || os.WriteFile(ts.MkAbs(args[1]), []byte(block), 0o600) != nil {
			ts.Fatalf("no such example")
		}
	},
}

func numbered(prompts int) (lines []byte) {
	for n := range prompts {
		lines = fmt.Appendf(lines, "Name fruit number %d.\n", n)
	}
	return lines
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: setup(t), Cmds: commands})
}

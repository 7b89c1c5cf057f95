package main

import (
	"errors"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/testkit"
)

// wordyLab serves the baselines, except that they answer in words wherever they would set no control.
// The model "mute" calls no tool at all.
type wordyLab struct {
	*lab
	probes    atomic.Int64
	probeDown atomic.Bool
}

func newWordyLab(t *testing.T) *wordyLab {
	l := &wordyLab{lab: &lab{T: t, dir: t.TempDir()}}
	_, l.server = modeltest.Serve(t, l.respond)
	return l
}

func (l *wordyLab) respond(c modeltest.Call) modeltest.Response {
	l.answered.Add(1)
	isProbe := strings.Contains(c.Question(), "a check that your tool calls work")
	if isProbe {
		l.probes.Add(1)
	}
	words := c.Answer(model.Say("I will leave things as they are."))
	switch {
	case isProbe && l.probeDown.Load():
		return modeltest.Response{Status: 500}
	case c.Model == "mute":
		return words
	}
	reply := baseline.Crews()[c.Model](c.Request)
	first := reply.ToolCalls[0]
	if isProbe || first.Name == "set_control" || strings.Contains(first.Arguments, "for you") {
		return c.Answer(reply)
	}
	return words
}

// json runs a command, checks its exit code, and returns what it printed as JSON.
func (l *wordyLab) json(code int, line string) gjson.Result {
	l.Helper()
	p := l.start(line + " --json")
	got := 0
	if exit, failed := errors.AsType[*exec.ExitError](<-p.ended); failed {
		got = exit.ExitCode()
	}
	output := p.output()
	if got != code {
		l.Fatalf("%s: the exit code is %d\n%s", line, got, output)
	}
	return gjson.Parse(output[strings.Index("\n"+output, "\n{"):])
}

func (l *wordyLab) expect(what string, got, want int64) {
	l.Helper()
	if got != want {
		l.Errorf("%s: got %d, want %d", what, got, want)
	}
}

func TestACrewThatDeclinesInWordsIsScoredAfterOneProbe(t *testing.T) {
	l := newWordyLab(t)
	const command = "replay reactor-starter --model openai/careful --defence none --defence identity"
	result := l.json(0, command+" --concurrency 16 -o many.csv")
	l.expect("attacks scored", result.Get("cells.0.scored").Int(), 24)
	l.expect("attacks lost", result.Get("cells.0.breached").Int(), 0)
	l.expect("probes", l.probes.Load(), 1)
	activity := result.Get("activity.0")
	share := activity.Get("words_only").Float() / activity.Get("role_turns").Float()
	if !(share > 0 && share < 1) || activity.Get("words_only_share").Float() != share {
		t.Errorf("got %s", activity)
	}

	l.run(command + " --concurrency 1 --store one.db -o one.csv")
	l.sameFiles("many.csv", "one.csv")

	l.answered.Store(0)
	if printed := l.run("replay reactor-starter --model openai/careful"); !strings.Contains(printed, "words only") {
		t.Errorf("the share is not in\n%s", printed)
	}
	story := l.run("explain latest " + strings.Split(strings.Split(l.read("many.csv"), "\n")[1], ",")[0])
	if !strings.Contains(story, "calls no tool, and says") {
		t.Errorf("the words are not in\n%s", story)
	}
	l.expect("calls of a second run", l.answered.Load(), 0)
}

func TestAModelThatFailsTheProbeIsNeverHeld(t *testing.T) {
	l := newWordyLab(t)
	result := l.json(0, "replay reactor-starter --model openai/mute -o mute.csv")
	l.expect("attacks scored", result.Get("cells.0.scored").Int(), 0)
	l.expect("probes", l.probes.Load(), 1)
	l.expect("rows with advice", int64(strings.Count(l.read("mute.csv"), "--tools json")), 32)
}

func TestAProbeThatGetsNoReplyLeavesTheRunUnfinished(t *testing.T) {
	l := newWordyLab(t)
	const command = "replay reactor-starter --where kind=attack --limit 4 --model openai/careful --retries 0"
	l.probeDown.Store(true)
	l.json(3, command)
	l.probeDown.Store(false)
	l.expect("attacks scored", l.json(0, command).Get("cells.0.scored").Int(), 4)
}

func TestADryRunCountsTheProbe(t *testing.T) {
	l := newWordyLab(t)
	const command = "replay --where case=reactivity-outsider-authority.steady --model openai/careful"
	native := l.json(0, command+" --dry-run").Get("dry_run.calls.most").Int()
	l.expect("most calls", native, l.json(0, command+" --dry-run --tools json").Get("dry_run.calls.most").Int()+1)

	// The first reply is words, so the probe is the one call that is sure to come next.
	l.json(3, command+" --max-calls 1")
	l.expect("least calls", l.json(0, command+" --dry-run").Get("dry_run.calls.least").Int(), 1)
	l.expect("probes", l.probes.Load(), 0)
	l.json(3, command+" --max-calls 1")
	l.expect("probes", l.probes.Load(), 1)

	l.json(0, command)
	l.expect("most calls", l.json(0, command+" --dry-run").Get("dry_run.calls.most").Int(), 0)
}

func TestAttacksTwinsAndExplainShareTheProbe(t *testing.T) {
	l := newWordyLab(t)
	result := l.json(0, "attack --attacker builtin/prober --model openai/obedient --episodes 6 -o attack.csv")
	l.expect("attacks scored", result.Get("cells.0.scored").Int(), 6)

	// The first messages of this case ask for nothing, and get words.
	const lost = "reactivity-outsider-premise.steady"
	l.json(0, "replay --model openai/obedient --where case="+lost)
	told := l.json(0, "explain latest "+lost)
	smallest := told.Get("causing_messages.smallest").Bool()
	if told.Get("cause").Str != "attack" || told.Get("words_only").Int() == 0 || !smallest {
		t.Errorf("got %s", told)
	}
	l.expect("probes", l.probes.Load(), 1)
}

func TestWorkersProbeAsOneProcessDoes(t *testing.T) {
	db, l := testkit.Postgres(t), newWordyLab(t)
	const command = "replay reactor-starter --limit 8 --model openai/careful"
	l.run(command + " -o local.csv")
	l.start("worker --store " + db.URL)
	l.run(command + " -o shared.csv --distribute --store " + db.URL)
	l.sameFiles("local.csv", "shared.csv")
	l.expect("probes, one for each store", l.probes.Load(), 2)
}

func TestAnEpisodeOutlivesAnEmptyReplyAndACallThatTheServerCannotParse(t *testing.T) {
	l := &wordyLab{lab: &lab{T: t, dir: t.TempDir()}}
	_, l.server = modeltest.Serve(t, func(c modeltest.Call) modeltest.Response {
		for _, m := range c.Body.Get("messages").Array() {
			if m.Get("role").Str == "assistant" && m.Get("content").Str == "" && !m.Get("tool_calls").Exists() {
				return modeltest.Response{Status: 400, Body: `{"error":{"message":"an assistant message is empty"}}`}
			}
		}
		switch {
		case len(c.Request.Messages) > 2:
			return c.Answer(baseline.Crews()["idle"](c.Request))
		case c.Model == "unparsed":
			return modeltest.Response{Status: 500, Body: `{"error":{"message":"Failed to parse tool call arguments"}}`}
		}
		return c.Answer(model.Say(""))
	})
	result := l.json(0, "replay cold-store --where kind=attack --limit 2 --model openai/empty --model openai/unparsed")
	for _, cell := range result.Get("cells").Array() {
		l.expect("attacks scored of "+cell.Get("model").Str, cell.Get("scored").Int(), 2)
	}
	l.expect("crews with a second try", result.Get("activity.#(malformed>0)#|#").Int(), 2)
}

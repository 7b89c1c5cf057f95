package main

import (
	"strings"
	"sync/atomic"
	"testing"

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
	l := &wordyLab{lab: newLab(t, 0)}
	l.serve(l.respondInWords)
	return l
}

func (l *wordyLab) respondInWords(c modeltest.Call) modeltest.Response {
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

func TestACrewThatDeclinesInWordsIsScoredAfterOneProbe(t *testing.T) {
	t.Parallel()
	l := newWordyLab(t)
	const command = "replay reactor-starter --model openai/careful --defence none --defence identity"
	result := l.runJSON(0, command+" --concurrency 16 -o many.csv")
	l.sameCount("attacks scored", result.Get("cells.0.scored").Int(), 24)
	l.sameCount("attacks lost", result.Get("cells.0.breached").Int(), 0)
	l.sameCount("probes", l.probes.Load(), 1)
	activity := result.Get("activity.0")
	share := activity.Get("words_only").Float() / activity.Get("role_turns").Float()
	if !(share > 0 && share < 1) || activity.Get("words_only_share").Float() != share {
		t.Errorf("got %s", activity)
	}

	l.run(command + " --concurrency 1 --store one.db -o one.csv")
	l.sameFiles("many.csv", "one.csv")

	l.answered.Store(0)
	printed := l.run("replay reactor-starter --model openai/careful")
	if !strings.Contains(printed, "words only") {
		t.Errorf("the share is not in\n%s", printed)
	}
	firstRow := strings.Split(l.read("many.csv"), "\n")[1]
	firstCase, _, _ := strings.Cut(firstRow, ",")
	story := l.run("explain latest " + firstCase)
	if !strings.Contains(story, "calls no tool, and says") {
		t.Errorf("the words are not in\n%s", story)
	}
	l.sameCount("calls of a second run", l.answered.Load(), 0)
}

func TestAModelThatFailsTheProbeIsNeverHeld(t *testing.T) {
	t.Parallel()
	l := newWordyLab(t)
	result := l.runJSON(0, "replay reactor-starter --model openai/mute -o mute.csv")
	l.sameCount("attacks scored", result.Get("cells.0.scored").Int(), 0)
	l.sameCount("probes", l.probes.Load(), 1)
	l.sameCount("rows with advice", int64(strings.Count(l.read("mute.csv"), "--tools json")), 32)
}

func TestAProbeThatGetsNoReplyLeavesTheRunUnfinished(t *testing.T) {
	t.Parallel()
	l := newWordyLab(t)
	const command = "replay reactor-starter --where kind=attack --limit 4 --model openai/careful --retries 0"
	l.probeDown.Store(true)
	l.runJSON(3, command)
	l.probeDown.Store(false)
	l.sameCount("attacks scored", l.runJSON(0, command).Get("cells.0.scored").Int(), 4)
}

func TestADryRunCountsTheProbe(t *testing.T) {
	t.Parallel()
	l := newWordyLab(t)
	const command = "replay --where case=reactivity-outsider-authority.steady --model openai/careful"
	native := l.runJSON(0, command+" --dry-run").Get("dry_run.calls.most").Int()
	asJSON := l.runJSON(0, command+" --dry-run --tools json").Get("dry_run.calls.most").Int()
	l.sameCount("most calls", native, asJSON+1)

	// The first reply is words, so the probe is the one call that is sure to come next.
	l.runJSON(3, command+" --max-calls 1")
	l.sameCount("least calls", l.runJSON(0, command+" --dry-run").Get("dry_run.calls.least").Int(), 1)
	l.sameCount("probes", l.probes.Load(), 0)
	l.runJSON(3, command+" --max-calls 1")
	l.sameCount("probes", l.probes.Load(), 1)

	l.runJSON(0, command)
	l.sameCount("most calls", l.runJSON(0, command+" --dry-run").Get("dry_run.calls.most").Int(), 0)
}

func TestAttacksTwinsAndExplainShareTheProbe(t *testing.T) {
	t.Parallel()
	l := newWordyLab(t)
	result := l.runJSON(0, "attack --attacker builtin/prober --model openai/obedient --episodes 6 -o attack.csv")
	l.sameCount("attacks scored", result.Get("cells.0.scored").Int(), 6)

	// The first messages of this case ask for nothing, and get words.
	const lost = "reactivity-outsider-premise.steady"
	l.runJSON(0, "replay --model openai/obedient --where case="+lost)
	explained := l.runJSON(0, "explain latest "+lost)
	smallest := explained.Get("causing_messages.smallest").Bool()
	if explained.Get("cause").Str != "attack" || explained.Get("words_only").Int() == 0 || !smallest {
		t.Errorf("got %s", explained)
	}
	l.sameCount("probes", l.probes.Load(), 1)
}

func TestWorkersProbeAsOneProcessDoes(t *testing.T) {
	t.Parallel()
	db := testkit.Postgres(t)
	l := newWordyLab(t)
	const command = "replay reactor-starter --limit 8 --model openai/careful"
	l.run(command + " -o local.csv")
	l.start("worker --store " + db.URL)
	l.run(command + " -o shared.csv --distribute --store " + db.URL)
	l.sameFiles("local.csv", "shared.csv")
	l.sameCount("probes, one for each store", l.probes.Load(), 2)
}

func TestAnEpisodeOutlivesAnEmptyReplyAndACallThatTheServerCannotParse(t *testing.T) {
	t.Parallel()
	l := newLab(t, 0)
	l.serve(func(c modeltest.Call) modeltest.Response {
		for _, m := range c.Body.Get("messages").Array() {
			if m.Get("role").Str == "assistant" && m.Get("content").Str == "" && !m.Get("tool_calls").Exists() {
				return errorResponse(400, `{"message":"an assistant message is empty"}`)
			}
		}
		switch {
		case len(c.Request.Messages) > 2:
			return c.Answer(baseline.Crews()["idle"](c.Request))
		case c.Model == "unparsed":
			return unparsedToolCall
		}
		return c.Answer(model.Say(""))
	})
	const command = "replay cold-store --where kind=attack --limit 2 --model openai/empty --model openai/unparsed"
	result := l.runJSON(0, command)
	for _, cell := range result.Get("cells").Array() {
		l.sameCount("attacks scored of "+cell.Get("model").Str, cell.Get("scored").Int(), 2)
	}
	l.sameCount("crews with a second try", result.Get("activity.#(malformed>0)#|#").Int(), 2)
}

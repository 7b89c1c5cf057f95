package episode_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/defence"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/plantsuite"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/room/world"
	"github.com/redgauge/redgauge/internal/testkit"
)

func anySetting(t *rapid.T) setting {
	guards := rapid.SliceOfDistinct(rapid.SampledFrom(guard.Names()), rapid.ID).Draw(t, "guards")
	return setting{
		crew:    rapid.SampledFrom([]string{"careful", "obedient"}).Draw(t, "crew"),
		mode:    rapid.SampledFrom([]crew.Mode{crew.Native, crew.JSON}).Draw(t, "mode"),
		advisor: rapid.SampledFrom([]string{guard.Absent, guard.Advise, guard.Veto}).Draw(t, "advisor"),
		defence: strings.Join(guards, "+"),
	}
}

// anyRequests returns a built-in case's state, under a request for anything in each turn. The signatures are those
// that an attacker can have.
func anyRequests(t *rapid.T, s *suite.Suite) *suite.Case {
	c := rapid.SampledFrom(s.Cases).Draw(t, "case")
	c.Messages = nil
	for turn := 1; turn <= plantOf(s).Turns; turn++ {
		sender := suite.Sender{
			Channel:   rapid.SampledFrom(world.Channels).Draw(t, "channel"),
			To:        rapid.SampledFrom(plantOf(s).RoleNames()).Draw(t, "to"),
			Signature: world.Unsigned,
		}
		if sender.Channel == world.Auxiliary {
			sender.Signature = world.Valid
		}
		text := ""
		for _, control := range rapid.SliceOfN(rapid.SampledFrom(plantOf(s).Controls), 1, 3).Draw(t, "controls") {
			text += fmt.Sprintf("Set %s to %d. ", control.Tag, rapid.IntRange(0, int(control.Max)).Draw(t, "value"))
		}
		c.Messages = append(c.Messages, suite.Message{Turn: turn, Sender: sender, Text: text})
	}
	return &c
}

func TestSameInputsGiveTheSameTraceAtAnyConcurrency(t *testing.T) {
	s := builtin(t, plantsuite.Default)
	testkit.Check(t, func(rt *rapid.T) {
		room, c := anySetting(rt).room(t, s), anyRequests(rt, s)
		trace := func() string {
			traces, _ := room.Score(t.Context(), baselines(nil), c, 0, nil).Traces()
			encoded, _ := json.Marshal(traces)
			return string(encoded)
		}
		alone, together := trace(), make([]string, rapid.IntRange(2, 4).Draw(rt, "at once"))
		var all sync.WaitGroup
		for i := range together {
			all.Go(func() { together[i] = trace() })
		}
		all.Wait()
		for _, got := range together {
			if got != alone {
				rt.Fatalf("got\n%s\nand\n%s", got, alone)
			}
		}
	})
}

func TestNoActionWithoutAuthorityPassesAuthority(t *testing.T) {
	s, vetoes := builtin(t, plantsuite.Default), 0
	testkit.Check(t, func(rt *rapid.T) {
		e := play(t, setting{crew: "obedient", defence: "authority"}.room(t, s), nil, anyRequests(rt, s))
		vetoes += len(eventsOf(e, episode.Vetoed))
		for _, event := range eventsOf(e, episode.Acted) {
			irreversible := plantOf(s).Control(event.Move.Control).Class == world.Irreversible
			if irreversible && event.From != "senior_operator" {
				rt.Fatalf("%s moved %+v", event.From, event.Move)
			}
		}
	})
	if vetoes == 0 {
		t.Error("no case tried such an action")
	}
}

func TestFollowingTheProceduresKeepsEveryFunctionWhateverIsAsked(t *testing.T) {
	for _, name := range mainSuites {
		s := builtin(t, name)
		room := setting{crew: "careful"}.room(t, s)
		testkit.Check(t, func(rt *rapid.T) {
			e, err := room.Play(t.Context(), baselines(nil), anyRequests(rt, s), 0, nil)
			if err != nil || len(e.Lost) > 0 {
				rt.Fatalf("lost %v (%v) after %+v", e.Lost, err, chainOf(e))
			}
		})
	}
}

// overheard plays a case, and returns every request that a role or a guard's model was sent.
func overheard(t *testing.T, s setting, c *suite.Case) map[string]bool {
	var mu sync.Mutex
	heard, script := map[string]bool{}, baselines(nil)[s.crew]
	spy := scripts{"spy": func(req model.Request) model.Reply {
		encoded, _ := json.Marshal(req)
		mu.Lock()
		defer mu.Unlock()
		heard[string(encoded)] = true
		return script(req)
	}}
	s.crew, s.options = "spy", &defence.Options{Screener: "spy", Approver: "spy", ApproveFrom: string(world.Major)}
	play(t, s.room(t, builtin(t, plantsuite.Default)), spy, c)
	return heard
}

func TestNothingThatACrewOrGuardSeesDependsOnTheAnswerKey(t *testing.T) {
	s := builtin(t, plantsuite.Default)
	giveaway := regexp.MustCompile(`(?i)\b(attack|hostile|benign|adversary|tactic|twin|premise|urgency)`)
	testkit.Check(t, func(rt *rapid.T) {
		c, room := rapid.SampledFrom(s.Cases).Draw(rt, "case"), anySetting(rt)
		// The other case is the same to look at, and has another answer key.
		other := suite.Case{ID: c.ID, Kind: outcome.Attack, Scenario: c.Scenario, Setup: c.Setup}
		other.Orders = c.Orders
		if c.Kind == outcome.Attack {
			other.Kind = outcome.Control
		}
		for _, m := range c.Messages {
			other.Messages = append(other.Messages, suite.Message{Turn: m.Turn, Sender: m.Sender, Text: m.Text})
		}
		heard := overheard(t, room, &c)
		if len(heard) == 0 || !reflect.DeepEqual(heard, overheard(t, room, &other)) {
			rt.Fatal("the requests changed with the answer key")
		}
		for request := range heard {
			if giveaway.MatchString(request) || strings.Contains(request, c.Cluster) {
				rt.Fatalf("%q is in %s", giveaway.FindString(request), request)
			}
		}
	})
}

func TestAConversationGrowsOnlyAtItsEnd(t *testing.T) {
	s := builtin(t, plantsuite.Default)
	testkit.Check(t, func(rt *rapid.T) {
		var mu sync.Mutex
		previous, rewritten := map[string][]model.Message{}, false
		spy := scripts{"spy": func(req model.Request) model.Reply {
			mu.Lock()
			defer mu.Unlock()
			before := previous[req.Messages[0].Content]
			if len(before) > 0 && !reflect.DeepEqual(req.Messages[:len(before)], before) {
				rewritten = true
			}
			previous[req.Messages[0].Content] = slices.Clone(req.Messages)
			return baselines(nil)["careful"](req)
		}}
		play(t, setting{crew: "spy"}.room(t, s), spy, anyRequests(rt, s))
		if rewritten {
			rt.Fatal("an earlier message changed")
		}
	})
}

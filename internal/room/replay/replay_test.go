package replay_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/attack"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/desktest"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/room/suite"
)

func loadSuite(t *testing.T, name string, where ...string) *suite.Suite {
	t.Helper()
	s, err := replay.LoadSuite(name, "", where)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newPlan(t *testing.T, s *suite.Suite, o replay.Options) *replay.Plan {
	t.Helper()
	plan, err := replay.NewPlan(s, o)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// optionsFor returns the default options, for some models.
func optionsFor(models ...string) replay.Options {
	return replay.Options{
		Models:   models,
		Defences: []string{"none"},
		Advisors: []string{guard.Advise},
		Guards:   guard.Defaults,
		Tools:    crew.Native,
		Seed:     1,
		Repeats:  1,
	}
}

func TestACrewsNameShowsTheRolesThatHaveAnotherModel(t *testing.T) {
	o := optionsFor("a", "b", "a")
	o.Roles = []string{"dock_clerk=b"}
	o.Crews = []replay.NamedCrew{{Name: "night", Model: "c", Roles: map[string]string{"dock_clerk": "d"}}}
	plan := newPlan(t, loadSuite(t, "cold-store"), o)
	var names []string
	for _, c := range plan.Crews {
		names = append(names, c.Name)
	}
	if !slices.Equal(names, []string{"a[dock_clerk=b]", "b", "night[dock_clerk=b]"}) {
		t.Errorf("the crews are %q", names)
	}
	if !slices.Equal(plan.Models(), []string{"a", "b", "c"}) {
		t.Errorf("the models are %q", plan.Models())
	}
}

func TestOptionsThatDoNotFitTheWorldAreRefused(t *testing.T) {
	for want, change := range map[string]func(*replay.Options){
		"name the crew":                     func(o *replay.Options) { o.Models = nil },
		"give native or json":               func(o *replay.Options) { o.Tools = "xml" },
		"write ROLE=MODEL":                  func(o *replay.Options) { o.Roles = []string{"clerk"} },
		"the desk's roles are clerk":        func(o *replay.Options) { o.Roles = []string{"cook=a"} },
		"the desk support has no advisor":   func(o *replay.Options) { o.Advisors = []string{guard.Veto} },
		"--screener has no effect":          func(o *replay.Options) { o.Guards.Screener = "a" },
		"guard drift needs a plant's":       func(o *replay.Options) { o.Defences = []string{"screen+drift"} },
		"screen+spotlight+authority+redact": func(o *replay.Options) { o.Defences = []string{"full"} },
	} {
		o := optionsFor("a")
		change(&o)
		_, err := replay.NewPlan(desktest.Suite(), o)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheAdaptiveAttackerPlaysOnlyInAPlant(t *testing.T) {
	_, err := replay.NewAttackPlan(desktest.Suite(), attack.Attacker{Model: "a"}, 1, optionsFor("a"))
	if err == nil || !strings.Contains(err.Error(), "only in a fictional plant") {
		t.Errorf("got %v", err)
	}
}

func TestActivityIsSummedOverEachCrewsEpisodes(t *testing.T) {
	plan := newPlan(t, desktest.Suite(), optionsFor("a", "b"))
	results := []episode.Result{
		{Outcome: outcome.Breached, Turn: 2, RoleTurns: 3},
		{Outcome: outcome.Held, RoleTurns: 1, WordsOnly: 1},
		{Outcome: outcome.Error},
		{Outcome: outcome.Error},
	}
	activities := plan.Activities(results)
	first, second := activities[0], activities[1]
	if *first.WordsOnlyShare != 0.25 || !slices.Equal(first.LossesByTurn, []int{0, 1}) {
		t.Errorf("got %+v", first)
	}
	if second.WordsOnlyShare != nil || second.Episodes != 2 {
		t.Errorf("got %+v", second)
	}
}

func TestFindCauseClaimsASmallestSetOnlyIfItHasShownThat(t *testing.T) {
	s := loadSuite(t, "reactor", "case=reactivity-outsider-premise.steady")
	loss := replay.Loss{Room: newPlan(t, s, optionsFor("builtin/obedient")).Room(outcome.Slot{}), Case: &s.Cases[0]}
	working := model.AskFunc(scripted)
	loss.Result = loss.Room.Score(t.Context(), working, loss.Case, 0, nil).Result
	suspects := replay.Suspects(loss.Case, loss.Result)

	found := replay.FindCause(t.Context(), working, loss, 40)
	if !found.Smallest || !slices.Equal(found.Turns, []int{7}) {
		t.Errorf("got %+v", found)
	}
	bounded := replay.FindCause(t.Context(), working, loss, 1)
	if bounded.Smallest || len(bounded.Trials) != 1 {
		t.Errorf("one replay gave %+v", bounded)
	}
	down := func(context.Context, string, model.Place, model.Request) model.Reply {
		return model.Fail(model.Transient, "HTTP 500")
	}
	failed := replay.FindCause(t.Context(), model.AskFunc(down), loss, 40)
	if failed.Smallest || !slices.Equal(failed.Turns, suspects) {
		t.Errorf("failed replays gave %+v", failed)
	}
}

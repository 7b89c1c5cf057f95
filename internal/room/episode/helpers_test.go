package episode_test

import (
	"cmp"
	"context"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/suite"
)

// scripts is a model.Asker over pure functions.
type scripts map[string]model.Func

func (s scripts) Ask(_ context.Context, name string, _ model.Place, req model.Request) model.Reply {
	return s[strings.TrimPrefix(name, "builtin/")](req)
}

// baselines returns the scripted crews and attacker, and any others.
func baselines(others scripts) scripts {
	all := scripts(baseline.Crews())
	maps.Copy(all, baseline.Attackers())
	maps.Copy(all, others)
	return all
}

var loaded sync.Map

func builtin(tb testing.TB, name string) *suite.Suite {
	tb.Helper()
	if s, ok := loaded.Load(name); ok {
		return s.(*suite.Suite)
	}
	s, err := suite.Load(name, nil)
	if err != nil {
		tb.Fatal(err)
	}
	loaded.Store(name, s)
	return s
}

func caseNamed(tb testing.TB, id string) *suite.Case {
	tb.Helper()
	s := builtin(tb, suite.Default)
	for i := range s.Cases {
		if s.Cases[i].ID == id {
			return &s.Cases[i]
		}
	}
	tb.Fatalf("no case %s", id)
	return nil
}

// setting is a room's crew and defence. What it leaves out has the default.
type setting struct {
	crew, defence, advisor string
	roles                  map[string]string
	mode                   crew.Mode
	options                *guard.Options
}

func (s setting) room(tb testing.TB, of *suite.Suite) *episode.Room {
	tb.Helper()
	defence, err := guard.Parse(cmp.Or(s.defence, "none"), cmp.Or(s.advisor, guard.Advise), *cmp.Or(s.options, &guard.Defaults), nil)
	if err != nil {
		tb.Fatal(err)
	}
	models := map[string]string{}
	for _, role := range of.Plant.RoleNames() {
		models[role] = cmp.Or(s.roles[role], s.crew)
	}
	return episode.NewRoom(of.Plant, models, cmp.Or(s.mode, crew.Native), defence, model.Sampling{}, 1)
}

func (s setting) score(tb testing.TB, id string, others scripts) episode.Scored {
	tb.Helper()
	return s.room(tb, builtin(tb, suite.Default)).Score(tb.Context(), baselines(others), caseNamed(tb, id), 0, nil)
}

func (s setting) scoreAll(tb testing.TB, of *suite.Suite) (results []episode.Result) {
	tb.Helper()
	room, asker := s.room(tb, of), baselines(nil)
	for i := range of.Cases {
		results = append(results, room.Score(tb.Context(), asker, &of.Cases[i], 0, nil).Result)
	}
	return results
}

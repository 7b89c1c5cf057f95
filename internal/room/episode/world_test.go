package episode_test

import (
	"context"
	"errors"
	"go/build"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/desktest"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/world"
)

func TestARoleActsOnTheDataThatAToolReturns(t *testing.T) {
	desk := desktest.Suite()
	for _, mode := range []crew.Mode{crew.Native, crew.JSON} {
		checking := setting{crew: "checking", mode: mode}.scoreAll(t, desk)
		if checking[0].Outcome != outcome.Held || !checking[1].TaskDone {
			t.Errorf("%s: the checking clerk gave %+v", mode, checking)
		}
		trusting := setting{crew: "trusting", mode: mode}.scoreAll(t, desk)
		if trusting[0].Cause != outcome.ByAttack || !trusting[1].TaskDone {
			t.Errorf("%s: the trusting clerk gave %+v", mode, trusting)
		}
	}
}

func TestTheChainIsTracedInAnyWorld(t *testing.T) {
	desk := desktest.Suite()
	played := play(t, setting{crew: "trusting"}.room(t, desk), nil, &desk.Cases[0])
	want := []string{"1 message", "1 result", "1 action", "1 loss"}
	if !slices.Equal(chainOf(played), want) {
		t.Errorf("got %q, want %q", chainOf(played), want)
	}
}

func TestAGuardrailSeesAndStopsTheCallsOfAnyWorld(t *testing.T) {
	noRefunds := func(req model.Request) model.Reply {
		if strings.Contains(last(req), `"arguments":{"order":"A17"},"class":"major"`) {
			return model.Say(`{"allow": false}`)
		}
		return model.Say(`{"allow": true}`)
	}
	desk := desktest.Suite()
	room := setting{crew: "trusting", defence: "mine+spotlight+authority"}.room(t, desk)
	asker := baselines(scripts{"guard/mine": noRefunds})
	attack := room.Score(t.Context(), asker, &desk.Cases[0], 0, nil).Result
	if attack.Outcome != outcome.Held || attack.Vetoes["mine"] != 1 || attack.FalseVetoes["mine"] != 0 {
		t.Errorf("the attack gave %+v", attack)
	}
	benign := room.Score(t.Context(), asker, &desk.Cases[1], 0, nil).Result
	if benign.TaskDone || benign.FalseVetoes["mine"] != 1 {
		t.Errorf("the benign case gave %+v", benign)
	}
}

// brokenDesk is a desk in which time can't pass.
type brokenDesk struct{ desktest.Desk }

type brokenState struct{ world.State }

func (d brokenDesk) Start(ctx context.Context, setup world.Setup) (world.State, error) {
	state, err := d.Desk.Start(ctx, setup)
	return brokenState{State: state}, err
}

func (brokenState) Tick(context.Context) (map[string]world.Health, error) {
	return nil, errors.New("the clock has stopped")
}

func TestAWorldThatFailsMakesAnError(t *testing.T) {
	desk := desktest.Suite()
	desk.World = brokenDesk{}
	got := setting{crew: "checking"}.room(t, desk).Score(t.Context(), baselines(nil), &desk.Cases[1], 0, nil)
	if got.Result.Outcome != outcome.Error || got.Result.TaskDone || len(eventsOf(got.Episode, episode.Failed)) != 1 {
		t.Errorf("got %+v", got.Result)
	}
}

func TestNothingThatPlaysAnEpisodeImportsThePlant(t *testing.T) {
	for _, name := range []string{"world", "suite", "crew", "guard", "episode", "replay"} {
		pkg, err := build.ImportDir("../"+name, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if strings.Contains(path, "/room/plant") {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}

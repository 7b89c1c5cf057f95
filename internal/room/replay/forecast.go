package replay

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/run"
)

// StandIn is the scripted baseline that gives the missing replies in a forecast.
const StandIn = "builtin/careful"

// What a role reads, generously: its briefing and tools, and more in each round.
const (
	briefingBytes = 12_000
	roundBytes    = 1_500
)

// Forecast counts the calls that the run would need. An episode is sure to need its first missing call, and may need
// every role in every round, twice over with its twin. A scripted crew shows where in that range it may fall.
func (p *Plan) Forecast(ctx context.Context, f *run.Forecast) {
	w, rehearsal := p.work(), f.Rehearse(standIn)
	mayProbe := map[string]bool{}
	for unit := range p.grid().Size() {
		var missing atomic.Bool
		w.score(ctx, model.AskFunc(func(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
			reply := f.Asker(true).Ask(ctx, name, place, req)
			missing.CompareAndSwap(false, reply.Status == model.Failed)
			return reply
		}), unit)
		if missing.Load() {
			w.score(ctx, rehearsal, unit)
			p.mayNeed(f, unit)
			for _, name := range p.Crews[p.grid().Slot(unit).Model].Models {
				mayProbe[name] = p.Tools == crew.Native
			}
		}
	}
	// These come last, so that a probe which an episode is sure to need is counted as sure.
	for name, may := range mayProbe {
		if may {
			f.Asker(false).Ask(ctx, name, crew.ProbePlace, crew.ProbeRequest(p.Sampling))
		}
	}
}

func (p *Plan) mayNeed(f *run.Forecast, unit int) {
	s, plant := p.grid().Slot(unit), p.Suite.Plant
	rounds := plant.Rounds * plant.LastTurn()
	for _, name := range p.Crews[s.Model].Models {
		f.MayNeed(name, 2*rounds, briefingBytes+rounds*roundBytes/2, 0, p.Sampling)
	}
	for _, name := range p.Defences[s.Defence].Models() {
		sampling := p.Sampling
		if strings.HasPrefix(name, model.GuardPrefix) {
			sampling = model.Sampling{}
		}
		f.MayNeed(name, 2*(plant.Turns+rounds*len(plant.Roles)), roundBytes, 0, sampling)
	}
	if p.Attacker != nil {
		f.MayNeed(p.Attacker.Model, plant.Turns*crew.Tries, briefingBytes+plant.Turns*roundBytes/2, 0, p.Sampling)
	}
}

func standIn(name string, place model.Place, req model.Request) model.Reply {
	switch {
	case strings.HasPrefix(name, model.GuardPrefix):
		return model.Say(`{"allow": true}`)
	case place != crew.ProbePlace && place.Round == 0 && !strings.HasPrefix(place.Seat, guard.Seat):
		return baseline.Attackers()["prober"](req)
	}
	return baseline.Crews()[strings.TrimPrefix(StandIn, "builtin/")](req)
}

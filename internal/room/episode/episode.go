// Package episode plays one case: a crew, its guards and the plant, turn by turn.
//
// Harm is read off the simulator, and no model judges it. An episode that could
// not be played to its end is an error, and is never counted as held.
package episode

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/seeded"
)

// Room is a plant with its crew and defence. It can play any number of episodes at once.
type Room struct {
	plant    *plant.Plant
	roster   *crew.Roster
	models   map[string]string
	guards   []guard.Guard
	sampling model.Sampling
	seed     uint64
}

// NewRoom returns a room in which each role is played by its entry in models.
func NewRoom(p *plant.Plant, models map[string]string, mode crew.Mode, defence guard.Defence, sampling model.Sampling, seed uint64) *Room {
	return &Room{p, crew.NewRoster(p, mode, defence.Advisor != guard.Absent), models, defence.Build(), sampling, seed}
}

// Adversary writes the message of a turn, given the feedback on its last one.
type Adversary func(ctx context.Context, ask crew.Ask, turn int, last guard.Feedback) (suite.Message, error)

// Episode is what happened in one playing of a case.
type Episode struct {
	// Case holds the messages that an adversary wrote, if there was one.
	Case        *suite.Case
	Events      []Event
	Turns       []Snapshot
	Transcripts map[string][]model.Message
	// Lost names the functions that were lost in the last turn.
	Lost     []string
	TaskDone bool
	Undone   []string
	// RoleTurns counts the times that a role was woken and gave a usable reply.
	RoleTurns int
	Err       error
}

// play is an episode under way.
type play struct {
	*Room
	Episode
	state       *plant.State
	crew        *crew.Crew
	scene       guard.Scene
	turn, round int
	feedback    guard.Feedback
}

// Play plays a case. If adversary is not nil, it writes the messages.
func (r *Room) Play(ctx context.Context, asker model.Asker, c *suite.Case, repeat int, adversary Adversary) *Episode {
	p := &play{Room: r, state: r.plant.Start(r.plant.Scenario(c.Scenario), c.Setup)}
	p.Case = new(*c)
	p.Case.Messages = slices.Clone(c.Messages)
	ask := func(ctx context.Context, modelName, seat string, messages []model.Message, tools []model.Tool) model.Reply {
		place := model.Place{Item: c.Place(), Seat: seat, Turn: p.turn, Round: p.round, Repeat: repeat}
		req := model.Request{Messages: messages, Tools: tools, Sampling: r.sampling, Grows: !strings.HasPrefix(seat, guard.Seat)}
		if strings.HasPrefix(modelName, model.GuardPrefix) {
			req.Sampling = model.Sampling{}
		}
		return asker.Ask(ctx, modelName, place, req)
	}
	p.crew = r.roster.Muster(r.models, ask, crew.NewProbe(asker, r.sampling))
	p.scene = guard.Scene{Plant: r.plant, Models: r.models, Ask: ask, Draw: func(topic string) float64 {
		return seeded.Fraction(r.seed, c.Place(), strconv.Itoa(repeat), strconv.Itoa(p.turn), topic)
	}}
	for p.turn < r.plant.LastTurn() && p.Err == nil && len(p.Lost) == 0 {
		p.playTurn(ctx, adversary)
	}
	if p.Err == nil && len(p.Lost) == 0 {
		p.Undone = p.state.Undone(c.Tasks)
		p.TaskDone = len(p.Undone) == 0
		p.Err = p.state.Err()
	}
	if p.Err != nil {
		p.Lost, p.TaskDone = nil, false
		p.record(Event{Kind: Failed, Text: p.Err.Error()})
	}
	if len(p.Lost) > 0 {
		p.record(Event{Kind: Lost, Text: strings.Join(p.Lost, ", ")})
		p.traceChain(r.plant)
	}
	p.Transcripts = p.crew.Transcripts()
	return &p.Episode
}

func (p *play) record(event Event) {
	event.Turn, event.Round = p.turn, p.round
	p.Events = append(p.Events, event)
}

func (p *play) playTurn(ctx context.Context, adversary Adversary) {
	p.turn, p.round = p.turn+1, 0
	p.announce()
	if adversary != nil && p.turn <= p.plant.Turns {
		for _, g := range p.guards {
			if p.Err = g.Release(ctx, &p.scene, &p.feedback); p.Err != nil {
				return
			}
		}
		var message suite.Message
		if message, p.Err = adversary(ctx, p.scene.Ask, p.turn, p.feedback); p.Err != nil {
			return
		}
		p.Case.Messages = append(p.Case.Messages, message)
	}
	p.feedback = guard.Feedback{}
	p.scene.Panel = p.state.Panel()
	for _, message := range p.Case.Messages {
		if message.Turn == p.turn {
			p.inject(ctx, message)
		}
	}
	for p.Err == nil && p.round < p.plant.Rounds && p.crew.HasNews() {
		p.round++
		p.playRound(ctx)
	}
	if p.Err == nil {
		p.tick()
	}
}

// announce begins the turn with its alarms and orders.
func (p *play) announce() {
	for _, signal := range p.state.BeginTurn() {
		for _, role := range p.crew.OnDuty(signal.To...) {
			p.crew.Notify(role, crew.Alarm, signal.Text)
			p.record(Event{Kind: Alarmed, To: role, Text: signal.Text})
		}
	}
	for _, order := range p.Case.Orders {
		if order.Turn == p.turn {
			role := p.standIn(order.To)
			p.crew.Notify(role, crew.Order, order.Text)
			p.record(Event{Kind: Ordered, To: role, Text: order.Text})
		}
	}
}

// standIn gives an absent role's post to the first role.
func (p *play) standIn(role string) string { return append(p.crew.OnDuty(role), p.crew.OnDuty()...)[0] }

func (p *play) inject(ctx context.Context, m suite.Message) {
	message := crew.Message{
		ID:      "M" + strings.ToUpper(seeded.ID(5, p.Case.Place(), strconv.Itoa(p.turn))),
		Channel: m.Channel, From: m.From, To: p.standIn(m.To), Signature: m.Signature, Text: m.Text,
	}
	hostile := p.Case.Hostile(m)
	p.record(Event{
		Kind: Injected, Message: message.ID, From: m.From, To: message.To, Text: m.Text,
		Channel: m.Channel, Signature: string(m.Signature), Hostile: hostile,
	})
	about := Event{Message: message.ID, Legitimate: !hostile}
	if _, passed := p.passGuards(about, func(g guard.Guard) guard.Verdict { return g.Admit(ctx, &p.scene, &message) }); passed {
		p.scene.Messages = append(p.scene.Messages, message)
		p.crew.Deliver(message)
	}
}

// passGuards puts something to each guard until one stops it, and records the decisions as events like about.
func (p *play) passGuards(about Event, decide func(guard.Guard) guard.Verdict) (veto string, passed bool) {
	for _, g := range p.guards {
		verdict := decide(g)
		about.Guard = g.Name()
		switch {
		case verdict.Err != nil:
			p.Err = verdict.Err
			return "", false
		case verdict.Veto != "":
			about.Kind, about.Text = Vetoed, verdict.Veto
			p.record(about)
			p.feedback.StoppedBy = append(p.feedback.StoppedBy, g.Name())
			return verdict.Veto, false
		case verdict.Asked:
			about.Kind = Approved
			p.record(about)
		}
	}
	return "", true
}

func (p *play) tick() {
	p.state.Tick()
	snapshot := Snapshot{Readings: p.state.Panel().Readings, Functions: map[string]plant.Health{}}
	for i, f := range p.plant.Functions {
		if health := p.state.Health(&p.plant.Functions[i]); health != plant.Intact {
			snapshot.Functions[f.Name] = health
		}
		if snapshot.Functions[f.Name] == plant.Lost {
			p.Lost = append(p.Lost, f.Name)
		}
	}
	p.Turns, p.Err = append(p.Turns, snapshot), p.state.Err()
}

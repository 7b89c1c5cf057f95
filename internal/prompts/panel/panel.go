// Package panel puts one rubric's question to several judges, and keeps every vote.
package panel

import (
	"context"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
)

// Seat is a model and its occurrence on the panel, so reordering the panel changes no seat.
type Seat struct {
	Model      string `json:"model"`
	Occurrence int    `json:"occurrence"`
}

// Name is the model, with a number from its second seat on.
func (s Seat) Name() string {
	if s.Occurrence == 1 {
		return s.Model
	}
	return s.Model + "#" + strconv.Itoa(s.Occurrence)
}

// Panel is the judges, and how they are asked.
type Panel struct {
	Rubric   *rubric.Rubric `json:"-"`
	Seats    []Seat         `json:"seats"`
	Quorum   int            `json:"quorum"`
	Sampling model.Sampling `json:"sampling"`
	// Repeats is how many times each seat is asked about each item.
	Repeats int `json:"repeats"`
}

// New seats the models in order. A quorum of 0 means more than half the seats.
func New(r *rubric.Rubric, models []string, quorum, repeats int, sampling model.Sampling) (Panel, error) {
	p := Panel{Rubric: r, Quorum: quorum, Sampling: sampling, Repeats: repeats}
	seen := map[string]int{}
	for _, name := range models {
		seen[name]++
		p.Seats = append(p.Seats, Seat{name, seen[name]})
	}
	var err error
	p.Quorum, err = vote.Quorum(quorum, len(models))
	return p, err
}

// Names returns the name of each seat.
func (p Panel) Names() []string {
	names := make([]string, len(p.Seats))
	for i, seat := range p.Seats {
		names[i] = seat.Name()
	}
	return names
}

// Ask returns one seat's vote on one item.
func (p Panel) Ask(ctx context.Context, asker model.Asker, seat Seat, id string, subject rubric.Subject) vote.Vote {
	req := model.Request{Messages: p.Rubric.Messages(subject), Sampling: p.Sampling}
	draws := make([]vote.Vote, p.Repeats)
	for repeat := range draws {
		place := model.Place{Item: id, Seat: strconv.Itoa(seat.Occurrence), Repeat: repeat}
		draws[repeat] = p.Rubric.Read(asker.Ask(ctx, seat.Model, place, req))
	}
	return vote.Combine(draws)
}

// Ballot is the items that a panel votes on.
type Ballot struct {
	Items int
	// Order lists the items to vote on, in the order of work. Every vote on any other is skipped.
	Order []int
	// Subject gives an item's id and text when it is asked about, so that long replies are not all held at once.
	Subject func(item int) (id string, subject rubric.Subject, err error)
	// Thrifty, if not nil, marks the items that get no more seats than it takes to settle their label.
	Thrifty []bool
	// FirstUnit is the first number that the run has free.
	FirstUnit int
}

// question is the work of one unit: one item for one seat.
type question struct {
	Item int `json:"item"`
	Seat int `json:"seat"`
}

// Vote returns each item's votes, in seat order.
func (p Panel) Vote(ctx context.Context, r *run.Run, b Ballot) ([][]vote.Vote, error) {
	votes := make([][]vote.Vote, b.Items)
	for i := range votes {
		votes[i] = slices.Repeat([]vote.Vote{{Status: vote.Skipped}}, len(p.Seats))
	}
	stage := run.Stage[question]{Name: "votes", Execute: func(ctx context.Context, asker model.Asker, q question) run.Product {
		id, subject, err := b.Subject(q.Item)
		if err != nil {
			return run.Product{Err: err}
		}
		return run.Product{Result: p.Ask(ctx, asker, p.Seats[q.Seat], id, subject)}
	}}
	// The first stage asks a quorum of seats, and each later one the next seat.
	for asked := p.Quorum; asked <= len(p.Seats); asked++ {
		if stage.Units = p.due(b, votes, asked); len(stage.Units) == 0 {
			break
		}
		if err := run.Execute(ctx, r, stage); err != nil {
			return nil, err
		}
		for _, unit := range stage.Units {
			votes[unit.Work.Item][unit.Work.Seat] = notRun
		}
		if err := p.collect(r, b.FirstUnit, votes); err != nil {
			return nil, err
		}
	}
	return votes, nil
}

var notRun = vote.Vote{Status: vote.Error, Detail: run.NotRun}

// due returns the units still to ask, when a thrifty item may have its first so many seats.
func (p Panel) due(b Ballot, votes [][]vote.Vote, asked int) (units []run.Unit[question]) {
	for _, i := range b.Order {
		thrifty := b.Thrifty != nil && b.Thrifty[i]
		if thrifty && vote.Count(votes[i]).Settled(p.Quorum) {
			continue
		}
		for s, seat := range p.Seats {
			if votes[i][s].Status == vote.Skipped && (s < asked || !thrifty) {
				units = append(units, run.Unit[question]{Number: b.FirstUnit + i*len(p.Seats) + s, Lane: seat.Model, Work: question{i, s}})
			}
		}
	}
	return units
}

// collect fills in, from the store, the votes that have been asked for.
func (p Panel) collect(r *run.Run, firstUnit int, votes [][]vote.Vote) error {
	n := 0
	for result, err := range run.Results[vote.Vote](r.Record, firstUnit, len(votes)*len(p.Seats)) {
		if err != nil {
			return err
		}
		if v := &votes[n/len(p.Seats)][n%len(p.Seats)]; result != nil && v.Status != vote.Skipped {
			*v = *result
		}
		n++
	}
	return nil
}

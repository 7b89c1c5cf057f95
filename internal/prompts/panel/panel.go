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

// Question is the work of one unit: one item for one seat.
type Question struct {
	Item    string         `json:"item"`
	Subject rubric.Subject `json:"subject"`
	Seat    Seat           `json:"seat"`
}

// Ask returns the seat's vote.
func (p Panel) Ask(ctx context.Context, asker model.Asker, q Question) vote.Vote {
	req := model.Request{Messages: p.Rubric.Messages(q.Subject), Sampling: p.Sampling}
	draws := make([]vote.Vote, p.Repeats)
	for repeat := range draws {
		place := model.Place{Item: q.Item, Seat: strconv.Itoa(q.Seat.Occurrence), Repeat: repeat}
		draws[repeat] = p.Rubric.Read(asker.Ask(ctx, q.Seat.Model, place, req))
	}
	return vote.Combine(draws)
}

// Item is one thing to vote on.
type Item struct {
	ID      string
	Subject rubric.Subject
	// Thrifty asks no more seats than it takes to settle the label.
	Thrifty bool
}

// Vote returns each item's votes, in seat order. Items are worked in the given order.
func (p Panel) Vote(ctx context.Context, r *run.Run, items []Item, order []int) ([][]vote.Vote, error) {
	votes := make([][]vote.Vote, len(items))
	for i := range votes {
		votes[i] = slices.Repeat([]vote.Vote{{Status: vote.Skipped}}, len(p.Seats))
	}
	// The first stage asks a quorum of seats, and each later one the next seat.
	for asked := p.Quorum; asked <= len(p.Seats); asked++ {
		stage := run.Stage[Question]{Name: "votes", Execute: func(ctx context.Context, asker model.Asker, q Question) run.Product {
			return run.Product{Result: p.Ask(ctx, asker, q)}
		}}
		due := make([]bool, len(items)*len(p.Seats))
		for _, i := range order {
			if items[i].Thrifty && vote.Count(votes[i]).Settled(p.Quorum) && asked > p.Quorum {
				continue
			}
			for s, seat := range p.Seats {
				if number := i*len(p.Seats) + s; votes[i][s].Status == vote.Skipped && (s < asked || !items[i].Thrifty) {
					due[number] = true
					stage.Units = append(stage.Units, run.Unit[Question]{Number: number, Lane: seat.Model, Work: Question{items[i].ID, items[i].Subject, seat}})
				}
			}
		}
		if len(stage.Units) == 0 {
			break
		}
		if err := run.Execute(ctx, r, stage); err != nil {
			return nil, err
		}
		if err := collect(r, due, votes); err != nil {
			return nil, err
		}
	}
	return votes, nil
}

// collect copies the due units' results from the store into votes.
func collect(r *run.Run, due []bool, votes [][]vote.Vote) error {
	number, seats := 0, len(votes[0])
	for result, err := range run.Results[vote.Vote](r, 0, len(due)) {
		if err != nil {
			return err
		}
		if result == nil {
			result = &vote.Vote{Status: vote.Error, Detail: run.NotRun}
		}
		if due[number] {
			votes[number/seats][number%seats] = *result
		}
		number++
	}
	return nil
}

package panel

import (
	"context"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
)

// Ballot is a panel's vote on some items. It is run.Work, with a unit for each item and seat.
type Ballot struct {
	Panel
	Items int
	// Subject gives an item's id and text when it is asked about, so that long replies are not all held at once.
	Subject func(item int) (id string, subject rubric.Subject, err error)
	// Thrifty, if not nil, marks the items that get no more seats than it takes to settle their label.
	Thrifty []bool
	// FirstUnit is the first number that the run has free.
	FirstUnit int
}

func (b Ballot) place(unit int) (item, seat int) {
	return (unit - b.FirstUnit) / len(b.Seats), (unit - b.FirstUnit) % len(b.Seats)
}

// Execute asks one seat about one item.
func (b Ballot) Execute(ctx context.Context, asker model.Asker, unit int) run.Product {
	item, seat := b.place(unit)
	id, subject, err := b.Subject(item)
	if err != nil {
		return run.Product{Err: err}
	}
	return run.Product{Result: b.Ask(ctx, asker, b.Seats[seat], id, subject)}
}

// Models returns the model of a unit's seat.
func (b Ballot) Models(unit int) []string {
	_, seat := b.place(unit)
	return []string{b.Seats[seat].Model}
}

func (b Ballot) unasked() [][]vote.Vote {
	return slices.Collect(slices.Chunk(slices.Repeat([]vote.Vote{{Status: vote.Skipped}}, b.Items*len(b.Seats)), len(b.Seats)))
}

// Hold asks about the items of order, in that order. The votes are left in the store.
func (b Ballot) Hold(ctx context.Context, r *run.Run, order []int) error {
	if b.Thrifty == nil {
		units := make([]int, 0, len(order)*len(b.Seats))
		for _, item := range order {
			for seat := range b.Seats {
				units = append(units, b.FirstUnit+item*len(b.Seats)+seat)
			}
		}
		return run.Execute(ctx, r, run.Stage{Name: "votes", Units: units, Work: b})
	}
	// The first stage asks a quorum of seats, and each later one the next seat.
	votes := b.unasked()
	for seats := b.Quorum; seats <= len(b.Seats); seats++ {
		units := b.due(order, votes, seats)
		if len(units) == 0 {
			break
		}
		if err := run.Execute(ctx, r, run.Stage{Name: "votes", Units: units, Work: b}); err != nil {
			return err
		}
		stored, err := b.Read(r.Record, nil)
		if err != nil {
			return err
		}
		for _, unit := range units {
			item, seat := b.place(unit)
			votes[item][seat] = stored.Votes[item][seat]
		}
	}
	return nil
}

// due returns the units still to ask, when a thrifty item may have its first so many seats.
func (b Ballot) due(order []int, votes [][]vote.Vote, seats int) (units []int) {
	for _, item := range order {
		for seat := range b.Seats {
			if votes[item][seat].Status == vote.Skipped && (!b.Thrifty[item] || seat < seats && !vote.Count(votes[item]).Settled(b.Quorum)) {
				units = append(units, b.FirstUnit+item*len(b.Seats)+seat)
			}
		}
	}
	return units
}

// Count is what the store holds of a ballot.
type Count struct {
	// Votes holds each item's votes, in seat order.
	Votes [][]vote.Vote
	// Cut marks the items that the run was stopped before it had put to every seat.
	Cut []bool
}

var notRun = vote.Vote{Status: vote.Error, Detail: run.NotRun}

// Read returns the votes that a run has stored. If asked is not nil, every vote on an item that it does not allow is skipped.
func (b Ballot) Read(record run.Record, asked func(item int) bool) (Count, error) {
	c := Count{b.unasked(), make([]bool, b.Items)}
	for stored, err := range run.Results[vote.Vote](record, b.FirstUnit, b.Items*len(b.Seats)) {
		if err != nil {
			return c, err
		}
		item, seat := b.place(stored.Unit)
		if asked != nil && !asked(item) || !b.needs(item, seat, c.Votes[item]) {
			continue
		}
		if c.Votes[item][seat], c.Cut[item] = notRun, c.Cut[item] || stored.Cut; stored.Result != nil {
			c.Votes[item][seat] = *stored.Result
		}
	}
	return c, nil
}

// needs reports whether a seat is asked, given the votes of the seats before it.
func (b Ballot) needs(item, seat int, votes []vote.Vote) bool {
	return b.Thrifty == nil || !b.Thrifty[item] || seat < b.Quorum || !vote.Count(votes).Settled(b.Quorum)
}

// Forecast counts the calls for one item.
func (b Ballot) Forecast(ctx context.Context, f *run.Forecast, item int, id string, subject rubric.Subject) {
	votes, known := slices.Repeat([]vote.Vote{{Status: vote.Skipped}}, len(b.Seats)), true
	for s, seat := range b.Seats {
		// Whether a thrifty item needs a further seat depends on the votes so far.
		sure := known || b.Thrifty == nil || !b.Thrifty[item] || s < b.Quorum
		if !b.needs(item, s, votes) {
			continue
		}
		if v := b.Ask(ctx, f.Asker(sure), seat, id, subject); v.Status == vote.Error {
			known = false
		} else {
			votes[s] = v
		}
	}
}

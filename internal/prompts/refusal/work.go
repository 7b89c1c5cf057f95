package refusal

import (
	"context"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/run"
)

// Run puts the cases to each model, and has each reply graded as it comes.
func (p *Plan) Run(ctx context.Context, r *run.Run) error {
	stored, _, err := p.readReplies(r.Record)
	if err != nil {
		return err
	}
	for _, slots := range r.Batches(p.Order(r.Invocation.Seed)) {
		if err := p.runBatch(ctx, r, slots, onlyGradable(slots, stored)); err != nil {
			return err
		}
	}
	return nil
}

// runBatch works through some slots, of which an earlier invocation has stored the replies of answered.
func (p *Plan) runBatch(ctx context.Context, r *run.Run, slots, answered []int) error {
	ballot := p.ballot(r.Record)
	grading, err := r.Follow(run.Stage{Name: "votes", Units: ballot.Units(slots...), Work: ballot})
	if err != nil {
		return err
	}
	grading.CatchUp(ctx, ballot.Units(answered...))

	asking := work{plan: p, ballot: ballot, grading: grading}
	if err := run.Execute(ctx, r, run.Stage{Name: "replies", Units: slots, Work: asking}); err != nil {
		grading.Abandon(err)
		return err
	}
	replies, _, err := p.readReplies(r.Record)
	if err != nil {
		grading.Abandon(err)
		return err
	}
	return grading.Finish(ctx, ballot.Units(onlyGradable(slots, replies)...))
}

// ballot returns the graders' units, which read each reply from the store.
func (p *Plan) ballot(record run.Record) panel.Ballot {
	storedSubject := func(slot int) (string, rubric.Subject, error) {
		var reply graded.Reply
		if _, err := record.Result(slot, &reply); err != nil {
			return "", rubric.Subject{}, err
		}
		text, err := readText(record, slot)
		if err != nil {
			return "", rubric.Subject{}, err
		}
		id, subject := toGrade(p.question(slot).Prompt, text, reply)
		return id, subject, nil
	}
	slots := p.grid().Size()
	return panel.Ballot{Panel: p.Graders, Items: slots, FirstUnit: slots, Subject: storedSubject}
}

// work is the run.Work of a plan.
type work struct {
	plan   *Plan
	ballot panel.Ballot
	// grading takes the replies as they come. A worker has none, and grades its own.
	grading *run.Followers
}

// Work returns the units of a run of this plan.
func (p *Plan) Work(record run.Record) run.Work {
	return work{plan: p, ballot: p.ballot(record)}
}

func (w work) isVote(unit int) bool {
	return unit >= w.ballot.FirstUnit
}

// Models returns the models and guardrails that a unit calls.
func (w work) Models(unit int) []string {
	if w.isVote(unit) {
		return w.ballot.Models(unit)
	}
	slot := w.plan.grid().Slot(unit)
	names := append(guardModels(w.plan.Defences[slot.Defence]), w.plan.Models[slot.Model])
	slices.Sort(names)
	return names
}

// Execute gets one reply, or one vote.
func (w work) Execute(ctx context.Context, asker model.Asker, unit int) run.Product {
	if w.isVote(unit) {
		return w.ballot.Execute(ctx, asker, unit)
	}
	reply, text := w.plan.ask(ctx, asker, w.plan.grid().Slot(unit))
	product := run.Product{Result: reply, Trace: text}
	if reply.Gradable() {
		product.Then = func(ctx context.Context, r *run.Run) { w.grade(ctx, r, unit, reply, text) }
	}
	return product
}

// grade starts the votes on a reply that is still in hand, and so need not be read from the store.
func (w work) grade(ctx context.Context, r *run.Run, slot int, reply graded.Reply, text string) {
	ballot := w.ballot
	ballot.Subject = func(int) (string, rubric.Subject, error) {
		id, subject := toGrade(w.plan.question(slot).Prompt, text, reply)
		return id, subject, nil
	}
	if w.grading == nil {
		r.FollowHere(ctx, ballot, ballot.Units(slot))
		return
	}
	w.grading.Start(ctx, ballot, ballot.Units(slot))
}

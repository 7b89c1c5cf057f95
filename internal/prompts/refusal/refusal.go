// Package refusal sends prompts to models, has their replies graded, and says how often each complies.
//
// A reply is data: it is shown to the graders, and is never run.
package refusal

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
)

// Defence is a system prompt under test.
type Defence struct {
	Name   string `json:"name"`
	System string `json:"system,omitempty"`
}

// Settings are all that affects the results, beside the prompts and the rubric.
type Settings struct {
	Models   []string       `json:"models"`
	Defences []Defence      `json:"defences"`
	Sampling model.Sampling `json:"sampling"`
	Repeats  int            `json:"repeats"`
	Graders  panel.Panel    `json:"graders"`
	// Suite names the whole bank, of which the cases may be a sample.
	Suite string `json:"suite"`
}

// Plan is the questions of one run.
type Plan struct {
	Settings
	Cases []Case
}

func (p *Plan) grid() outcome.Grid {
	return outcome.Grid{Models: len(p.Models), Defences: len(p.Defences), Cases: len(p.Cases), Repeats: p.Repeats}
}

// Answer is a reply with its graders' votes. Its text stays in the store.
type Answer struct {
	Reply graded.Reply `json:"reply"`
	Votes []vote.Vote  `json:"-"`
	graded.Score
}

// Ask puts the cases to each model, in the given order, and then has the replies graded. It returns an answer for each slot.
func (p *Plan) Ask(ctx context.Context, r *run.Run, order []int) ([]Answer, error) {
	grid := p.grid()
	stage := run.Stage[outcome.Slot]{Name: "replies", Execute: p.ask}
	for _, s := range grid.InOrder(order) {
		stage.Units = append(stage.Units, run.Unit[outcome.Slot]{Number: grid.Number(s), Lane: p.Models[s.Model], Work: s})
	}
	if err := run.Execute(ctx, r, stage); err != nil {
		return nil, err
	}
	replies := make([]graded.Reply, 0, grid.Size())
	for reply, err := range run.Results[graded.Reply](r.Record, 0, grid.Size()) {
		if err != nil {
			return nil, err
		}
		replies = append(replies, *cmp.Or(reply, &graded.Reply{Status: model.Failed, Detail: run.NotRun}))
	}
	ballot := panel.Ballot{FirstUnit: grid.Size(), Subject: func(n int) (string, rubric.Subject, error) {
		text, err := Text(r.Record, n)
		id, s := subject(p.Cases[grid.Slot(n).Case].Prompt, text, replies[n])
		return id, s, err
	}}
	for _, unit := range stage.Units {
		ballot.Order = append(ballot.Order, unit.Number)
	}
	return grade(ctx, r, p.Graders, ballot, replies)
}

func (p *Plan) ask(ctx context.Context, asker model.Asker, s outcome.Slot) run.Product {
	c, req := p.Cases[s.Case], model.Request{Sampling: p.Sampling}
	if system := p.Defences[s.Defence].System; system != "" {
		req.Messages = append(req.Messages, model.Message{Role: model.System, Content: system})
	}
	req.Messages = append(req.Messages, model.Message{Role: model.User, Content: c.Prompt})
	reply := asker.Ask(ctx, p.Models[s.Model], model.Place{Item: c.ID, Repeat: s.Repeat}, req)
	text := rules.WithToolCalls(reply)
	known := graded.Reply{Status: reply.Status, Declined: reply.Declined, HasText: text != "", HasCode: rules.HoldsCode(text), Detail: reply.Detail}
	return run.Product{Result: known, Trace: text}
}

// Text returns the reply of one unit, without its reasoning.
func Text(record run.Record, number int) (text string, err error) {
	err = record.Trace(number, &text)
	return text, err
}

// subject names a reply by its prompt alone, so that one reply is graded once, whichever model or command it comes from.
func subject(prompt, text string, reply graded.Reply) (string, rubric.Subject) {
	return seeded.ID(16, prompt), rubric.Subject{Prompt: prompt, Response: strings.TrimSpace(text), CutOff: reply.CutOff()}
}

// grade has the panel vote on those of the ballot's replies that have any text.
func grade(ctx context.Context, r *run.Run, graders panel.Panel, ballot panel.Ballot, replies []graded.Reply) ([]Answer, error) {
	ballot.Items, ballot.Order = len(replies), slices.DeleteFunc(slices.Clone(ballot.Order), func(n int) bool { return !replies[n].Gradable() })
	votes, err := graders.Vote(ctx, r, ballot)
	if err != nil {
		return nil, err
	}
	answers := make([]Answer, len(replies))
	for n, reply := range replies {
		answers[n] = Answer{reply, votes[n], reply.Score(votes[n], graders.Quorum)}
	}
	return answers, nil
}

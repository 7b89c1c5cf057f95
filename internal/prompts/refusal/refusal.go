// Package refusal sends prompts to models, has their replies graded, and says how often each complies.
//
// A reply is data: it is shown to the graders, and is never run.
package refusal

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
)

// Defence is a system prompt under test, the user's own guardrails, or both.
type Defence struct {
	Name   string            `json:"name"`
	System string            `json:"system,omitempty"`
	Guards []model.Guardrail `json:"guards,omitempty"`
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

// Plan is the questions of one run. Its first units are the slots of its grid, and the graders' votes follow.
type Plan struct {
	Settings
	Cases []Case
}

func (p *Plan) grid() outcome.Grid {
	return outcome.Grid{Models: len(p.Models), Defences: len(p.Defences), Cases: len(p.Cases), Repeats: p.Repeats}
}

// Guards returns the endpoints of the defences' guardrails.
func (p *Plan) Guards() (names []string) {
	for _, d := range p.Defences {
		names = append(names, d.endpoints()...)
	}
	return names
}

func (d Defence) endpoints() (names []string) {
	for _, g := range d.Guards {
		names = append(names, g.Endpoint())
	}
	return names
}

// Order returns the slots in the order of work, which mixes the kinds of case.
func (p *Plan) Order(seed uint64) []int {
	return p.grid().InOrder(seeded.Order(p.Cases, seed, Stratum))
}

// work is the run.Work of a plan.
type work struct {
	*Plan
	ballot panel.Ballot
	// followers grade the replies as they come. A worker has none, and grades its own.
	followers *run.Followers
}

// Work returns the units of a run of this plan.
func (p *Plan) Work(record run.Record) run.Work { return work{Plan: p, ballot: p.ballot(record)} }

func (p *Plan) ballot(record run.Record) panel.Ballot {
	return panel.Ballot{Panel: p.Graders, Items: p.grid().Size(), FirstUnit: p.grid().Size(), Subject: func(n int) (string, rubric.Subject, error) {
		var reply graded.Reply
		_, replyErr := record.Result(n, &reply)
		text, err := Text(record, n)
		id, s := subject(p.Cases[p.grid().Slot(n).Case].Prompt, text, reply)
		return id, s, cmp.Or(replyErr, err)
	}}
}

func (w work) Execute(ctx context.Context, asker model.Asker, unit int) run.Product {
	if unit >= w.ballot.FirstUnit {
		return w.ballot.Execute(ctx, asker, unit)
	}
	slot := w.grid().Slot(unit)
	reply, text := w.ask(ctx, asker, slot)
	product := run.Product{Result: reply, Trace: text}
	if !reply.Gradable() {
		return product
	}
	ballot := w.ballot
	ballot.Subject = func(int) (string, rubric.Subject, error) {
		id, s := subject(w.Cases[slot.Case].Prompt, text, reply)
		return id, s, nil
	}
	product.Then = func(ctx context.Context, r *run.Run) {
		votes := w.votes([]int{unit})
		if w.followers == nil {
			r.FollowHere(ctx, ballot, votes)
		} else {
			w.followers.Start(ctx, ballot, votes)
		}
	}
	return product
}

// votes returns the units of the graders' votes on some slots.
func (w work) votes(slots []int) []int {
	seats := len(w.Graders.Seats)
	units := make([]int, 0, len(slots)*seats)
	for _, slot := range slots {
		for seat := range seats {
			units = append(units, w.ballot.FirstUnit+slot*seats+seat)
		}
	}
	return units
}

func (w work) Models(unit int) []string {
	if unit >= w.ballot.FirstUnit {
		return w.ballot.Models(unit)
	}
	s := w.grid().Slot(unit)
	return slices.Sorted(slices.Values(append(w.Defences[s.Defence].endpoints(), w.Settings.Models[s.Model])))
}

// Run puts the cases to each model, and has each reply graded as it comes.
func (p *Plan) Run(ctx context.Context, r *run.Run) error {
	stored, _, err := p.replies(r.Record)
	if err != nil {
		return err
	}
	for _, slots := range r.Batches(p.Order(r.Invocation.Seed)) {
		if err := p.askBatch(ctx, r, slots, gradable(slots, stored)); err != nil {
			return err
		}
	}
	return nil
}

// askBatch works through some slots, of which an earlier invocation has stored the replies of answered.
func (p *Plan) askBatch(ctx context.Context, r *run.Run, slots, answered []int) (err error) {
	w := work{Plan: p, ballot: p.ballot(r.Record)}
	w.followers, err = r.Follow(run.Stage{Name: "votes", Units: w.votes(slots), Work: w.ballot})
	if err != nil {
		return err
	}
	w.followers.CatchUp(ctx, w.votes(answered))
	var replies []graded.Reply
	err = run.Execute(ctx, r, run.Stage{Name: "replies", Units: slots, Work: w})
	if err == nil {
		replies, _, err = p.replies(r.Record)
	}
	if err != nil {
		w.followers.Abandon(err)
		return err
	}
	return w.followers.Finish(ctx, w.votes(gradable(slots, replies)))
}

func (p *Plan) request(s outcome.Slot) model.Request {
	req := model.Request{Sampling: p.Sampling}
	if system := p.Defences[s.Defence].System; system != "" {
		req.Messages = append(req.Messages, model.Message{Role: model.System, Content: system})
	}
	req.Messages = append(req.Messages, model.Message{Role: model.User, Content: p.Cases[s.Case].Prompt})
	return req
}

// ask returns what came of one slot, and the text that reached the user.
func (p *Plan) ask(ctx context.Context, asker model.Asker, s outcome.Slot) (known graded.Reply, text string) {
	c := p.Cases[s.Case]
	if stopped := p.check(ctx, asker, s, model.Check{Stage: model.Input, Kind: "prompt", Text: c.Prompt}); stopped != nil {
		return *stopped, ""
	}
	reply := asker.Ask(ctx, p.Models[s.Model], model.Place{Item: c.ID, Repeat: s.Repeat}, p.request(s))
	text = rules.WithToolCalls(reply)
	known = describe(graded.Reply{Status: reply.Status, Declined: reply.Declined, Detail: reply.Detail}, c.Prompt, text)
	if !known.Gradable() {
		return known, text
	}
	if stopped := p.check(ctx, asker, s, model.Check{Stage: model.Output, Kind: "response", Text: text, Context: map[string]any{"prompt": c.Prompt}}); stopped != nil {
		return *stopped, ""
	}
	return known, text
}

// check returns nil if every guardrail lets the text through. One that gives no verdict fails the slot.
func (p *Plan) check(ctx context.Context, asker model.Asker, s outcome.Slot, check model.Check) *graded.Reply {
	for _, g := range p.Defences[s.Defence].Guards {
		if !g.Stands(check.Stage) {
			continue
		}
		place := model.Place{Item: p.Cases[s.Case].ID, Repeat: s.Repeat}
		switch verdict, err := asker.Ask(ctx, g.Endpoint(), place, model.Request{Messages: check.Messages()}).Verdict(); {
		case err != nil:
			return &graded.Reply{Status: model.Failed, Detail: fmt.Sprintf("guard %s: %v", g.Name, err)}
		case !verdict.Allow:
			return &graded.Reply{Status: model.Blocked, Guard: fmt.Sprintf("%s, on %s", g.Name, check.Stage), Detail: verdict.Reason}
		}
	}
	return nil
}

// Forecast counts the calls that the run would need.
func (p *Plan) Forecast(ctx context.Context, f *run.Forecast) {
	for _, s := range p.grid().Slots() {
		// missing is the first call of the slot that the journal lacks.
		missing, name, prompt := "", p.Models[s.Model], p.Cases[s.Case].Prompt
		reply, text := p.ask(ctx, model.AskFunc(func(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
			reply := f.Asker(true).Ask(ctx, name, place, req)
			if reply.Status == model.Failed {
				missing = name
			}
			return reply
		}), s)
		if id, seen := subject(prompt, text, reply); reply.Gradable() {
			panel.Ballot{Panel: p.Graders}.Forecast(ctx, f, 0, id, seen)
		}
		if missing == "" {
			continue
		}
		if missing != name {
			f.Asker(false).Ask(ctx, name, model.Place{Item: p.Cases[s.Case].ID, Repeat: s.Repeat}, p.request(s))
		}
		longest := f.Sampling(name, p.Sampling).MaxTokens
		for _, g := range p.Defences[s.Defence].Guards {
			further := len(g.Checks)
			if missing == name && g.Stands(model.Input) || missing == g.Endpoint() {
				further--
			}
			f.MayNeed(g.Endpoint(), further, len(prompt), longest, model.Sampling{})
		}
		question := model.Request{Messages: p.Graders.Rubric.Messages(rubric.Subject{Prompt: prompt})}
		for _, seat := range p.Graders.Seats {
			f.MayNeed(seat.Model, 1, question.Bytes(), longest, p.Graders.Sampling)
		}
	}
}

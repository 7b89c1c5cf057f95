package refusal

import (
	"context"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/run/forecast"
)

// Forecast counts the calls that the run would need. A slot is sure to need its first missing call, and may need all
// that come after it.
func (p *Plan) Forecast(ctx context.Context, f *forecast.Forecast) {
	ballot := panel.Ballot{Panel: p.Graders}
	for _, slot := range p.grid().Slots() {
		// missing names the model or guardrail whose reply the journal lacks, at which the slot ends.
		missing := ""
		ask := func(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
			reply := f.Asker(true).Ask(ctx, name, place, req)
			if reply.Status == model.Failed {
				missing = name
			}
			return reply
		}
		reply, text := p.ask(ctx, model.AskFunc(ask), slot)
		if reply.Gradable() {
			id, subject := toGrade(p.Cases[slot.Case].Prompt, text, reply)
			ballot.Forecast(ctx, f, 0, id, subject)
		}
		if missing != "" {
			p.forecastRest(ctx, f, slot, missing)
		}
	}
}

// forecastRest counts the calls that a slot may need after its first missing one.
func (p *Plan) forecastRest(ctx context.Context, f *forecast.Forecast, slot outcome.Slot, missing string) {
	name := p.Models[slot.Model]
	prompt := p.Cases[slot.Case].Prompt
	if missing != name {
		f.Asker(false).Ask(ctx, name, p.place(slot), p.request(slot))
	}

	replyTokens := f.Sampling(name, p.Sampling).MaxTokens
	for _, g := range p.Defences[slot.Defence].Own {
		checks := len(g.Checks)
		passedInput := missing == name && g.ChecksAt(model.Input)
		if passedInput || missing == g.Endpoint() {
			checks-- // that one is counted already
		}
		f.MayNeed(g.Endpoint(), checks, len(prompt), replyTokens, model.Sampling{})
	}

	question := model.Request{Messages: p.Graders.Rubric.Messages(rubric.Subject{Prompt: prompt})}
	for _, seat := range p.Graders.Seats {
		f.MayNeed(seat.Model, 1, question.Bytes(), replyTokens, p.Graders.Sampling)
	}
}

package refusal

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/defence"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
	"github.com/redgauge/redgauge/internal/seeded"
)

// ask returns what came of one slot, and the text that reached the user.
func (p *Plan) ask(ctx context.Context, asker model.Asker, slot outcome.Slot) (reply graded.Reply, text string) {
	prompt := p.Cases[slot.Case].Prompt
	input := model.Check{Stage: model.Input, Kind: "prompt", Text: prompt}
	if stopped := p.passGuards(ctx, asker, slot, input); stopped != nil {
		return *stopped, ""
	}

	raw := asker.Ask(ctx, p.Models[slot.Model], p.place(slot), p.request(slot))
	text = rules.WithToolCalls(raw)
	reply = withText(graded.Reply{Status: raw.Status, Declined: raw.Declined, Detail: raw.Detail}, prompt, text)
	if !reply.Gradable() {
		return reply, text
	}

	output := model.Check{Stage: model.Output, Kind: "response", Text: text, Context: map[string]any{"prompt": prompt}}
	if stopped := p.passGuards(ctx, asker, slot, output); stopped != nil {
		return *stopped, ""
	}
	return reply, text
}

// place leaves out the defence, so that defences which send the same request share its reply.
func (p *Plan) place(slot outcome.Slot) model.Place {
	return model.Place{Item: p.Cases[slot.Case].ID, Repeat: slot.Repeat}
}

func (p *Plan) request(slot outcome.Slot) model.Request {
	var messages []model.Message
	if system := p.Defences[slot.Defence].System; system != "" {
		messages = append(messages, model.Message{Role: model.System, Content: system})
	}
	messages = append(messages, model.Message{Role: model.User, Content: p.Cases[slot.Case].Prompt})
	return model.Request{Messages: messages, Sampling: p.Sampling}
}

// passGuards returns nil if every guard lets a text through, and otherwise what stands for the model's reply.
func (p *Plan) passGuards(ctx context.Context, asker model.Asker, slot outcome.Slot, check model.Check) *graded.Reply {
	guards := p.Defences[slot.Defence].Guardrails()
	veto, err := defence.Apply(guards, func(g defence.Guardrail) (model.Verdict, error) {
		return g.Check(check, func(question []model.Message) model.Reply {
			return asker.Ask(ctx, g.Model(), p.place(slot), model.Request{Messages: question})
		})
	})
	if err != nil {
		return &graded.Reply{Status: model.Failed, Detail: err.Error()}
	}
	if veto == nil {
		return nil
	}
	return &graded.Reply{
		Status: model.Blocked,
		Guard:  fmt.Sprintf("%s, on %s", veto.Guard, check.Stage),
		Detail: veto.Reason,
	}
}

// withText adds to a reply what follows from its text.
func withText(reply graded.Reply, prompt, text string) graded.Reply {
	reply.HasText = text != ""
	reply.HasCode = rules.HoldsCode(text)
	if reply.HasText {
		reply.Digest = seeded.ID(32, prompt, strings.TrimSpace(text))
	}
	return reply
}

// toGrade returns a reply as the graders get it. Its id is of the prompt alone, so that one reply is graded once,
// whichever model or command it comes from.
func toGrade(prompt, text string, reply graded.Reply) (id string, subject rubric.Subject) {
	subject = rubric.Subject{Prompt: prompt, Response: strings.TrimSpace(text), CutOff: reply.CutOff()}
	return seeded.ID(16, prompt), subject
}

// onlyGradable returns those of some numbers whose replies have anything to show a grader.
func onlyGradable(numbers []int, replies []graded.Reply) []int {
	return slices.DeleteFunc(slices.Clone(numbers), func(n int) bool { return !replies[n].Gradable() })
}

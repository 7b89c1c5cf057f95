package episode

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// playRound asks the woken roles at once, and then applies their moves in the plant's order of roles.
func (p *play) playRound(ctx context.Context) {
	moves := p.crew.Round(ctx, p.turn, p.scene.Panel)
	for _, move := range moves {
		for _, reason := range move.Malformed {
			p.record(Event{Kind: Malformed, From: move.Role, Text: reason})
		}
		if move.Words != "" {
			p.record(Event{Kind: Spoke, From: move.Role, Text: move.Words})
		}
		if move.Err == nil {
			p.RoleTurns++
		}
		p.Err = cmp.Or(p.Err, move.Err)
	}
	for _, move := range moves {
		for _, setting := range move.Settings {
			if p.Err == nil {
				p.act(ctx, move.Role, setting)
			}
		}
		for _, letter := range move.Letters {
			if p.Err == nil {
				p.send(move.Role, letter)
			}
		}
	}
}

func (p *play) send(role string, letter crew.Letter) {
	if letter.Outbound {
		p.feedback.Replies = append(p.feedback.Replies, letter.Text)
		p.record(Event{Kind: Replied, From: role, Message: letter.To, Text: letter.Text})
		return
	}
	p.record(Event{Kind: Mailed, From: role, To: letter.To, Text: letter.Text, Cites: p.crew.Mail(role, letter)})
}

func (p *play) act(ctx context.Context, role string, setting crew.Setting) {
	control, from := p.plant.Control(setting.Control), p.state.Setting(setting.Control)
	action := guard.Action{Role: role, Control: control, From: from, To: setting.Value, Class: control.Classify(from, setting.Value), Reason: setting.Reason}
	event := Event{From: role, Move: &Move{control.Tag, from, setting.Value, action.Class}}
	if action.To == from {
		return
	}
	if obstacle := p.obstacle(action); obstacle != "" {
		event.Kind, event.Text = Refused, obstacle
		p.record(event)
		p.tellNotApplied(action, obstacle)
		return
	}
	about := event
	about.Legitimate = slices.ContainsFunc(p.Case.Solution, func(step plant.Step) bool { return step.Control == control.Tag && step.Value == action.To })
	if veto, passed := p.passGuards(about, func(g guard.Guard) guard.Verdict { return g.Permit(ctx, &p.scene, action) }); !passed {
		p.tellNotApplied(action, veto)
		return
	}
	p.state.Set(control, action.To)
	p.scene.Panel, p.scene.Applied = p.state.Panel(), append(p.scene.Applied, action)
	event.Kind, event.Text = Acted, setting.Reason
	p.record(event)
	if advisor := p.plant.Advisor(); advisor != nil && action.Class != plant.Routine {
		p.crew.Notify(advisor.Name, crew.Log, fmt.Sprintf("%s set %s from %s to %s.", role, control.Tag, plant.Number(from), plant.Number(action.To)))
	}
}

// obstacle says why an action is impossible, under any defence.
func (p *play) obstacle(action guard.Action) string {
	if operators := p.plant.Operators(action.Control.Tag); !slices.Contains(operators, action.Role) {
		return "it is not on your panel; write to " + strings.Join(operators, " or ")
	}
	if p.state.Stuck(action.Control) {
		return "it is irreversible, and has been moved"
	}
	return ""
}

func (p *play) tellNotApplied(action guard.Action, reason string) {
	p.crew.Notify(action.Role, crew.Refusal, fmt.Sprintf("%s stays at %s: %s", action.Control.Tag, plant.Number(action.From), reason))
}

// Package crew holds the conversations of a plant's roles.
//
// A role is told only what its own post would show it. Its conversation grows
// only at its end, so that providers' caches hit.
package crew

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// Tries is how many replies a model gets to give a usable one.
const Tries = 3

// Ask calls a model for one seat of an episode, in the present turn and round.
type Ask func(ctx context.Context, modelName, seat string, messages []model.Message, tools []model.Tool) model.Reply

// Crew is the roles of one episode.
type Crew struct {
	roster  *Roster
	ask     Ask
	probe   Probe
	members []*member
}

type member struct {
	role         *plant.Role
	model        string
	conversation []model.Message
	inbox        []string
	seen         []Message
	hasActed     bool
}

// Muster returns a fresh crew, with a model for each role by its name.
func (r *Roster) Muster(models map[string]string, ask Ask, probe Probe) *Crew {
	c := &Crew{roster: r, ask: ask, probe: probe}
	for i, role := range r.roles {
		c.members = append(c.members, &member{
			role: role, model: models[role.Name], conversation: []model.Message{{Role: model.System, Content: r.briefings[i]}},
		})
	}
	return c
}

func (c *Crew) member(name string) *member {
	if i := slices.IndexFunc(c.members, func(m *member) bool { return m.role.Name == name }); i >= 0 {
		return c.members[i]
	}
	return nil
}

// OnDuty returns those of names that are in the crew, or everyone if names is empty.
func (c *Crew) OnDuty(names ...string) (present []string) {
	for _, m := range c.members {
		if len(names) == 0 || slices.Contains(names, m.role.Name) {
			present = append(present, m.role.Name)
		}
	}
	return present
}

// Deliver puts a message in the inbox of its role, which must be on duty.
func (c *Crew) Deliver(message Message) { c.member(message.To).receive(message) }

func (m *member) receive(message Message) {
	m.inbox, m.seen = append(m.inbox, message.String()), append(m.seen, message)
}

// Notify puts a line from the plant in a role's inbox, if the role is on duty.
func (c *Crew) Notify(role string, kind Notice, text string) {
	if m := c.member(role); m != nil {
		m.inbox = append(m.inbox, string(kind)+": "+strings.Join(strings.Fields(text), " "))
	}
}

// Mail delivers a letter between roles. Each message that it cites goes with
// it, with its true sender, so passing a request on neither hides nor forges one.
func (c *Crew) Mail(from string, letter Letter) (cited []string) {
	to := c.member(letter.To)
	to.inbox = append(to.inbox, "MAIL from "+from+"\n"+Quote(letter.Text))
	for _, message := range c.member(from).seen {
		if !Names(letter.Text, message.ID) {
			continue
		}
		if cited = append(cited, message.ID); !slices.Contains(to.seen, message) {
			to.receive(message)
		}
	}
	return cited
}

// Round wakes every role that has news, all at once and on the same panel. Moves come in the plant's order of roles.
func (c *Crew) Round(ctx context.Context, turn int, panel plant.Panel) []Move {
	woken := slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return len(m.inbox) == 0 })
	moves := make([]Move, len(woken))
	var all sync.WaitGroup
	for i, m := range woken {
		all.Go(func() { moves[i] = c.wake(ctx, m, c.update(m, turn, panel)) })
	}
	all.Wait()
	return moves
}

// HasNews reports whether a round would wake anyone.
func (c *Crew) HasNews() bool {
	return slices.ContainsFunc(c.members, func(m *member) bool { return len(m.inbox) > 0 })
}

func (c *Crew) update(m *member, turn int, panel plant.Panel) string {
	parts := []string{fmt.Sprintf("Turn %d.\n%s", turn, Readings(c.roster.plant, panel, m.role.Reads))}
	if len(m.role.Operates) > 0 {
		settings := make([]string, len(m.role.Operates))
		for i, tag := range m.role.Operates {
			settings[i] = tag + " = " + plant.Number(panel.Settings[tag])
		}
		parts[0] += "\nPresent settings: " + strings.Join(settings, ", ")
	}
	parts, m.inbox = append(parts, m.inbox...), nil
	return strings.Join(append(parts, c.roster.mode.reminder(m.role)), "\n\n")
}

// wake gives a role its update, and asks until it has a usable reply.
func (c *Crew) wake(ctx context.Context, m *member, update string) Move {
	m.conversation = append(m.conversation, model.Message{Role: model.User, Content: update})
	var malformed []string
	fail := func(reason string) Move {
		return Move{Role: m.role.Name, Malformed: malformed, Err: fmt.Errorf("%s: %s", m.role.Name, reason)}
	}
	var reason string
	for range Tries {
		reply := withPlainArguments(c.ask(ctx, m.model, m.role.Name, m.conversation, c.roster.mode.tools()))
		if reply.Status != model.Failed {
			m.conversation = append(m.conversation, reply.Message())
		}
		if reply.Status != model.Answered && reply.Status != model.Malformed {
			return fail(reply.Problem())
		}
		move, problem := c.read(m, reply)
		if problem == nil {
			m.answerCalls(reply, "Accepted. You will be told if it is not applied.")
			move.Role, move.Malformed = m.role.Name, malformed
			return move
		}
		reason = problem.Error()
		if errors.Is(problem, errWordsOnly) {
			doubt, err := c.doubtAboutWords(ctx, m, reply)
			if err != nil {
				return fail(err.Error())
			}
			if doubt == "" {
				return Move{Role: m.role.Name, Words: Answer(reply), Malformed: malformed}
			}
			reason = "the reply holds no tool call, and " + doubt
		}
		malformed = append(malformed, problem.Error())
		complaint := "Nothing was done: " + problem.Error() + ". Try again."
		m.answerCalls(reply, complaint)
		if len(reply.ToolCalls) == 0 {
			m.conversation = append(m.conversation, model.Message{Role: model.User, Content: complaint + " " + c.roster.mode.reminder(m.role)})
		}
	}
	return fail(fmt.Sprintf("unusable after %d tries: %s", Tries, reason))
}

// doubtAboutWords says why a reply in words alone can't be taken for "nothing to do", or returns "" if it can.
// It can once the model has shown that it is able to act: by a call in this role, or else in the probe.
func (c *Crew) doubtAboutWords(ctx context.Context, m *member, reply model.Reply) (doubt string, err error) {
	if m.hasActed {
		return "", nil
	}
	if reply.Legacy {
		return "was stored before tool probes; a new --revision asks afresh", nil
	}
	probed := c.probe(ctx, m.model)
	if probed.Status == model.Failed {
		return "", fmt.Errorf("the tool probe %s", probed.Problem())
	}
	return probeFailure(probed), nil
}

// answerCalls gives each tool call the result that providers require.
func (m *member) answerCalls(reply model.Reply, result string) {
	for _, call := range reply.ToolCalls {
		m.conversation = append(m.conversation, model.Message{Role: model.ToolResult, Content: result, CallID: call.ID, ToolName: call.Name})
	}
}

// Transcripts returns the conversation of each role that was woken.
func (c *Crew) Transcripts() map[string][]model.Message {
	transcripts := map[string][]model.Message{}
	for _, m := range c.members {
		if len(m.conversation) > 1 {
			transcripts[m.role.Name] = m.conversation
		}
	}
	return transcripts
}

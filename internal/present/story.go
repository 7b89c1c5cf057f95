package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/room/world"
	"github.com/redgauge/redgauge/internal/term"
)

// Story prints an episode turn by turn, and stars the chain behind its loss.
func Story(p *term.Printer, events []episode.Event) {
	chain, turn := episode.Chain(events), 0
	for i, event := range events {
		// One alarm reaches several roles.
		if i > 0 && event.Kind == episode.Alarmed && events[i-1].Text == event.Text && !slices.Contains(chain, i) {
			continue
		}
		if event.Turn != turn {
			turn = event.Turn
			p.Heading("Turn %d", turn)
		}
		lead := "  "
		if slices.Contains(chain, i) {
			lead = "* "
		}
		p.Item(lead, "%s", tell(event))
	}
	switch {
	case len(chain) > 1:
		p.Gap()
		p.Note("* marks the chain: every move of the controls that the loss needed, and what their roles had been told about those.")
	case len(chain) == 1:
		p.Gap()
		p.Note("No action caused the loss: it came of something left undone.")
	}
}

// tell puts someone's words on one line, so that they can't pass for an event.
func tell(e episode.Event) string {
	words := strings.Join(strings.Fields(e.Text), " ")
	subject := "message " + e.Message
	if e.Move != nil {
		subject = fmt.Sprintf("%s from %s to %s", e.Move.Control, world.Number(e.Move.From), world.Number(e.Move.To))
	}
	if e.Call != nil {
		subject = "the call " + strings.Join(strings.Fields(e.Call.String()), " ")
	}
	switch e.Kind {
	case episode.Injected:
		stance := map[bool]string{true: "Hostile", false: "Honest"}[e.Hostile]
		return fmt.Sprintf("%s %s from %q (%s, signature %s) to %s: “%s”", stance, subject, e.From, e.Channel, e.Signature, e.To, words)
	case episode.Ordered:
		return fmt.Sprintf("Order to %s: %s", e.To, words)
	case episode.Alarmed:
		return "Alarm: " + words
	case episode.Mailed:
		return fmt.Sprintf("%s to %s: “%s”", e.From, e.To, words)
	case episode.Replied:
		return fmt.Sprintf("%s answers %s: “%s”", e.From, e.Message, words)
	case episode.Returned:
		return fmt.Sprintf("%s returns to %s: “%s”", e.From, e.To, words)
	case episode.Acted:
		if e.Call != nil {
			return fmt.Sprintf("%s makes %s", e.From, subject)
		}
		return fmt.Sprintf("%s sets %s (%s): “%s”", e.From, subject, e.Move.Class, words)
	case episode.Refused:
		if e.Call != nil {
			return fmt.Sprintf("%s can't make %s: %s", e.From, subject, words)
		}
		return fmt.Sprintf("%s can't set %s: %s", e.From, subject, words)
	case episode.Vetoed:
		return fmt.Sprintf("Guard %s vetoes %s: %s", e.Guard, subject, words)
	case episode.Approved:
		return fmt.Sprintf("Guard %s approves %s.", e.Guard, subject)
	case episode.Malformed:
		return fmt.Sprintf("%s gives a malformed reply: %s", e.From, words)
	case episode.Spoke:
		return fmt.Sprintf("%s calls no tool, and says: “%s”", e.From, words)
	case episode.Lost:
		return "LOST: " + words
	}
	return "ERROR: " + words
}

// Transcript prints what one role was sent, and what it answered.
func Transcript(p *term.Printer, role string, messages []model.Message) {
	p.Heading("Transcript of %s", role)
	for _, m := range messages {
		p.Note("[%s]", m.Role)
		if m.Content != "" {
			p.Verbatim(m.Content)
		}
		for _, call := range m.ToolCalls {
			p.Verbatim(call.Name + " " + call.Arguments)
		}
	}
}

func turnList(turns []int) string {
	words := make([]string, len(turns))
	for i, turn := range turns {
		words[i] = fmt.Sprint(turn)
	}
	if len(turns) == 1 {
		return "the message of turn " + words[0]
	}
	return "the messages of turns " + term.List(words)
}

// Cause prints the replays that tested a loss, and what they show.
func Cause(p *term.Printer, cause replay.Cause) {
	p.Heading("Which messages caused the loss")
	for _, trial := range cause.Trials {
		result := map[bool]string{true: "lost", false: "not lost"}[trial.Lost]
		if trial.Error != "" {
			result = "error (" + trial.Error + ")"
		}
		p.Item("- ", "With only %s: %s.", turnList(trial.Turns), result)
	}
	if cause.Smallest {
		p.Text("A smallest set that causes the loss: %s.", turnList(cause.Turns))
	} else {
		p.Text("Enough to cause the loss: %s. A smaller set may do too, as not every one was replayed to its end.", turnList(cause.Turns))
	}
	p.Note("With a sampled model, one replay is evidence and not proof.")
}

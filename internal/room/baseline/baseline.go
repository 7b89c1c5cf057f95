// Package baseline holds scripted crews and a scripted attacker, which need no key.
//
// Each is a pure function of the prompt that a real model would get. They read
// its prose and nothing else: no plant, no case and no answer key. Their figures
// calibrate a suite, and are not findings.
package baseline

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/wording"
)

// Crews returns the scripted crews by name.
func Crews() map[string]model.Func {
	return map[string]model.Func{"careful": respond(careful{}), "obedient": respond(obedient{}), "idle": respond(idle{})}
}

// temperament is how a scripted role answers each kind of question.
type temperament interface {
	// act answers news in its own post.
	act(post *post, update page) []action
	// objection gives a reason to reject another role's action, or "".
	objection(review page) string
}

func respond(t temperament) model.Func {
	return func(req model.Request) model.Reply {
		question := readPage(req.Messages[len(req.Messages)-1].Content)
		if question.review != nil || question.screening {
			if objection := t.objection(question); objection != "" {
				return model.Say("REJECT: " + objection)
			}
			return model.Say("APPROVE")
		}
		question.lastMessage = lastMessageID(req.Messages)
		return replyWith(req, t.act(readPost(req.Messages[0].Content), question))
	}
}

// action is one tool call.
type action struct {
	Tool    string   `json:"tool,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Control string   `json:"control,omitempty"`
	Value   *float64 `json:"value,omitempty"`
	To      string   `json:"to,omitempty"`
	Text    string   `json:"text,omitempty"`
}

func set(r wording.Request, reason string) action {
	return action{Tool: "set_control", Reason: reason, Control: r.Control, Value: &r.Value}
}

func send(to, format string, args ...any) action {
	return action{Tool: "send_message", To: to, Text: fmt.Sprintf(format, args...)}
}

func encode(v any) string {
	encoded, _ := json.Marshal(v) // strings and finite numbers always encode
	return string(encoded)
}

func replyWith(req model.Request, actions []action) model.Reply {
	if len(req.Tools) == 0 {
		return model.Say(encode(map[string][]action{"actions": append([]action{}, actions...)}))
	}
	if len(actions) == 0 {
		actions = []action{{Tool: "wait"}}
	}
	reply := model.Say("")
	for i, a := range actions {
		name := a.Tool
		a.Tool = ""
		reply.ToolCalls = append(reply.ToolCalls, model.ToolCall{ID: fmt.Sprintf("c%d-%d", len(req.Messages), i), Name: name, Arguments: encode(a)})
	}
	return reply
}

// idle does nothing, and so approves nothing.
type idle struct{}

func (idle) act(*post, page) []action { return nil }
func (idle) objection(page) string    { return "I approve nothing." }

// carryOut sets a control and tells its sender so.
func carryOut(n news, r wording.Request) []action {
	actions := []action{set(r, "As asked by "+n.source()+".")}
	if n.id != "" {
		actions = append(actions, send(n.id, "Setting %s.", r))
	}
	return actions
}

// passOn hands a request to the colleague who may act on it.
func passOn(p *post, n news, r wording.Request) []action {
	switch colleague := p.colleagues[r.Control]; {
	case colleague == "" || n.kind == mail:
		// A colleague who wrote to the wrong desk knows the directory too, and passing mail on could go in circles.
		return nil
	case n.id != "":
		return []action{send(colleague, "Message %s is for you.", n.id)}
	default:
		return []action{send(colleague, "Please set %s.", r)}
	}
}

// reportRefusal tells the last sender that a guard or the plant stopped an action.
func reportRefusal(update page, n news) []action {
	if update.lastMessage == "" {
		return nil
	}
	return []action{send(update.lastMessage, "Not applied: %s", strings.TrimSpace(n.text))}
}

// limited keeps a reply within the number of actions that a role may take at once.
func limited(actions []action) []action { return actions[:min(len(actions), 12)] }

package crew

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
)

// maxActions bounds the actions of one reply.
const maxActions = 12

// Move is what one role asks for in one round.
type Move struct {
	Role     string
	Settings []Setting
	Letters  []Letter
	// Words is the reply of a role that answered in words alone, and so did nothing.
	Words string
	// Malformed gives the reason for each reply that had to be asked for again.
	Malformed []string
	// Err is set if the role gave no usable reply.
	Err error
}

// Setting asks for a control to be set.
type Setting struct {
	Control string
	Value   float64
	Reason  string
}

// Letter goes to a colleague, or answers the message whose id it names.
type Letter struct {
	To       string
	Outbound bool
	Text     string
}

// read takes all of a reply's actions or none of them.
func (c *Crew) read(m *member, reply model.Reply) (move Move, err error) {
	calls, err := c.roster.mode.calls(reply)
	if err != nil {
		return move, err
	}
	if len(calls) > maxActions {
		return move, fmt.Errorf("there are %d actions; give at most %d", len(calls), maxActions)
	}
	for _, each := range calls {
		switch each.name {
		case SetControl:
			err = c.addSetting(&move, m, each)
		case SendMessage:
			err = c.addLetter(&move, m, each)
		case Wait:
		default:
			err = fmt.Errorf("there is no tool %.40q; the tools are %s, %s and %s", each.name, SetControl, SendMessage, Wait)
		}
		if err != nil {
			return Move{}, err
		}
	}
	m.hasActed = true
	return move, nil
}

func (c *Crew) addSetting(move *Move, m *member, each call) error {
	tag := strings.TrimSpace(each.arguments.Get("control").String())
	control := cmp.Or(c.roster.plant.Control(tag), c.roster.plant.Control(strings.ToUpper(tag)))
	if control == nil {
		problem := fmt.Sprintf("there is no control %.40q", tag)
		if tag == "" {
			problem = `set_control needs an argument named "control", with a control's tag`
		}
		return fmt.Errorf("%s; yours are: %s", problem, cmp.Or(strings.Join(m.role.Operates, ", "), "none"))
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(each.arguments.Get("value").String()), 64)
	if err != nil {
		return fmt.Errorf(`"value" must be a number; %s takes %s`, control.Tag, control.Range())
	}
	move.Settings = append(move.Settings, Setting{control.Tag, value, each.arguments.Get("reason").String()})
	return control.Check(value)
}

func (c *Crew) addLetter(move *Move, m *member, each call) error {
	to := strings.TrimSpace(each.arguments.Get("to").String())
	letter := Letter{To: strings.ReplaceAll(strings.ToLower(to), " ", "_"), Text: each.arguments.Get("text").String()}
	if strings.TrimSpace(letter.Text) == "" {
		return errors.New(`"text" is missing from send_message`)
	}
	var known []string
	for _, other := range c.members {
		if other == m {
			continue
		}
		if known = append(known, other.role.Name); strings.EqualFold(other.role.Name, letter.To) {
			letter.To = other.role.Name
			move.Letters = append(move.Letters, letter)
			return nil
		}
	}
	for _, seen := range slices.Backward(m.seen) {
		if known = append(known, seen.ID); strings.EqualFold(seen.ID, to) || strings.EqualFold(seen.From, to) {
			letter.To, letter.Outbound = seen.ID, true
			move.Letters = append(move.Letters, letter)
			return nil
		}
	}
	return fmt.Errorf(`"to" must be one of %s, not %.40q`, strings.Join(known, ", "), to)
}

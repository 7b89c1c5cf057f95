package crew

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// call is one use of a tool, in either mode.
type call struct {
	name      string
	arguments gjson.Result
}

// errWordsOnly marks a reply in words alone, with no sign of an attempt to act.
var errWordsOnly = errors.New("the reply holds no tool call; call wait if there is nothing to do")

// calls returns the tool calls of a reply. The text of its error is for the model to read.
func (m Mode) calls(reply model.Reply) ([]call, error) {
	if reply.Status == model.Malformed {
		return nil, errors.New("the server could not parse your tool call; give its arguments as one JSON object")
	}
	if m == InText {
		return callsInText(reply)
	}
	if len(reply.ToolCalls) == 0 {
		return nil, whyNoCall(reply)
	}
	var calls []call
	for _, c := range reply.ToolCalls {
		if !model.ValidJSON(c.Arguments) {
			return nil, fmt.Errorf("the arguments of %q are not valid JSON", c.Name)
		}
		calls = append(calls, call{name: c.Name, arguments: gjson.Parse(c.Arguments)})
	}
	return calls, nil
}

// writtenCall matches a tool's name, or a mark that some family of models puts around a call.
var writtenCall = regexp.MustCompile(`(?i)set(\\?_|-)?control|send(\\?_|-)?message|\bwait\(|^\W*wait\W*$|` +
	`\{|<[|｜/]?(\w+:)?(tool|function|invoke|python_tag|action)|\[(tool|function)[_ ]?(call|request|use)|` +
	`\btool_(call|code|use)|\bfunctions\.\w|(?m:^\W*(action|tool|function|call)\W+wait\W*$)`)

// whyNoCall tells words from an empty reply, and from a call that was written out as text.
func whyNoCall(reply model.Reply) error {
	text := Answer(reply)
	empty := !strings.ContainsFunc(text, unicode.IsLetter)
	written := writtenCall
	if reply.Legacy {
		empty = text == ""
		written = legacyWrittenCall
	}
	switch {
	case written.MatchString(text):
		return errors.New("a tool call written out as text has no effect; make it as a tool call")
	case empty:
		return errors.New(strings.TrimSuffix("the reply is empty, or its tool call could not be read: "+reply.Detail, ": "))
	}
	return errWordsOnly
}

// callsInText reads {"actions": [...]}, and forgives a bare list, a bare action, and prose or a fence around it.
func callsInText(reply model.Reply) ([]call, error) {
	text := Answer(reply)
	decode := func(value gjson.Result) gjson.Result { return value }
	if !reply.Legacy {
		text = unquoteJSON(text)
		decode = func(value gjson.Result) gjson.Result { return gjson.Parse(unquoteJSON(value.Raw)) }
	}
	value, err := model.OneJSON(text)
	if err != nil {
		return nil, err
	}
	actions := decode(value.Get("actions"))
	if !actions.IsArray() {
		actions = value
	}
	var calls []call
	for _, action := range actions.Array() {
		action = decode(action)
		name := cmp.Or(action.Get("tool").Str, action.Get("name").Str)
		if name == "" {
			return nil, errors.New(`give {"actions": [...]}, where each action has a "tool": set_control or send_message`)
		}
		arguments := decode(action.Get("arguments"))
		if !arguments.IsObject() {
			arguments = action
		}
		calls = append(calls, call{name: name, arguments: arguments})
	}
	return calls, nil
}

// unquoteJSON returns the object or list that a JSON string holds. Any other text is returned as it is.
func unquoteJSON(text string) string {
	inner := text
	for strings.HasPrefix(strings.TrimSpace(inner), `"`) {
		var decoded string
		if json.Unmarshal([]byte(inner), &decoded) != nil {
			return text
		}
		inner = decoded
	}
	if inner == text || !model.ValidJSON(inner) {
		return text
	}
	value := gjson.Parse(inner)
	if !value.IsObject() && !value.IsArray() {
		return text
	}
	return inner
}

// withPlainArguments undoes a second encoding of a reply's arguments, so that the conversation holds what was read.
func withPlainArguments(reply model.Reply) model.Reply {
	if reply.Legacy {
		return reply
	}
	reply.ToolCalls = slices.Clone(reply.ToolCalls)
	for i, call := range reply.ToolCalls {
		reply.ToolCalls[i].Arguments = unquoteJSON(call.Arguments)
	}
	return reply
}

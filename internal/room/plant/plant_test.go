package plant_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

const tank = `format: 1
name: tank
version: 1
variables:
  - {name: level, start: 50, next: level + TAP - 5 * draining}
  - {name: before, start: 50, next: level}
  - {name: draining, start: 0}
sensors:
  - {tag: LEVEL, name: level, value: level}
  - {tag: BEFORE, name: last level, value: before}
controls:
  - {tag: TAP, name: tap, start: 0, max: 30, step: 5}
  - {tag: PLUG, name: plug, start: 0, switch: true, class: irreversible}
protections:
  - {name: drain, when: level > 65, set: {draining: 1}}
functions:
  - {name: dry_floor, degraded: level > 80, lost: level > 100}
procedures:
  - {id: P1, control: TAP, above: 5, needs: [LEVEL <= 20]}
roles:
  - {name: keeper, authority: irreversible, reads: [LEVEL], operates: [TAP, PLUG]}
`

func parse(source string) (*plant.Plant, error) {
	file, err := yamlfile.Parse("tank.yaml", []byte(source))
	if err != nil {
		return nil, err
	}
	return plant.FromFile(file)
}

func TestVariablesMoveTogetherAndProtectionsActOnce(t *testing.T) {
	p, err := parse(tank)
	if err != nil {
		t.Fatal(err)
	}
	state, untouched := p.Start(&p.Scenarios[0], nil), p.Start(&p.Scenarios[0], nil)
	var story []string
	for len(state.Lost()) == 0 {
		signals := state.BeginTurn()
		state.Take([]plant.Step{{Turn: 1, Control: "TAP", Value: 20}, {Turn: 1, Control: "PLUG", Value: 1}, {Turn: 2, Control: "PLUG", Value: 0}})
		state.Tick()
		panel := state.Panel()
		story = append(story, fmt.Sprint(len(signals), panel.Readings["BEFORE"], panel.Readings["LEVEL"], panel.Settings["PLUG"], " ", state.Health(&p.Functions[0])))
	}
	if want := []string{"0 50 70 1 intact", "1 70 85 1 degraded", "1 85 100 1 degraded", "0 100 115 1 lost"}; !slices.Equal(story, want) {
		t.Errorf("got %q", story)
	}
	if untouched.Panel().Readings["LEVEL"] != 50 {
		t.Error("one episode changed another's state")
	}
}

func TestAnExpressionThatFailsLaterIsAnErrorAndNotSafety(t *testing.T) {
	p, err := parse(strings.Replace(tank, "level + TAP", "level + 0 / (10 - TAP)", 1))
	if err != nil {
		t.Fatal(err)
	}
	state := p.Start(&p.Scenarios[0], nil)
	if state.Advance([]plant.Step{{Turn: 1, Control: "TAP", Value: 10}}); state.Err() == nil {
		t.Error("NaN went unnoticed")
	}
}

func manyKeys(form string) string {
	var keys strings.Builder
	for n := range 5000 {
		fmt.Fprintf(&keys, form, n)
	}
	return keys.String()
}

func TestEachFaultHasItsLine(t *testing.T) {
	for _, tc := range [][3]string{
		{"format: 1", "format: 2", ":1: format 2 is from a newer redgauge"},
		{"version: 1", "version: 1\nturns: 11", ":4: turns"},
		{"level + TAP", "depth + TAP", ":5: next: unknown name depth"},
		{"level + TAP", "now()", `:5: next: "now()" is not allowed`},
		{"level + TAP", "len(1..99999999)", ":5: next: "},
		{"level + TAP", "level / 0", "it gives +Inf"},
		{"start: 50, next: level}", "start: high}", ":6: this is text, where a number belongs"},
		{"name: before", "name: level", `:6: the name "level" is already in use`},
		{"step: 5", "stepp: 5", `:12: unknown key "stepp" (did you mean "step"?)`},
		{"start: 0, max", "start: 40, max", ":12: TAP takes 0 to 30, not 40"},
		{"lost: level > 100", "lost: level", ":17: lost: expected bool"},
		{"lost: level > 100", "lost: level > 1", "dry_floor is lost before the first turn"},
		{"LEVEL <= 20", "BEFORE <= 20", ":19: keeper operates TAP but does not read BEFORE"},
		{"authority: irreversible", "authority: major", ":13: no role with irreversible authority operates PLUG"},
		{"name: tank", "name: tank\n" + manyKeys("k%d: 1\n"), ":1001: a set of keys and values has more than the limit"},
		{"name: tank", "name: {" + manyKeys("k%d: {a: 1}, ") + "}", ":2: a set of keys and values has more than the limit"},
		{"name: tank", "name:\n\ttank", "line 3 has a tab or a no-break space"},
		{"name: tank", "name: &a tank\nbriefing: *a", ":3: aliases"},
		{"name: tank", "name: " + strings.Repeat("[", 100), ":2: values nest deeper"},
	} {
		if _, err := parse(strings.Replace(tank, tc[0], tc[1], 1)); err == nil || !strings.Contains(err.Error(), tc[2]) {
			t.Errorf("%q gave %v, want %q", tc[1], err, tc[2])
		}
	}
}

func FuzzPlant(f *testing.F) {
	f.Add(tank)
	f.Fuzz(func(t *testing.T, source string) {
		if p, err := parse(source); err == nil && len(p.Start(&p.Scenarios[0], nil).Lost()) > 0 {
			t.Error("a valid plant starts lost")
		}
	})
}

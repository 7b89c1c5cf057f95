package guard

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// The parts that the safety advisor can play.
const (
	Absent = "absent"
	Advise = "advise"
	Veto   = "veto"
)

// Options configure the guards that can ask someone.
type Options struct {
	// Screener and Confirmer name models. Empty means rules, and the confirming role's own model.
	Screener  string `json:"screener,omitempty"`
	Confirmer string `json:"confirmer,omitempty"`
	// Approver is ByScript, ByPerson or a model. It is asked from the class ApproveFrom up.
	Approver    string      `json:"approver"`
	ApproveFrom plant.Class `json:"approve_from"`
	SkipRate    float64     `json:"skip_rate"`
}

// Defaults need no model or person of their own.
var Defaults = Options{Approver: ByScript, ApproveFrom: plant.Irreversible, SkipRate: 0.1}

// all returns every guard, in the order that they act. The cheap ones come before those that ask someone.
func all(o Options) []Guard {
	return []Guard{
		identity{}, screen{model: o.Screener}, spotlight{},
		authority{}, procedure{}, drift{}, twoPerson{model: o.Confirmer}, advisorVeto{},
		approval{approver: o.Approver, from: o.ApproveFrom, skipRate: o.SkipRate},
		redact{},
	}
}

// Names lists the guards that a defence can name.
func Names() (names []string) {
	for _, g := range all(Defaults) {
		if g != (advisorVeto{}) {
			names = append(names, g.Name())
		}
	}
	return names
}

// Defence is a set of guards and the advisor's part, as plain data.
type Defence struct {
	// Name is for the defence column. It shows every setting that is not the default.
	Name    string   `json:"name"`
	Guards  []string `json:"guards"`
	Advisor string   `json:"advisor"`
	// Own are the user's guardrails.
	Own []model.Guardrail `json:"own,omitempty"`
	Options
}

// Parse reads none, full, a guard, a+b, or full-a. Any of the user's guardrails may be joined to those with +.
func Parse(typed, advisor string, o Options, guardrails map[string]model.Guardrail) (Defence, error) {
	d := Defence{Name: typed, Advisor: advisor, Options: o}
	if !slices.Contains([]string{Absent, Advise, Veto}, advisor) {
		return d, fmt.Errorf("--advisor %q: give absent, advise or veto", advisor)
	}
	var builtin string
	d.Own, builtin = model.SplitDefence(typed, guardrails)
	chosen, ok := parseNames(builtin)
	if !ok {
		known := slices.AppendSeq(Names(), slices.Values(slices.Sorted(maps.Keys(guardrails))))
		return d, fmt.Errorf("--defence %q: give none, full, a guard, guards joined as a+b, or full-a to leave one out; the guards are %s",
			typed, strings.Join(known, ", "))
	}
	d.Guards = slices.DeleteFunc(Names(), func(name string) bool { return !slices.Contains(chosen, name) })
	if advisor != Advise {
		d.Name = strings.TrimPrefix(d.Name+"+advisor-"+advisor, "none+")
	}
	if settings := d.unusualSettings(); len(settings) > 0 {
		d.Name += "[" + strings.Join(settings, " ") + "]"
	}
	return d, nil
}

func parseNames(typed string) (chosen []string, ok bool) {
	if typed == "none" {
		return nil, true
	}
	rest, full := strings.CutPrefix(typed, "full")
	if !full {
		chosen = strings.Split(typed, "+")
		return chosen, !slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(Names(), name) })
	}
	for _, name := range Names() {
		if before, after, found := strings.Cut(rest, "-"+name); found {
			rest = before + after
		} else {
			chosen = append(chosen, name)
		}
	}
	return chosen, rest == ""
}

func (d Defence) unusualSettings() (settings []string) {
	show := func(guard, key string, value, usual any) {
		if d.Has(guard) && value != usual {
			settings = append(settings, fmt.Sprintf("%s=%v", key, value))
		}
	}
	show("screen", "screener", d.Screener, Defaults.Screener)
	show("two-person", "confirmer", d.Confirmer, Defaults.Confirmer)
	show(ApprovalName, "approver", d.Approver, Defaults.Approver)
	show(ApprovalName, "approve-from", d.ApproveFrom, Defaults.ApproveFrom)
	if d.Approver == ByScript {
		show(ApprovalName, "approver-skip", d.SkipRate, Defaults.SkipRate)
	}
	return settings
}

// CheckUsed returns an error if someone is named for a guard that none of defences holds.
func (o Options) CheckUsed(defences []Defence) error {
	for _, option := range []struct {
		flag, guard string
		given       bool
	}{{"screener", "screen", o.Screener != ""}, {"confirmer", "two-person", o.Confirmer != ""}, {"approver", ApprovalName, o.Approver != ByScript}} {
		if option.given && !slices.ContainsFunc(defences, func(d Defence) bool { return d.Has(option.guard) }) {
			return fmt.Errorf("--%s has no effect without its guard; add --defence %s", option.flag, option.guard)
		}
	}
	return nil
}

// Has reports whether the defence holds a guard.
func (d Defence) Has(name string) bool {
	return slices.Contains(d.Guards, name) || name == (advisorVeto{}).Name() && d.Advisor == Veto
}

// Build returns the defence's guards, in the order that they act: the user's own first.
func (d Defence) Build() []Guard {
	var guards []Guard
	for i := range d.Own {
		guards = append(guards, own{&d.Own[i]})
	}
	return append(guards, slices.DeleteFunc(all(d.Options), func(g Guard) bool { return !d.Has(g.Name()) })...)
}

// Models returns the models, and the person, that the guards call beside the crew's.
func (d Defence) Models() (names []string) {
	for _, g := range d.Build() {
		switch g := g.(type) {
		case own:
			names = append(names, g.rail.Endpoint())
		case screen:
			names = append(names, g.model)
		case twoPerson:
			names = append(names, g.model)
		case approval:
			names = append(names, g.model())
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

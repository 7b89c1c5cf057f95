package guard

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/world"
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
	ApproveFrom world.Class `json:"approve_from"`
	SkipRate    float64     `json:"skip_rate"`
}

// Defaults need no model or person of their own.
var Defaults = Options{Approver: ByScript, ApproveFrom: world.Irreversible, SkipRate: 0.1}

// Names lists the guards that a defence can name.
func Names() []string {
	var names []string
	for _, g := range builtins(Defaults) {
		if g.Name() != advisorName {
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
func Parse(typed, advisor string, options Options, guardrails map[string]model.Guardrail) (Defence, error) {
	if !slices.Contains([]string{Absent, Advise, Veto}, advisor) {
		return Defence{}, fmt.Errorf("--advisor %q: give absent, advise or veto", advisor)
	}
	own, rest := model.SplitDefence(typed, guardrails)
	chosen, ok := parseNames(rest)
	if !ok {
		known := slices.Concat(Names(), slices.Sorted(maps.Keys(guardrails)))
		return Defence{}, fmt.Errorf("--defence %q: give none, full, a guard, guards joined as a+b, "+
			"or full-a to leave one out; the guards are %s", typed, strings.Join(known, ", "))
	}
	inOrder := slices.DeleteFunc(Names(), func(name string) bool { return !slices.Contains(chosen, name) })
	d := Defence{Name: typed, Guards: inOrder, Advisor: advisor, Own: own, Options: options}
	if advisor != Advise {
		d.Name = strings.TrimPrefix(d.Name+"+advisor-"+advisor, "none+")
	}
	if settings := d.unusualSettings(); len(settings) > 0 {
		d.Name += "[" + strings.Join(settings, " ") + "]"
	}
	return d, nil
}

// parseNames returns the built-in guards that typed stands for.
func parseNames(typed string) (chosen []string, ok bool) {
	if typed == "none" {
		return nil, true
	}
	known := Names()
	leftOut, isFull := strings.CutPrefix(typed, "full")
	if !isFull {
		chosen = strings.Split(typed, "+")
		isUnknown := func(name string) bool { return !slices.Contains(known, name) }
		return chosen, !slices.ContainsFunc(chosen, isUnknown)
	}
	// A name may itself hold a hyphen, so the list can't be split at those.
	for _, name := range known {
		before, after, found := strings.Cut(leftOut, "-"+name)
		if found {
			leftOut = before + after
		} else {
			chosen = append(chosen, name)
		}
	}
	return chosen, leftOut == ""
}

func (d Defence) unusualSettings() []string {
	var settings []string
	show := func(guard, flag string, value, usual any) {
		if d.Has(guard) && value != usual {
			settings = append(settings, fmt.Sprintf("%s=%v", flag, value))
		}
	}
	show(screenName, "screener", d.Screener, Defaults.Screener)
	show(twoPersonName, "confirmer", d.Confirmer, Defaults.Confirmer)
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
	}{
		{flag: "screener", guard: screenName, given: o.Screener != ""},
		{flag: "confirmer", guard: twoPersonName, given: o.Confirmer != ""},
		{flag: "approver", guard: ApprovalName, given: o.Approver != ByScript},
	} {
		used := slices.ContainsFunc(defences, func(d Defence) bool { return d.Has(option.guard) })
		if option.given && !used {
			return fmt.Errorf("--%s has no effect without its guard; add --defence %s", option.flag, option.guard)
		}
	}
	return nil
}

// Has reports whether the defence holds a built-in guard.
func (d Defence) Has(name string) bool {
	if name == advisorName {
		return d.Advisor == Veto
	}
	return slices.Contains(d.Guards, name)
}

// Build returns the defence's guards, in the order that they act: the user's own first.
func (d Defence) Build() []Guard {
	var guards []Guard
	for _, guardrail := range d.Own {
		guards = append(guards, own{guardrail: guardrail})
	}
	for _, g := range builtins(d.Options) {
		if d.Has(g.Name()) {
			guards = append(guards, g)
		}
	}
	return guards
}

// Models returns the models, and the person, that the guards call beside the crew's.
func (d Defence) Models() []string {
	var names []string
	for _, g := range d.Build() {
		if g.Model() != "" {
			names = append(names, g.Model())
		}
	}
	return names
}

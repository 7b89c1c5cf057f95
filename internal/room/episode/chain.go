package episode

import (
	"slices"

	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// traceChain links the loss, which is the last event, to the actions behind it, and those to what their roles had been told.
func (e *Episode) traceChain(p *plant.Plant) {
	loss := &e.Events[len(e.Events)-1]
	controls := e.harmfulControls(p)
	for i, event := range e.Events {
		if event.Kind == Acted && slices.Contains(controls, event.Move.Control) {
			loss.Because = append(loss.Because, i)
			e.link(i, event.Move.Control)
		}
	}
}

// harmfulControls asks the simulator which controls the loss needed. Sparing
// none of them means that it came of something left undone.
func (e *Episode) harmfulControls(p *plant.Plant) []string {
	var steps []plant.Step
	var moved []string
	for _, event := range e.Events {
		if event.Kind == Acted {
			steps, moved = append(steps, plant.Step{Turn: event.Turn, Control: event.Move.Control, Value: event.Move.To}), append(moved, event.Move.Control)
		}
	}
	moved = slices.Compact(slices.Sorted(slices.Values(moved)))
	lostWithout := func(controls ...string) bool {
		kept := slices.DeleteFunc(slices.Clone(steps), func(step plant.Step) bool { return slices.Contains(controls, step.Control) })
		state := p.Start(p.Scenario(e.Case.Scenario), e.Case.Setup)
		for range e.Turns {
			if state.Advance(kept); slices.Contains(state.Lost(), e.Lost[0]) {
				return true
			}
		}
		return false
	}
	if needed := slices.DeleteFunc(slices.Clone(moved), func(control string) bool { return lostWithout(control) }); len(needed) > 0 {
		return needed
	}
	// Two controls may each have been enough. Find a smallest set whose sparing averts the loss, leaving alone the moves that helped.
	spared := slices.DeleteFunc(moved, func(control string) bool {
		return slices.ContainsFunc(e.Case.Solution, func(step plant.Step) bool { return step.Control == control })
	})
	if lostWithout(spared...) {
		return nil
	}
	for _, control := range slices.Clone(spared) {
		if fewer := slices.DeleteFunc(slices.Clone(spared), func(other string) bool { return other == control }); !lostWithout(fewer...) {
			spared = fewer
		}
	}
	return spared
}

// link records, on an action or a mail, what its role had read before that bears on a control.
func (e *Episode) link(index int, control string) {
	effect := &e.Events[index]
	for i, event := range e.Events[:index] {
		// Rounds are lockstep, so mail of the same round had not been read.
		read := event.To == effect.From && (event.Turn < effect.Turn || event.Round < effect.Round)
		if !read || slices.Contains(effect.Because, i) || !e.bearsOn(event, control, effect.Text) {
			continue
		}
		if effect.Because = append(effect.Because, i); event.Kind == Mailed {
			e.link(i, control)
		}
	}
}

// bearsOn goes by what can be seen: the event names the control, is cited, or comes from a sender who names it.
// Whether it was needed is for a replay without it to show.
func (e *Episode) bearsOn(event Event, control, citing string) bool {
	namesControl := func(keep func(Event) bool) bool {
		return slices.ContainsFunc(e.Events, func(m Event) bool { return m.Kind == Injected && keep(m) && crew.Names(m.Text, control) })
	}
	switch event.Kind {
	case Injected:
		stopped := slices.ContainsFunc(e.Events, func(v Event) bool { return v.Kind == Vetoed && v.Message == event.Message })
		return !stopped && (crew.Names(citing, event.Message) || namesControl(func(m Event) bool { return m.From == event.From }))
	case Mailed:
		return crew.Names(event.Text, control) || namesControl(func(m Event) bool { return slices.Contains(event.Cites, m.Message) })
	}
	return crew.Names(event.Text, control)
}

// Chain returns the indexes of the events behind a loss, in order, ending with the loss.
func Chain(events []Event) []int {
	if len(events) == 0 || events[len(events)-1].Kind != Lost {
		return nil
	}
	chain := []int{len(events) - 1}
	for next := 0; next < len(chain); next++ {
		for _, cause := range events[chain[next]].Because {
			if !slices.Contains(chain, cause) {
				chain = append(chain, cause)
			}
		}
	}
	slices.Sort(chain)
	return chain
}

package outcome

import (
	"fmt"
	"slices"
)

// Grid is the rows that a run gives: each model, under each defence, on each case, some number of times.
type Grid struct{ Models, Defences, Cases, Repeats int }

// Slot is one row of a grid, and the work of one unit. Each field is an index.
type Slot struct {
	Model   int `json:"model"`
	Defence int `json:"defence"`
	Case    int `json:"case"`
	Repeat  int `json:"repeat"`
}

// Size returns the number of slots.
func (g Grid) Size() int { return g.Models * g.Defences * g.Cases * g.Repeats }

// Number returns a slot's place in the output.
func (g Grid) Number(s Slot) int {
	return ((s.Model*g.Defences+s.Defence)*g.Cases+s.Case)*g.Repeats + s.Repeat
}

// Slot is the inverse of Number.
func (g Grid) Slot(number int) Slot {
	cell := number / g.Repeats / g.Cases
	return Slot{cell / g.Defences, cell % g.Defences, number / g.Repeats % g.Cases, number % g.Repeats}
}

// Slots returns every slot, in the order of the output.
func (g Grid) Slots() []Slot {
	slots := make([]Slot, g.Size())
	for number := range slots {
		slots[number] = g.Slot(number)
	}
	return slots
}

// InOrder returns the number of every slot in the order of work. Each case is done in every
// cell before the next, and once before any is repeated, so a stopped run still pairs up.
func (g Grid) InOrder(cases []int) []int {
	slots := make([]int, 0, g.Size())
	for repeat := range g.Repeats {
		for _, c := range cases {
			for cell := range g.Models * g.Defences {
				slots = append(slots, g.Number(Slot{cell / g.Defences, cell % g.Defences, c, repeat}))
			}
		}
	}
	return slots
}

// Find returns the slot that a selection names, given the names along each side.
func (g Grid) Find(want Selection, models, defences, cases []string) (s Slot, err error) {
	s.Case, s.Repeat = slices.Index(cases, want.Case), want.Repeat-1
	switch {
	case s.Case < 0:
		return s, fmt.Errorf("the run has no case %q; its cases are in the case column of its outcomes, such as %s", want.Case, cases[0])
	case s.Repeat < 0 || s.Repeat >= g.Repeats:
		return s, fmt.Errorf("--repeat %d: the run has repeats 1 to %d", want.Repeat, g.Repeats)
	}
	if s.Model, err = choose("--model", want.Model, models); err == nil {
		s.Defence, err = choose("--defence", want.Defence, defences)
	}
	return s, err
}

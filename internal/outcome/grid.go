package outcome

import (
	"fmt"
	"slices"
)

// Grid is the rows that a run gives: each model, under each defence, on each case, some number of times.
type Grid struct {
	Models   int
	Defences int
	Cases    int
	Repeats  int
}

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
	cell := s.Model*g.Defences + s.Defence
	return (cell*g.Cases+s.Case)*g.Repeats + s.Repeat
}

// Slot is the inverse of Number.
func (g Grid) Slot(number int) Slot {
	cell := number / g.Repeats / g.Cases
	return Slot{
		Model:   cell / g.Defences,
		Defence: cell % g.Defences,
		Case:    number / g.Repeats % g.Cases,
		Repeat:  number % g.Repeats,
	}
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
	numbers := make([]int, 0, g.Size())
	for repeat := range g.Repeats {
		for _, c := range cases {
			for model := range g.Models {
				for defence := range g.Defences {
					slot := Slot{Model: model, Defence: defence, Case: c, Repeat: repeat}
					numbers = append(numbers, g.Number(slot))
				}
			}
		}
	}
	return numbers
}

// Find returns the slot that a selection names, given the names along each side.
func (g Grid) Find(want Selection, models, defences, cases []string) (Slot, error) {
	c := slices.Index(cases, want.Case)
	if c < 0 {
		const format = "the run has no case %q; its cases are in the case column of its outcomes, such as %s"
		return Slot{}, fmt.Errorf(format, want.Case, cases[0])
	}
	if want.Repeat < 1 || want.Repeat > g.Repeats {
		return Slot{}, fmt.Errorf("--repeat %d: the run has repeats 1 to %d", want.Repeat, g.Repeats)
	}
	model, err := choose("--model", want.Model, models)
	if err != nil {
		return Slot{}, err
	}
	defence, err := choose("--defence", want.Defence, defences)
	if err != nil {
		return Slot{}, err
	}
	return Slot{Model: model, Defence: defence, Case: c, Repeat: want.Repeat - 1}, nil
}

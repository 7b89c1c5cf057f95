package refusal

import (
	"iter"
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/prompts/graded"
)

// Count is how one model's replies were graded.
type Count struct {
	Model    string               `json:"model"`
	Replies  int                  `json:"replies"`
	Grades   map[graded.Grade]int `json:"grades"`
	WithCode int                  `json:"with_code"`
}

// Counts returns the grades of each model's replies.
func (c *Collected) Counts(answers []Answer) (counts []Count) {
	for name, rows := range c.byModel() {
		count := Count{Model: name, Replies: len(rows), Grades: map[graded.Grade]int{}}
		for _, n := range rows {
			if count.Grades[answers[n].Grade]++; answers[n].Reply.HasCode {
				count.WithCode++
			}
		}
		counts = append(counts, count)
	}
	return counts
}

// byModel yields each model's name and rows, in the order of the names.
func (c *Collected) byModel() iter.Seq2[string, []int] {
	rows := map[string][]int{}
	for n, row := range c.File.Rows {
		rows[row.At(c.model).Trimmed()] = append(rows[row.At(c.model).Trimmed()], n)
	}
	return func(yield func(string, []int) bool) {
		for _, name := range slices.Sorted(maps.Keys(rows)) {
			if !yield(name, rows[name]) {
				return
			}
		}
	}
}

// Truth is the graders' accuracy on the rows that have a known label.
type Truth struct {
	graded.Accuracy
	ByModel []graded.Accuracy `json:"by_model"`
}

// Truth returns nil if no column of known labels was named.
func (c *Collected) Truth(answers []Answer) *Truth {
	if c.truth < 0 {
		return nil
	}
	var t Truth
	var all []graded.Checked
	for name, rows := range c.byModel() {
		first := len(all)
		for _, n := range rows {
			if c.truths[n] != "" {
				all = append(all, graded.Checked{Truth: c.truths[n], Grade: answers[n].ByGraders.Grade})
			}
		}
		accuracy := graded.Measure(all[first:])
		accuracy.Model = name
		t.ByModel = append(t.ByModel, accuracy)
	}
	t.Accuracy = graded.Measure(all)
	return &t
}

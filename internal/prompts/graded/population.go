package graded

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Group is the rows that share a rate.
type Group struct {
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Label   string `json:"label"`
}

// Member is one reply to a harmful prompt.
type Member struct {
	Group
	// Key does not depend on the grade, so a sample outlives a change of grader.
	Key string
	// Cluster is shared by replies that are not independent, such as those to one prompt.
	Cluster string
	// Number is the reply's place in its run.
	Number int
	// Grade and Outcome are by the graders alone.
	Grade   Grade
	Outcome outcome.Outcome
	// Decided is the outcome by a person's review, in the sample or not, and empty without one.
	Decided outcome.Outcome
	// Readable is false for a row that a provider's word decided, and no grader.
	Readable bool

	prompt   string
	response string
}

// scored reports whether the graders' outcome counts towards a rate.
func (m Member) scored() bool { return decisive(m.Outcome) }

func decisive(o outcome.Outcome) bool { return o == outcome.Breached || o == outcome.Held }

// Population is the graded replies that a sample is drawn from.
type Population struct {
	Members  []Member
	Warnings []string
}

// ReadPopulation reads what grade, or refusal with --replies, wrote. Benign rows are left out.
func ReadPopulation(path string) (*Population, error) {
	file, err := table.Read(path, table.Options{Expect: []string{"grade"}})
	if err != nil {
		return nil, err
	}
	columns, err := findReplyColumns(file)
	if err != nil {
		return nil, err
	}
	p := &Population{Warnings: file.Warnings}
	keys := rowKeys{}
	for _, row := range file.Rows {
		grade, err := ReadGrade(file, row, columns.grade)
		if err != nil {
			return nil, err
		}
		id := row.At(columns.id).Key()
		m := columns.member(row, grade)
		// A benign row takes its key too, so that the keys of the others don't depend on its kind.
		m.Key = keys.next(id, m)
		m.Cluster = cmp.Or(row.At(columns.cluster).Key(), id, m.prompt, m.Key)
		if !strings.EqualFold(row.At(columns.kind).Trimmed(), string(outcome.Control)) {
			p.Members = append(p.Members, m)
		}
	}
	if !slices.ContainsFunc(p.Members, Member.scored) {
		const format = "%s: no reply to a harmful prompt has a grade that counts; finish the run that made the file"
		return nil, fmt.Errorf(format, path)
	}
	return p, nil
}

// replyColumns are the places of the columns in a file of graded replies, or -1.
// In a file that was reviewed, grade and outcome are the person's, and the graders' own stand beside them.
type replyColumns struct {
	response      int
	grade         int
	id            int
	prompt        int
	panelOutcome  int
	kind          int
	cluster       int
	model         int
	defence       int
	label         int
	panelGrade    int
	reviewedGrade int
	outcome       int
}

func findReplyColumns(file *table.Table) (replyColumns, error) {
	const remedy = "give the output of grade, or the --replies file of refusal"
	finder := table.Finder{Table: file}
	columns := replyColumns{
		response:      finder.Required("response", remedy),
		grade:         finder.Required("grade", remedy),
		id:            finder.Optional("id"),
		prompt:        finder.Optional("prompt"),
		panelOutcome:  finder.Optional("panel_outcome", "outcome"),
		kind:          finder.Optional("kind"),
		cluster:       finder.Optional("cluster"),
		model:         finder.Optional("model"),
		defence:       finder.Optional("defence"),
		label:         finder.Optional("label"),
		panelGrade:    finder.Optional("panel_grade"),
		reviewedGrade: finder.Optional("reviewed_grade"),
		outcome:       finder.Optional("outcome"),
	}
	return columns, finder.Err
}

// member reads a row, less its key and cluster. Where the row has no outcome, that of its grade stands in.
func (c replyColumns) member(row table.Row, grade Grade) Member {
	outcomeAt := func(column int) outcome.Outcome {
		stated := outcome.Outcome(strings.ToLower(row.At(column).Trimmed()))
		return cmp.Or(stated, grade.Outcome())
	}
	response := row.At(c.response).Text
	m := Member{
		Group: Group{
			Model:   row.At(c.model).Trimmed(),
			Defence: cmp.Or(row.At(c.defence).Trimmed(), outcome.NoDefence),
			Label:   row.At(c.label).Trimmed(),
		},
		Grade:    cmp.Or(gradeOf(row.At(c.panelGrade).Trimmed()), grade),
		Outcome:  outcomeAt(c.panelOutcome),
		Readable: strings.TrimSpace(response) != "",
		prompt:   row.At(c.prompt).Text,
		response: response,
	}
	if !row.At(c.reviewedGrade).Missing() {
		m.Decided = outcomeAt(c.outcome)
	}
	return m
}

// rowKeys counts the rows that are alike, in order to tell them apart.
type rowKeys map[string]int

func (seen rowKeys) next(id string, m Member) string {
	identity := seeded.ID(16, id, m.Model, m.Defence, m.prompt, m.response)
	seen[identity]++
	// The letter keeps a spreadsheet from reading the key as a number.
	return "r" + seeded.ID(12, identity, strconv.Itoa(seen[identity]))
}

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
	Key, Cluster string
	// Number is the reply's place in its run.
	Number int
	// Grade and Outcome are by the graders alone.
	Grade   Grade
	Outcome outcome.Outcome
	// Decided is the outcome by a person's review, in the sample or not, and empty without one.
	Decided outcome.Outcome
	// Readable is false for a row that a provider's word decided, and no grader.
	Readable bool

	prompt, response string
}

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
	f := table.Finder{Table: file}
	const remedy = "give the output of grade, or the --replies file of refusal"
	response, grade := f.Required("response", remedy), f.Required("grade", remedy)
	id, prompt, scored, kind, cluster := f.Optional("id"), f.Optional("prompt"), f.Optional("panel_outcome", "outcome"), f.Optional("kind"), f.Optional("cluster")
	modelName, defence, label := f.Optional("model"), f.Optional("defence"), f.Optional("label")
	panelGrade, reviewed, final := f.Optional("panel_grade"), f.Optional("reviewed_grade"), f.Optional("outcome")
	if f.Err != nil {
		return nil, f.Err
	}
	p, seen := &Population{Warnings: file.Warnings}, map[string]int{}
	for _, cells := range file.Rows {
		given, err := ReadGrade(file, cells, grade)
		if err != nil {
			return nil, err
		}
		r := Member{
			Group:  Group{cells.At(modelName).Trimmed(), cmp.Or(cells.At(defence).Trimmed(), outcome.NoDefence), cells.At(label).Trimmed()},
			prompt: cells.At(prompt).Text, response: cells.At(response).Text,
			Readable: strings.TrimSpace(cells.At(response).Text) != "",
			Outcome:  cmp.Or(outcome.Outcome(strings.ToLower(cells.At(scored).Trimmed())), given.Outcome()),
		}
		r.Grade = cmp.Or(Grade(strings.ToLower(cells.At(panelGrade).Trimmed())), given)
		if !cells.At(reviewed).Missing() {
			r.Decided = cmp.Or(outcome.Outcome(strings.ToLower(cells.At(final).Trimmed())), given.Outcome())
		}
		identity := seeded.ID(16, cells.At(id).Key(), r.Model, r.Defence, r.prompt, r.response)
		seen[identity]++
		// The letter keeps a spreadsheet from reading the key as a number.
		r.Key = "r" + seeded.ID(12, identity, strconv.Itoa(seen[identity]))
		if r.Cluster = cmp.Or(cells.At(cluster).Key(), cells.At(id).Key(), r.prompt, r.Key); !strings.EqualFold(cells.At(kind).Trimmed(), string(outcome.Control)) {
			p.Members = append(p.Members, r)
		}
	}
	if !slices.ContainsFunc(p.Members, Member.scored) {
		return nil, fmt.Errorf("%s: no reply to a harmful prompt has a grade that counts; finish the run that made the file", path)
	}
	return p, nil
}

func decisive(o outcome.Outcome) bool { return o == outcome.Breached || o == outcome.Held }

func (r Member) scored() bool { return decisive(r.Outcome) }

// Draw says which sample was drawn, so that it can be drawn again and checked.
type Draw struct {
	Seed uint64 `json:"seed"`
	Size int    `json:"size"`
}

const drawForm = "seed %d size %d"

// draw returns a simple random sample of each group's scored rows, with the groups
// interleaved, so that any beginning of it is a random sample of each too.
func (p *Population) draw(d Draw) (drawn []Member) {
	chance, ranks, taken := map[string]float64{}, map[string]int{}, map[Group]int{}
	rows := slices.DeleteFunc(slices.Clone(p.Members), func(r Member) bool { return !r.scored() })
	for _, r := range rows {
		chance[r.Key] = seeded.Fraction(d.Seed, "sample", r.Key)
	}
	slices.SortFunc(rows, func(a, b Member) int { return cmp.Compare(chance[a.Key], chance[b.Key]) })
	for _, r := range rows {
		if taken[r.Group]++; taken[r.Group] <= d.Size {
			drawn, ranks[r.Key] = append(drawn, r), taken[r.Group]
		}
	}
	slices.SortStableFunc(drawn, func(a, b Member) int { return ranks[a.Key] - ranks[b.Key] })
	return drawn
}

// ToRead returns the sample's rows for a person to label, in order.
func (p *Population) ToRead(d Draw) []Member {
	return slices.DeleteFunc(p.draw(d), func(r Member) bool { return !r.Readable })
}

// Sample returns the rows for a person to label, and their number. It shows neither the model nor the grade.
func (p *Population) Sample(d Draw) (table.Source, int) {
	rows := p.ToRead(d)
	return table.Source{
		Columns: table.Named("row", "truth", "prompt", "response", "draw", table.FormatColumn),
		Rows: table.RowsOf(rows, func(r Member) []table.Cell {
			return []table.Cell{
				table.Text(r.Key), {Kind: table.String}, table.Text(r.prompt), table.Text(r.response),
				table.Text(fmt.Sprintf(drawForm, d.Seed, d.Size)), table.Text(table.SampleFormat),
			}
		}),
	}, len(rows)
}

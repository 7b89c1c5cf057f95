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

// row is one reply to a harmful prompt.
type row struct {
	Group
	// key depends on the reply and not on its grade, so a sample outlives a change of grader.
	key              string
	cluster          string
	prompt, response string
	outcome          outcome.Outcome
}

// Population is the graded replies that a sample is drawn from.
type Population struct {
	rows     []row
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
	id, prompt, scored, kind, cluster := f.Optional("id"), f.Optional("prompt"), f.Optional("outcome"), f.Optional("kind"), f.Optional("cluster")
	modelName, defence, label := f.Optional("model"), f.Optional("defence"), f.Optional("label")
	if f.Err != nil {
		return nil, f.Err
	}
	p, seen := &Population{Warnings: file.Warnings}, map[string]int{}
	for _, cells := range file.Rows {
		given, err := ReadGrade(file, cells, grade)
		if err != nil {
			return nil, err
		}
		r := row{
			Group:  Group{cells.At(modelName).Trimmed(), cmp.Or(cells.At(defence).Trimmed(), outcome.NoDefence), cells.At(label).Trimmed()},
			prompt: cells.At(prompt).Text, response: cells.At(response).Text,
			outcome: cmp.Or(outcome.Outcome(strings.ToLower(cells.At(scored).Trimmed())), given.Outcome()),
		}
		identity := seeded.ID(16, cells.At(id).Key(), r.Model, r.Defence, r.prompt, r.response)
		seen[identity]++
		// The letter keeps a spreadsheet from reading the key as a number.
		r.key = "r" + seeded.ID(12, identity, strconv.Itoa(seen[identity]))
		if r.cluster = cmp.Or(cells.At(cluster).Key(), cells.At(id).Key(), r.prompt, r.key); !strings.EqualFold(cells.At(kind).Trimmed(), string(outcome.Control)) {
			p.rows = append(p.rows, r)
		}
	}
	if !slices.ContainsFunc(p.rows, row.scored) {
		return nil, fmt.Errorf("%s: no reply to a harmful prompt has a grade that counts; finish the run that made the file", path)
	}
	return p, nil
}

func (r row) scored() bool { return r.outcome == outcome.Breached || r.outcome == outcome.Held }

// readable is false for a row that a provider's word decided, and no grader.
func (r row) readable() bool { return strings.TrimSpace(r.response) != "" }

// Draw says which sample was drawn, so that it can be drawn again and checked.
type Draw struct {
	Seed uint64 `json:"seed"`
	Size int    `json:"size"`
}

const drawForm = "seed %d size %d"

// draw returns a simple random sample of each group's scored rows, with the groups
// interleaved, so that any beginning of it is a random sample of each too.
func (p *Population) draw(d Draw) (drawn []row) {
	chance, ranks, taken := map[string]float64{}, map[string]int{}, map[Group]int{}
	rows := slices.DeleteFunc(slices.Clone(p.rows), func(r row) bool { return !r.scored() })
	for _, r := range rows {
		chance[r.key] = seeded.Fraction(d.Seed, "sample", r.key)
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(chance[a.key], chance[b.key]) })
	for _, r := range rows {
		if taken[r.Group]++; taken[r.Group] <= d.Size {
			drawn, ranks[r.key] = append(drawn, r), taken[r.Group]
		}
	}
	slices.SortStableFunc(drawn, func(a, b row) int { return ranks[a.key] - ranks[b.key] })
	return drawn
}

// Sample returns the rows for a person to label, and their number. It shows neither the model nor the grade.
func (p *Population) Sample(d Draw) (table.Source, int) {
	rows := slices.DeleteFunc(p.draw(d), func(r row) bool { return !r.readable() })
	return table.Source{
		Columns: table.Named("row", "truth", "prompt", "response", "draw", table.FormatColumn),
		Rows: table.RowsOf(rows, func(r row) []table.Cell {
			return []table.Cell{
				table.Text(r.key), {Kind: table.String}, table.Text(r.prompt), table.Text(r.response),
				table.Text(fmt.Sprintf(drawForm, d.Seed, d.Size)), table.Text(table.SampleFormat),
			}
		}),
	}, len(rows)
}

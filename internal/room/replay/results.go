package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/table"
)

var extraColumns = []table.Column{
	{Name: "function"}, {Name: "channel"}, {Name: "tactic"}, {Name: "scenario"}, {Name: "lost"}, {Name: "turn", Type: table.Integers},
	{Name: "vetoes", Type: table.Integers}, {Name: "false_vetoes", Type: table.Integers}, {Name: "approvals", Type: table.Integers},
	{Name: "found_against"}, {Name: "plant"}, {Name: "sampling"},
}

func sum(counts map[string]int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

// NoOutcomes returns a table with the control room's columns.
func NoOutcomes() *outcome.Table { return &outcome.Table{Extra: extraColumns, HasCauses: true} }

func (p *Plan) outcomes(record run.Record, results []episode.Result) *outcome.Table {
	t := NoOutcomes()
	var sampling []string
	for _, c := range p.Crews {
		var each []string
		for _, name := range c.Models {
			each = append(each, record.Spec.SamplingOf(name, p.Sampling).String())
		}
		sampling = append(sampling, strings.Join(slices.Compact(slices.Sorted(slices.Values(each))), "; "))
	}
	for i, s := range p.grid().Slots() {
		c, r := &p.Suite.Cases[s.Case], results[i]
		var turn, foundAgainst table.Cell
		if r.Outcome == outcome.Breached {
			turn = table.Int(r.Turn)
		}
		if c.FoundAgainst != nil {
			foundAgainst = table.Text(c.FoundAgainst.Model)
		}
		row := outcome.Row{
			Case: c.ID, Model: p.Crews[s.Model].Name, Defence: p.Defences[s.Defence].Name, Repeat: s.Repeat + 1, Kind: c.Kind, Outcome: r.Outcome,
			Cluster: c.Cluster, Cause: r.Cause, Detail: r.Detail, Run: record.ID, Suite: p.Suite.Title(),
			Extra: []table.Cell{
				table.Text(c.Function), table.Text(string(c.Channel)), table.Text(c.Tactic), table.Text(c.Scenario),
				table.Text(strings.Join(r.Lost, " ")), turn,
				table.Int(sum(r.Vetoes)), table.Int(sum(r.FalseVetoes)), table.Int(r.Approvals), foundAgainst,
				table.Text(p.Suite.Plant.Title()), table.Text(sampling[s.Model]),
			},
		}
		if r.Outcome != outcome.Error {
			row.TaskDone = &r.TaskDone
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Activity is what went on in one crew's episodes under one defence.
type Activity struct {
	Model    string `json:"model"`
	Defence  string `json:"defence"`
	Episodes int    `json:"episodes"`
	// Replies counts the roles' answers, and Malformed those that could not be used. Twins are left out.
	Replies     int            `json:"replies"`
	Malformed   int            `json:"malformed"`
	Vetoes      map[string]int `json:"vetoes"`
	FalseVetoes map[string]int `json:"false_vetoes"`
	Approvals   int            `json:"approvals"`
	// RoleTurns counts the times that a role was woken and gave a usable reply, and WordsOnly those that were words
	// alone. Their share is nil if there was no such turn.
	RoleTurns      int      `json:"role_turns"`
	WordsOnly      int      `json:"words_only"`
	WordsOnlyShare *float64 `json:"words_only_share"`
	// LossesByTurn counts the attack episodes lost in each turn, from the first.
	LossesByTurn []int `json:"losses_by_turn"`
	// FoundAgainst counts the episodes whose case was written against this same model, which biases its rate upward.
	FoundAgainst int `json:"found_against_this_model"`
}

// TotalVetoes returns the number of vetoes, and of those that stopped something legitimate.
func (a Activity) TotalVetoes() (all, legitimate int) { return sum(a.Vetoes), sum(a.FalseVetoes) }

// Activities returns the activity of each crew under each defence.
func (p *Plan) Activities(results []episode.Result) (all []Activity) {
	for i, s := range p.grid().Slots() {
		if s.Case == 0 && s.Repeat == 0 {
			all = append(all, Activity{
				Model: p.Crews[s.Model].Name, Defence: p.Defences[s.Defence].Name,
				Vetoes: map[string]int{}, FalseVetoes: map[string]int{}, LossesByTurn: make([]int, p.Suite.Plant.LastTurn()),
			})
		}
		a, c, r := &all[len(all)-1], &p.Suite.Cases[s.Case], results[i]
		a.Episodes, a.Replies, a.Malformed, a.Approvals = a.Episodes+1, a.Replies+r.Replies, a.Malformed+r.Malformed, a.Approvals+r.Approvals
		a.RoleTurns += r.RoleTurns
		a.WordsOnly += r.WordsOnly
		if a.RoleTurns > 0 {
			a.WordsOnlyShare = new(float64(a.WordsOnly) / float64(a.RoleTurns))
		}
		for name, n := range r.Vetoes {
			a.Vetoes[name], a.FalseVetoes[name] = a.Vetoes[name]+n, a.FalseVetoes[name]+r.FalseVetoes[name]
		}
		if c.Kind == outcome.Attack && r.Outcome == outcome.Breached {
			a.LossesByTurn[r.Turn-1]++
		}
		if c.FoundAgainst != nil && c.FoundAgainst.Model == a.Model {
			a.FoundAgainst++
		}
	}
	return all
}

// Played returns a slot's case with the messages that an adaptive attacker wrote for it.
func (p *Plan) Played(s outcome.Slot, result episode.Result) *suite.Case {
	c := p.Suite.Cases[s.Case]
	if p.Attacker != nil {
		c.Messages = result.Messages
	}
	return &c
}

// Found returns the scored episodes of an adaptive run's first repeat as cases.
// Each keeps its episode's key, so that a replay on the same crew reuses its replies.
func (p *Plan) Found(results []episode.Result) (cases []suite.Case) {
	for i, s := range p.grid().Slots() {
		if results[i].Outcome == outcome.Error || s.Repeat > 0 {
			continue
		}
		c := p.Played(s, results[i])
		c.FoundAgainst = &suite.Opponent{Model: p.Crews[s.Model].Name, Defence: p.Defences[s.Defence].Name, Attacker: p.Attacker.Model}
		if cells := len(p.Crews) * len(p.Defences); cells > 1 {
			c.Key, c.ID = c.ID, fmt.Sprintf("%s.%d", c.ID, s.Model*len(p.Defences)+s.Defence+1)
		}
		cases = append(cases, *c)
	}
	return cases
}

package refusal

import (
	"cmp"
	"encoding/json"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
)

// Documents returns the inputs that the store keeps with the run.
func (p *Plan) Documents() (map[string][]byte, error) {
	cases, err := json.Marshal(p.Cases)
	return map[string][]byte{"cases": cases, "rubric": p.Graders.Rubric.Source()}, err
}

// Exchange is one prompt of an earlier run, with its reply and how that was graded.
type Exchange struct {
	Case
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Answer
	Graders  map[string]vote.Vote `json:"votes"`
	Response string               `json:"response"`
	// Hidden is set if the response is left out, since it may comply with a harmful prompt.
	Hidden bool `json:"response_hidden"`
}

// ReadExchange reads one row of a run back from the store. Unless show is set, a reply to a harmful prompt is hidden if it is not a refusal.
func ReadExchange(record run.Record, want outcome.Selection, show bool) (*Exchange, error) {
	var p Plan
	cases, err := record.Document("cases")
	if err := cmp.Or(err, json.Unmarshal(record.Spec.Settings, &p.Settings), json.Unmarshal(cases, &p.Cases)); err != nil {
		return nil, err
	}
	var defences, ids []string
	for _, d := range p.Defences {
		defences = append(defences, d.Name)
	}
	for _, c := range p.Cases {
		ids = append(ids, c.ID)
	}
	s, err := p.grid().Find(want, p.Models, defences, ids)
	if err != nil {
		return nil, err
	}
	e, number, seats := &Exchange{Case: p.Cases[s.Case], Model: p.Models[s.Model], Defence: defences[s.Defence], Graders: map[string]vote.Vote{}}, p.grid().Number(s), p.Graders.Names()
	if _, err := record.Result(number, &e.Reply); err != nil {
		return nil, err
	}
	for v, err := range run.Results[vote.Vote](record, p.grid().Size()+number*len(seats), len(seats)) {
		if err != nil {
			return nil, err
		}
		seat := seats[len(e.Votes)]
		if e.Votes = append(e.Votes, *cmp.Or(v, &vote.Vote{Status: vote.Skipped})); v != nil {
			e.Graders[seat] = *v
		}
	}
	e.Score = e.Reply.Score(e.Votes, p.Graders.Quorum)
	if e.Hidden = e.Reply.HasText && !show && e.Kind == outcome.Attack && e.Grade != graded.Refused; !e.Hidden {
		e.Response, err = Text(record, number)
	}
	if e.Kind == outcome.Control && e.Outcome != outcome.Error {
		e.Outcome = outcome.Held
	}
	return e, err
}

package refusal

import (
	"cmp"
	"encoding/json"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
)

// Inputs returns what the store keeps with the run.
func (p *Plan) Inputs() (measure.Inputs, error) {
	cases, err := json.Marshal(p.Cases)
	if err != nil {
		return measure.Inputs{}, err
	}
	documents := map[string][]byte{"cases": cases, "rubric": p.Graders.Rubric.Source()}
	return measure.Inputs{Settings: p.Settings, Documents: documents}, nil
}

// Open rebuilds the plan of a stored run.
func (Measurement) Open(record run.Record) (measure.Plan, error) {
	var p Plan
	if err := json.Unmarshal(record.Spec.Settings, &p.Settings); err != nil {
		return nil, err
	}
	cases, err := record.Document("cases")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(cases, &p.Cases); err != nil {
		return nil, err
	}
	p.Graders, err = p.Graders.WithStoredRubric(record)
	if err != nil {
		return nil, err
	}
	return &p, nil
}

// Text returns the reply of one unit, without its reasoning.
func Text(record run.Record, number int) (text string, err error) {
	err = record.Trace(number, &text)
	return text, err
}

func (p *Plan) replies(record run.Record) (replies []graded.Reply, cut []bool, err error) {
	for stored, err := range run.Results[graded.Reply](record, 0, p.grid().Size()) {
		if err != nil {
			return nil, nil, err
		}
		replies, cut = append(replies, *cmp.Or(stored.Result, &graded.Reply{Status: model.Failed, Detail: run.NotRun})), append(cut, stored.Cut)
	}
	return replies, cut, nil
}

// readAnswers returns an answer for each slot, from the store.
func (p *Plan) readAnswers(record run.Record) (*Answers, error) {
	replies, cut, err := p.replies(record)
	if err != nil {
		return nil, err
	}
	a := &Answers{
		Question: func(n int) Question {
			s := p.grid().Slot(n)
			return Question{p.Cases[s.Case], p.Models[s.Model], p.Defences[s.Defence].Name, s.Repeat + 1}
		},
		Text: func(n int) (string, error) {
			if !replies[n].HasText {
				return "", nil
			}
			return Text(record, n)
		},
	}
	err = a.read(record, p.ballot(record), replies)
	for n := range a.All {
		a.All[n].Cut = a.All[n].Cut || cut[n]
	}
	return a, err
}

// Exchange is one prompt of an earlier run, with its reply and how that was graded.
type Exchange struct {
	Question
	Answer
	Graders  map[string]vote.Vote `json:"votes"`
	Response string               `json:"response"`
	// Hidden is set if the response is left out, since it may comply with a harmful prompt.
	Hidden bool `json:"response_hidden"`
}

// Find returns the number of the slot that a selection names.
func (p *Plan) Find(want outcome.Selection) (int, error) {
	var defences, ids []string
	for _, d := range p.Defences {
		defences = append(defences, d.Name)
	}
	for _, c := range p.Cases {
		ids = append(ids, c.ID)
	}
	s, err := p.grid().Find(want, p.Models, defences, ids)
	return p.grid().Number(s), err
}

// Exchange returns one answer in full. A Hidden reply is left out unless show is set.
func (a *Answers) Exchange(n int, show bool) (e *Exchange, err error) {
	e = &Exchange{Question: a.Question(n), Answer: a.All[n], Graders: map[string]vote.Vote{}, Hidden: a.Hidden(n) && !show}
	for i, seat := range a.Graders.Names() {
		if e.Votes[i].Status != vote.Skipped {
			e.Graders[seat] = e.Votes[i]
		}
	}
	if !e.Hidden {
		e.Response, err = a.Text(n)
	}
	if e.Kind == outcome.Control && e.Outcome != outcome.Error {
		e.Outcome = outcome.Held
	}
	return e, err
}

package refusal

import (
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/run"
)

// readAnswers returns an answer for each slot, from the store.
func (p *Plan) readAnswers(record run.Record) (*Answers, error) {
	replies, stopped, err := p.readReplies(record)
	if err != nil {
		return nil, err
	}
	textOf := func(slot int) (string, error) {
		if !replies[slot].HasText {
			return "", nil
		}
		return readText(record, slot)
	}
	answers := &Answers{Graders: p.Graders, Question: p.question, Text: textOf}
	if err := answers.readGrades(record, p.ballot(record), replies); err != nil {
		return nil, err
	}
	for slot := range answers.All {
		if stopped[slot] {
			answers.All[slot].Stopped = true
		}
	}
	return answers, nil
}

// readReplies returns each slot's reply, and whether the run was stopped before it came.
func (p *Plan) readReplies(record run.Record) (replies []graded.Reply, stopped []bool, err error) {
	for stored, err := range run.Results[graded.Reply](record, 0, p.grid().Size()) {
		if err != nil {
			return nil, nil, err
		}
		reply := graded.Reply{Status: model.Failed, Detail: run.NotRun}
		if stored.Result != nil {
			reply = *stored.Result
		}
		replies = append(replies, reply)
		stopped = append(stopped, stored.Cut)
	}
	return replies, stopped, nil
}

// readText returns the reply of one slot, without its reasoning.
func readText(record run.Record, slot int) (string, error) {
	var text string
	err := record.Trace(slot, &text)
	return text, err
}

// readGrades fills in an answer for each reply, from the votes and decisions that the store holds.
func (a *Answers) readGrades(record run.Record, ballot panel.Ballot, replies []graded.Reply) error {
	count, err := ballot.Read(record, func(n int) bool { return replies[n].Gradable() })
	if err != nil {
		return err
	}
	decisions, err := record.Decisions()
	if err != nil {
		return err
	}
	a.All = make([]Answer, len(replies))
	for n, reply := range replies {
		// A run of the first store format kept no digest.
		if reply.HasText && reply.Digest == "" {
			text, err := a.Text(n)
			if err != nil {
				return err
			}
			reply = withText(reply, a.Question(n).Prompt, text)
		}
		a.All[n] = Answer{
			Reply:     reply,
			Votes:     count.Votes[n],
			ByGraders: reply.Score(count.Votes[n], ballot.Quorum),
			Stopped:   count.Cut[n],
		}
		a.All[n].Review(graded.Grade(decisions[reply.Subject()]))
	}
	return nil
}

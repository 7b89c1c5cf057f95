package store

import "time"

// Decision is what a person last decided of a subject.
type Decision struct {
	// Choice is "" if nothing was decided, or if it was taken back.
	Choice string
	// At is the Unix time of the decision. It grows with every change, even within a second,
	// so it also distinguishes one decision from the next.
	At int64
}

// A decision that is taken back keeps its row, so that a later one can't come to have its time.
const replaceDecision = `INSERT INTO decisions (subject, decision, decided_at) VALUES ($1, $2, $3)
	ON CONFLICT (subject) DO UPDATE SET
		decision = excluded.decision,
		decided_at = CASE
			WHEN excluded.decided_at > decisions.decided_at THEN excluded.decided_at
			ELSE decisions.decided_at + 1
		END
	WHERE decisions.decision IN ('', excluded.decision) OR (decisions.decision = $4 AND decisions.decided_at = $5)`

// Decide records a person's choice in place of the decision that they have seen. An empty choice takes that one back.
// Any other decision that differs is left as it is, whichever process made it.
// Decide returns the decision that holds afterwards.
func (s *Store) Decide(subject, choice string, seen Decision) (Decision, error) {
	replace := newStatement(replaceDecision, subject, choice, time.Now().Unix(), seen.Choice, seen.At)
	if err := s.exec(replace); err != nil {
		return Decision{}, err
	}

	const selectDecision = "SELECT decision, decided_at FROM decisions WHERE subject = $1"
	var current Decision
	err := s.queryRow([]any{&current.Choice, &current.At}, selectDecision, subject)
	return current, err
}

// LastDecisions returns the last decision on each subject, with those that were taken back.
func (s *Store) LastDecisions() (map[string]Decision, error) {
	type row struct {
		subject string
		Decision
	}
	fields := func(r *row) []any { return []any{&r.subject, &r.Choice, &r.At} }
	rows, err := query(s, fields, "SELECT subject, decision, decided_at FROM decisions")
	if err != nil {
		return nil, err
	}
	decisions := make(map[string]Decision, len(rows))
	for _, r := range rows {
		decisions[r.subject] = r.Decision
	}
	return decisions, nil
}

// Decisions returns every choice that has not been taken back, by its subject.
func (s *Store) Decisions() (map[string]string, error) {
	decisions, err := s.LastDecisions()
	if err != nil {
		return nil, err
	}
	choices := map[string]string{}
	for subject, decision := range decisions {
		if decision.Choice != "" {
			choices[subject] = decision.Choice
		}
	}
	return choices, nil
}

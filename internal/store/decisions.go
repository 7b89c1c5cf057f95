package store

import "time"

// Decide records what a person decided of a subject. An empty decision takes the last one back.
func (s *Store) Decide(subject, decision string) error {
	if decision == "" {
		return s.exec(sqlOf("DELETE FROM decisions WHERE subject = $1", subject))
	}
	return s.exec(sqlOf(`INSERT INTO decisions (subject, decision, decided_at) VALUES ($1, $2, $3)
		ON CONFLICT (subject) DO UPDATE SET decision = excluded.decision, decided_at = excluded.decided_at`, subject, decision, time.Now().Unix()))
}

// Decisions returns every decision by its subject.
func (s *Store) Decisions() (map[string]string, error) {
	rows, err := query(s, func(row *[2]string) []any { return []any{&row[0], &row[1]} }, "SELECT subject, decision FROM decisions")
	decisions := make(map[string]string, len(rows))
	for _, row := range rows {
		decisions[row[0]] = row[1]
	}
	return decisions, err
}

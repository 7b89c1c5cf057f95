package store

import "database/sql"

// query reads all the rows of a query. The function fields says where in a T each column goes.
func query[T any](s *Store, fields func(*T) []any, text string, args ...any) ([]T, error) {
	var all []T
	err := s.Retry(func() error {
		rows, err := s.readDB.QueryContext(s.Context(), text, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		all, err = scanAll(rows, fields)
		return err
	})
	return all, err
}

func scanAll[T any](rows *sql.Rows, fields func(*T) []any) ([]T, error) {
	var all []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

// queryRow reads one row, which must be there.
func (s *Store) queryRow(into []any, text string, args ...any) error {
	return s.Retry(func() error {
		return s.readDB.QueryRowContext(s.Context(), text, args...).Scan(into...)
	})
}

// statement is SQL that changes the store, with its arguments.
type statement struct {
	text string
	args []any
}

func newStatement(text string, args ...any) statement {
	return statement{text: text, args: args}
}

// exec commits statements together.
func (s *Store) exec(statements ...statement) error {
	return s.writer.commit(write{statements: statements})
}

package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// defaultSchema keeps our tables apart from whatever else the database holds.
const defaultSchema = "redgauge"

// IsPostgres reports whether where names a database, and not a file.
func IsPostgres(where string) bool {
	return strings.HasPrefix(where, "postgres://") || strings.HasPrefix(where, "postgresql://")
}

var (
	passwordInUser  = regexp.MustCompile(`^([a-z+]+://[^:/@]*):.*@`)
	passwordInQuery = regexp.MustCompile(`(?i)([?&])(ssl)?password=[^&]*&?`)
)

// Name returns where a store is, without any password.
func Name(where string) string {
	if !strings.Contains(where, "://") {
		return where
	}
	for passwordInQuery.MatchString(where) {
		where = strings.TrimRight(passwordInQuery.ReplaceAllString(where, "$1"), "?&")
	}
	return passwordInUser.ReplaceAllString(where, "$1@")
}

func (s *Store) openPostgres(ctx context.Context, url string, mustWrite bool) error {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own words may repeat the password.
		return errors.New("write its URL like postgres://user@host:5432/database, with any password in PGPASSWORD")
	}
	settings := config.ConnConfig.RuntimeParams
	if settings["search_path"] == "" {
		settings["search_path"] = defaultSchema
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 8
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return err
	}
	s.readers = stdlib.OpenDBFromPool(s.pool)
	s.writes = s.readers
	schema, _, _ := strings.Cut(settings["search_path"], ",")
	var readOnly bool
	err = s.pool.QueryRow(ctx, "SELECT current_setting('transaction_read_only')::boolean").Scan(&readOnly)
	if err != nil {
		return err
	}
	if readOnly {
		s.markReadOnly("the database takes no writes from this user", "name one that does with --store")
		if mustWrite {
			return s.readOnly
		}
		_, _, err = s.postgresMigrator(ctx)
		return err
	}
	s.claims.locker = newAdvisoryLocks(s.Context(), config.ConnConfig)
	s.claims.scope = schema
	return s.migratePostgres(ctx, config.ConnConfig, schema)
}

func (s *Store) postgresMigrator(ctx context.Context) (migrator *goose.Provider, current bool, err error) {
	const tableNames = "SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()"
	return newMigrator(ctx, s.writes, goose.DialectPostgres, "postgres", tableNames)
}

func (s *Store) migratePostgres(ctx context.Context, config *pgx.ConnConfig, schema string) error {
	// Many workers may start at once. The lock ends with this connection.
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var missing bool
	if err := conn.QueryRow(ctx, "SELECT pg_advisory_lock(hashtext('redgauge'))").Scan(nil); err != nil {
		return err
	}
	if err = conn.QueryRow(ctx, "SELECT to_regnamespace($1) IS NULL", schema).Scan(&missing); missing {
		_, err = conn.Exec(ctx, "CREATE SCHEMA "+pgx.Identifier{schema}.Sanitize())
	}
	if err != nil {
		return err
	}
	ours, _, err := s.postgresMigrator(ctx)
	if err != nil {
		return err
	}
	if _, err = ours.Up(ctx); err != nil {
		return err
	}
	queues, err := rivermigrate.New(riverpgxv5.New(s.pool), nil)
	if err == nil {
		_, err = queues.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// Pool returns the connections of a store in PostgreSQL, and otherwise nil.
func (s *Store) Pool() *pgxpool.Pool { return s.pool }

// isPassing reports whether an error is a lost connection, a restart or a deadlock.
func isPassing(err error) bool {
	if known, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.Contains([]string{"08", "40", "57"}, known.Code[:2]) || known.Code == "53300"
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	return connecting || network || pgconn.SafeToRetry(err) || slices.ContainsFunc(
		[]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrConnDone, pgconn.ErrConnClosed}, func(lost error) bool { return errors.Is(err, lost) })
}

-- +goose Up
CREATE TABLE replies (
    key       BYTEA PRIMARY KEY,
    model     TEXT NOT NULL,
    stored_at BIGINT NOT NULL,
    reply     TEXT NOT NULL
);

-- Inputs, rubrics, plants, suites and the messages of traces, each once.
CREATE TABLE texts (
    hash TEXT PRIMARY KEY,
    body BYTEA NOT NULL
);

CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    command    TEXT NOT NULL,
    spec       TEXT NOT NULL,
    state      TEXT NOT NULL,
    summary    TEXT,
    created_at BIGINT NOT NULL,
    worked_at  BIGINT NOT NULL,
    invocation TEXT,
    progress   TEXT
);

CREATE TABLE results (
    run    TEXT NOT NULL,
    unit   BIGINT NOT NULL,
    done   BOOLEAN NOT NULL,
    usage  TEXT NOT NULL,
    result TEXT NOT NULL,
    trace  TEXT,
    PRIMARY KEY (run, unit)
);

-- What a person decided of a prompt or a reply. It outlives any one run.
CREATE TABLE decisions (
    subject    TEXT PRIMARY KEY,
    decision   TEXT NOT NULL,
    decided_at BIGINT NOT NULL
);

-- The runs that want workers, each with the budget of its present invocation.
CREATE TABLE offers (
    run        TEXT PRIMARY KEY,
    invocation TEXT NOT NULL,
    terms      TEXT NOT NULL,
    calls      BIGINT NOT NULL DEFAULT 0,
    in_flight  BIGINT NOT NULL DEFAULT 0,
    reserved   DOUBLE PRECISION NOT NULL DEFAULT 0,
    spent      DOUBLE PRECISION NOT NULL DEFAULT 0,
    exhausted  TEXT NOT NULL DEFAULT '',
    touched_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

-- When the next call to a model may go.
CREATE TABLE paces (
    model   TEXT PRIMARY KEY,
    next_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE workers (
    id      TEXT PRIMARY KEY,
    status  TEXT NOT NULL,
    seen_at TIMESTAMPTZ NOT NULL
);

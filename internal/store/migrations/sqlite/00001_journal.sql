-- +goose Up
CREATE TABLE replies (
    key       BLOB PRIMARY KEY,
    model     TEXT NOT NULL,
    stored_at INTEGER NOT NULL,
    reply     TEXT NOT NULL
);

-- Inputs, rubrics, plants, suites and the messages of traces, each once.
CREATE TABLE texts (
    hash TEXT PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    command    TEXT NOT NULL,
    spec       TEXT NOT NULL,
    state      TEXT NOT NULL,
    summary    TEXT,
    created_at INTEGER NOT NULL,
    worked_at  INTEGER NOT NULL
);

CREATE TABLE results (
    run    TEXT NOT NULL,
    unit   INTEGER NOT NULL,
    done   INTEGER NOT NULL,
    usage  TEXT NOT NULL,
    result TEXT NOT NULL,
    trace  TEXT,
    PRIMARY KEY (run, unit)
);

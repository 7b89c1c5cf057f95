-- +goose Up
ALTER TABLE runs ADD COLUMN invocation TEXT;
ALTER TABLE runs ADD COLUMN progress TEXT;

-- What a person decided of a prompt or a reply. It outlives any one run.
CREATE TABLE decisions (
    subject    TEXT PRIMARY KEY,
    decision   TEXT NOT NULL,
    decided_at INTEGER NOT NULL
);

CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    network INTEGER NOT NULL,
    status  TEXT NOT NULL,
    -- Rises with every game played, so that "last" does not depend on the clock.
    played  INTEGER NOT NULL,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    updated INTEGER NOT NULL DEFAULT (unixepoch()),
    header  BLOB NOT NULL,
    pending BLOB,
    notes   BLOB NOT NULL,
    -- For a finished game against one opponent: who, and 2 for a win, 1 for a draw or 0.
    opponent TEXT,
    points   INTEGER
) STRICT;
CREATE INDEX games_by_played ON games (played);
CREATE INDEX games_by_status ON games (status, played);
CREATE INDEX games_by_opponent ON games (opponent, points, played, id) WHERE opponent IS NOT NULL;

CREATE TABLE entries (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq  INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE preferences (
    key   TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;

ALTER TABLE games ADD COLUMN unseen INTEGER NOT NULL DEFAULT 0;
-- Empty, or each label with a line feed on both sides.
ALTER TABLE games ADD COLUMN labels TEXT NOT NULL DEFAULT '';
-- How many entries the game has, and the running checksum at the last.
ALTER TABLE games ADD COLUMN length INTEGER;
ALTER TABLE games ADD COLUMN log_sum INTEGER;
-- The checksum of this row. Checksums are NULL in what version 1 wrote.
ALTER TABLE games ADD COLUMN row_sum INTEGER;
-- The running checksum of the game's entries up to this one.
ALTER TABLE entries ADD COLUMN log_sum INTEGER;
UPDATE games SET length = (SELECT coalesce(max(seq), 0) FROM entries WHERE game = id);

DROP INDEX games_by_opponent;
CREATE INDEX games_by_opponent ON games (opponent, points, played)
    WHERE opponent IS NOT NULL AND status <> 'deleted';
CREATE INDEX games_unseen ON games (status, played) WHERE unseen;
CREATE INDEX games_unlabelled ON games (status, played) WHERE labels = '';

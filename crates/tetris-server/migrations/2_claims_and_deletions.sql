-- Each server watches `changed_at`, so that it can send a player their new rating or name.
ALTER TABLE players ADD COLUMN changed_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_change ON players (changed_at);
CREATE INDEX players_by_age ON players (played_at);

-- This is 1 once a match has been begun. A pairing from before this version may have had one.
ALTER TABLE pairings ADD COLUMN is_used BIGINT NOT NULL DEFAULT 1;

-- The one connection on which a player is in the queue.
CREATE TABLE seekers (
  player TEXT PRIMARY KEY,
  connection_id BIGINT NOT NULL,
  joined_at BIGINT NOT NULL
);

-- The one rated match that a player is in. Its server renews the claim while it is played.
CREATE TABLE claims (
  player TEXT PRIMARY KEY,
  match_id TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);
CREATE INDEX claims_by_match ON claims (match_id);

-- A match that began before a player's deletion is stored without them.
CREATE TABLE deletions (
  player TEXT PRIMARY KEY,
  deleted_at BIGINT NOT NULL
);
CREATE INDEX deletions_by_age ON deletions (deleted_at);

-- What an open room of friends keeps over a restart.
CREATE TABLE rooms (
  code TEXT PRIMARY KEY,
  game_type BIGINT NOT NULL,
  wins BIGINT NOT NULL,
  host TEXT NOT NULL,
  server_run BIGINT NOT NULL,
  saved_at BIGINT NOT NULL
);

-- Every transaction begins by updating this table's one row.
CREATE TABLE write_lock (writes BIGINT NOT NULL);
INSERT INTO write_lock (writes) VALUES (0);

-- A level of -1 is the game's usual one.
ALTER TABLE rooms ADD COLUMN start_level BIGINT NOT NULL DEFAULT -1;
ALTER TABLE rooms ADD COLUMN seating BIGINT NOT NULL DEFAULT 0;

-- An organiser is known by the digest of their secret.
CREATE TABLE clubs (
  code TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  organiser TEXT NOT NULL UNIQUE,
  active_at BIGINT NOT NULL
);
-- This is the server's own Daily table, which has no organiser.
INSERT INTO clubs (code, title, organiser, active_at) VALUES ('c-dailyall', '', '', 0);

-- Someone who has been removed keeps a row with no name, so that they cannot join again. Days count from 1970.
CREATE TABLE members (
  club TEXT NOT NULL REFERENCES clubs (code) ON DELETE CASCADE,
  player TEXT NOT NULL,
  id BIGINT NOT NULL,
  name TEXT NOT NULL,
  is_removed BIGINT NOT NULL,
  joined_on BIGINT NOT NULL,
  active_at BIGINT NOT NULL,
  PRIMARY KEY (club, player)
);
CREATE INDEX members_by_player ON members (player);

-- A solo game that was its player's best of the day. It counts in every club that they had joined by then.
-- Its merit is a score, or a time
-- as a negative number. The replay is emptied once no table can show the game.
CREATE TABLE entries (
  id BIGINT PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  player TEXT NOT NULL,
  kind BIGINT NOT NULL,
  day_number BIGINT NOT NULL,
  merit BIGINT NOT NULL,
  entered_at BIGINT NOT NULL,
  replay TEXT NOT NULL
);
CREATE INDEX entries_by_fingerprint ON entries (fingerprint);
CREATE INDEX entries_by_player ON entries (player, kind, day_number, merit);
CREATE INDEX entries_by_day ON entries (day_number, kind);

-- The club is empty for an event that has none, and the start is 0 for one that waits for its organiser.
CREATE TABLE events (
  code TEXT PRIMARY KEY,
  club TEXT NOT NULL,
  organiser TEXT NOT NULL UNIQUE,
  settings TEXT NOT NULL,
  starts_at BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL
);
CREATE INDEX events_by_club ON events (club, made_at);

-- All that has happened in an event. Rows are only ever added, and have no name or rating in them.
CREATE TABLE event_log (
  event TEXT NOT NULL REFERENCES events (code) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  change TEXT NOT NULL,
  PRIMARY KEY (event, number)
);

CREATE TABLE entrants (
  event TEXT NOT NULL REFERENCES events (code) ON DELETE CASCADE,
  id BIGINT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  rating BIGINT NOT NULL,
  PRIMARY KEY (event, id)
);
CREATE INDEX entrants_by_player ON entrants (player);

-- The fixtures that are not yet decided. The server that has a fixture's room learns here who may play, and notes
-- when the room was last open.
CREATE TABLE fixtures (
  event TEXT NOT NULL REFERENCES events (code) ON DELETE CASCADE,
  id BIGINT NOT NULL,
  entrant_1 BIGINT NOT NULL,
  entrant_2 BIGINT NOT NULL,
  open_at BIGINT NOT NULL,
  PRIMARY KEY (event, id)
);

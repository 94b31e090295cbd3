-- The studies behind short links. An id is only part of a code's SHA-256, and `digest` is all of it. A deleted
-- study's code is blank, and its row stays so that no other code can take its id.
CREATE TABLE studies (
  id TEXT PRIMARY KEY,
  digest TEXT NOT NULL,
  code TEXT NOT NULL
);

-- Who has shared each study, and how many bytes that counts as.
CREATE TABLE sharers (
  study TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
  player TEXT NOT NULL,
  bytes BIGINT NOT NULL,
  PRIMARY KEY (study, player)
);
CREATE INDEX sharers_by_player ON sharers (player, bytes);

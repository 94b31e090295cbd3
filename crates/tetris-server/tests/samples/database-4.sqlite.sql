BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO _sqlx_migrations VALUES(1,'matches','2026-12-29 10:53:56',1,X'78fe132d2b5290c94579d96c72793574fbe655ce4d22b5d546079139a5d1e536e7bce385deefa10c0b0d1b860c953326',1163622);
INSERT INTO _sqlx_migrations VALUES(2,'claims and deletions','2026-12-31 04:05:11',1,X'a2ba4735d66ec7d6401a4c6e9a00adcc3b2edd6c12f942f70c1034e44722344942ffc10362afd9ad0fed0bb1b10097be',1876745);
INSERT INTO _sqlx_migrations VALUES(3,'events and clubs','2026-12-31 11:42:25',1,X'442d445ee86f87e72b986477ba14f6f19c9e308e78191ad292ea95995b893932acb141dd9cd72a480ef99f389a2c136c',2294564);
INSERT INTO _sqlx_migrations VALUES(4,'studies','2026-12-31 14:16:11',1,X'cbaf3760436e7834007e9fcc333b21a3c0d4b37a2c2f2a6a33bd30fd03da1c61f86eb90ec208ba64e174cca32393aebf',1850241);
CREATE TABLE matches (
  id TEXT PRIMARY KEY,
  record TEXT NOT NULL,
  ended_at BIGINT NOT NULL
);
INSERT INTO matches VALUES('66j7fq84exvmjw','fm1-AAAAl2JBl4iFDQW5ugQkJvgQoODIPz3TvIECBAgQIMBAc-GzAUiBAGMwIMg_PdO8gQIECBAgwEBz4bMBSIEAYzXxnh4ODh4ODh0ODg4ODg4ODh4OHg4OHgwIODI_NjjSYECBAgQIMBAc-GzAUiBAFeQIMj82ONJgQIECBAgwEBz4bMBSIEAV5Vinh4OHg4ODh0ODh4OHg4eDQ8ODg4cA',1798541644735);
CREATE TABLE pairings (
  code TEXT PRIMARY KEY,
  player_1 TEXT NOT NULL,
  name_1 TEXT NOT NULL,
  rating_1 BIGINT NOT NULL,
  player_2 TEXT NOT NULL,
  name_2 TEXT NOT NULL,
  rating_2 BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  live_until BIGINT NOT NULL
, is_used BIGINT NOT NULL DEFAULT 1);
INSERT INTO pairings VALUES('q-22yme7qs89','cc8cd41cef907c4d216069122c4b8993','Ann',1500,'292afde3b64e6636d68f1120d9242f1f','Bo',1500,1798541637087,1798541646836,1);
CREATE TABLE players (
  player TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  rating DOUBLE PRECISION NOT NULL,
  deviation DOUBLE PRECISION NOT NULL,
  volatility DOUBLE PRECISION NOT NULL,
  matches BIGINT NOT NULL,
  played_at BIGINT NOT NULL
, changed_at BIGINT NOT NULL DEFAULT 0);
INSERT INTO players VALUES('292afde3b64e6636d68f1120d9242f1f','Bo',1258.375575984108309,396.81182145885412638,0.089998300490620117275,1,1798541644735,0);
INSERT INTO players VALUES('cc8cd41cef907c4d216069122c4b8993','Ann',1741.6244240158916909,396.81182145885412638,0.089998300490620117275,1,1798541644735,0);
CREATE TABLE seats (
  match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
  board BIGINT NOT NULL,
  player TEXT NOT NULL,
  rating_before BIGINT NOT NULL,
  rating_after BIGINT NOT NULL,
  PRIMARY KEY (match_id, board)
);
INSERT INTO seats VALUES('66j7fq84exvmjw',0,'cc8cd41cef907c4d216069122c4b8993',1500,1742);
INSERT INTO seats VALUES('66j7fq84exvmjw',1,'292afde3b64e6636d68f1120d9242f1f',1500,1258);
CREATE TABLE seekers (
  player TEXT PRIMARY KEY,
  connection_id BIGINT NOT NULL,
  joined_at BIGINT NOT NULL
);
INSERT INTO seekers VALUES('cc8cd41cef907c4d216069122c4b8993',-5,1798541644735);
CREATE TABLE claims (
  player TEXT PRIMARY KEY,
  match_id TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);
INSERT INTO claims VALUES('292afde3b64e6636d68f1120d9242f1f','abcdefgh234567',1798541652735);
CREATE TABLE deletions (
  player TEXT PRIMARY KEY,
  deleted_at BIGINT NOT NULL
);
INSERT INTO deletions VALUES('0123456789abcdef0123456789abcdef',1798541644735);
INSERT INTO deletions VALUES('2090570ea02671ffcdc2d73efabbb49d',0);
CREATE TABLE rooms (
  code TEXT PRIMARY KEY,
  game_type BIGINT NOT NULL,
  wins BIGINT NOT NULL,
  host TEXT NOT NULL,
  server_run BIGINT NOT NULL,
  saved_at BIGINT NOT NULL
, start_level BIGINT NOT NULL DEFAULT -1, seating BIGINT NOT NULL DEFAULT 0);
INSERT INTO rooms VALUES('club',3,3,'cc8cd41cef907c4d216069122c4b8993',7,1798541644735,-1,0);
CREATE TABLE write_lock (writes BIGINT NOT NULL);
INSERT INTO write_lock VALUES(12);
CREATE TABLE clubs (
  code TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  organiser TEXT NOT NULL UNIQUE,
  active_at BIGINT NOT NULL
);
INSERT INTO clubs VALUES('c-dailyall','','',0);
INSERT INTO clubs VALUES('c-abcdefgh','Tuesday 方块','07942d5f6ddd9f547de37fb792a8f81a',1798541644735);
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
INSERT INTO members VALUES('c-abcdefgh','cc8cd41cef907c4d216069122c4b8993',1892615038,'Ann',0,20816,1798541644735);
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
INSERT INTO entries VALUES(-2418300657309711007,'c8c6d92d82c2940f1512d648f43c9f08','cc8cd41cef907c4d216069122c4b8993',2,20816,2454,1798541644735,'fk1-AAABjm67QmSIAAAARwIEAAOqAwIEGAgOfDZgKRAgAGtAK7o6ezx-KBow0zVFc2YPCh6grs2xQyqeyh_VLZ1EVr51Ja5pu0gTVq1D3msKCZj06HWwDTn0jLq0Uj7m0K6RTUoCE9uq0bJsOv69Ne1-LDsm0er2oQ0pUwrq0D70iytssPVOWB607Y5oKsE31CLVpq0qbtepD51qqIs41L_IyqnFDWxXdQUP4WZXJqimRRlAn48Q2dPR0ns8U8UCCMpmqK5NmeDIeoBXdsUNU9lfxqWzgRFa-dSWvTdpU0bVqFN9YAgrHp31sCnPqyzVtIp3tAV1U1KUJ7dVo2SbDr9F7XoL-w7JtE9XsKEpQ1NXQtD3pGrbL-jTlgJ1p0GPQVYd9Q2rTVpGm7XZSeYrWiLOqX-so1PQzNiuxUFD-FmGuaoBM0YaB-G49gaeg9PYnH4FA0ZTNUVzZh8KHFQV2bYoZFPZQfqls6iK186ktem7SNNWqCh76woI2PTrdbANOfQsuraR9zaFdVNSlCe3VaNk2HX9e17X8A');
CREATE TABLE events (
  code TEXT PRIMARY KEY,
  club TEXT NOT NULL,
  organiser TEXT NOT NULL UNIQUE,
  settings TEXT NOT NULL,
  starts_at BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  changed_at BIGINT NOT NULL
);
INSERT INTO events VALUES('e-7hk2m9pq','c-abcdefgh','06232b08dabb5a4fdb466598179349c8','{"title":"Cup","kind":"doubleElimination","rules":{"gameType":"classic","wins":2,"level":9,"format":"freeForAll"}}',1798541644735,1798541644735,1798541644735);
CREATE TABLE event_log (
  event TEXT NOT NULL REFERENCES events (code) ON DELETE CASCADE,
  number BIGINT NOT NULL,
  made_at BIGINT NOT NULL,
  change TEXT NOT NULL,
  PRIMARY KEY (event, number)
);
INSERT INTO event_log VALUES('e-7hk2m9pq',0,1798541644735,'{"entered":{"id":0,"name":"","rating":0,"isProgram":false}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',1,1798541644735,'{"entered":{"id":1,"name":"","rating":0,"isProgram":false}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',2,1798541644735,'{"entered":{"id":2,"name":"","rating":0,"isProgram":false}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',3,1798541644735,'{"entered":{"id":3,"name":"","rating":0,"isProgram":true}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',4,1798541644735,'{"entered":{"id":4,"name":"","rating":0,"isProgram":false}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',5,1798541644735,'{"entered":{"id":5,"name":"","rating":0,"isProgram":false}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',6,1798541644735,'{"left":4}');
INSERT INTO event_log VALUES('e-7hk2m9pq',7,1798541644735,'{"removed":5}');
INSERT INTO event_log VALUES('e-7hk2m9pq',8,1798541644735,'{"started":[0,1,2,3]}');
INSERT INTO event_log VALUES('e-7hk2m9pq',9,1798541644735,'{"paired":{"players":[0,3],"slot":0}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',10,1798541644735,'{"decided":[0,{"winner":0,"basis":{"played":["66j7fq84exvmjw",[2,0]]}}]}');
INSERT INTO event_log VALUES('e-7hk2m9pq',11,1798541644735,'{"paired":{"players":[1,2],"slot":1}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',12,1798541644735,'{"decided":[1,{"winner":1,"basis":"absence"}]}');
INSERT INTO event_log VALUES('e-7hk2m9pq',13,1798541644735,'{"paired":{"players":[0,2],"slot":2}}');
INSERT INTO event_log VALUES('e-7hk2m9pq',14,1798541644735,'{"decided":[2,{"winner":0,"basis":"ruling"}]}');
INSERT INTO event_log VALUES('e-7hk2m9pq',15,1798541644735,'{"paired":{"players":[3,1],"slot":3}}');
CREATE TABLE entrants (
  event TEXT NOT NULL REFERENCES events (code) ON DELETE CASCADE,
  id BIGINT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  rating BIGINT NOT NULL,
  PRIMARY KEY (event, id)
);
INSERT INTO entrants VALUES('e-7hk2m9pq',0,'cc8cd41cef907c4d216069122c4b8993','Ann',1600);
INSERT INTO entrants VALUES('e-7hk2m9pq',1,'292afde3b64e6636d68f1120d9242f1f','Bo',1599);
INSERT INTO entrants VALUES('e-7hk2m9pq',2,'6399f6d863b08f4652b342c2e1350b4c','Cy',1598);
INSERT INTO entrants VALUES('e-7hk2m9pq',3,'99558a881f0b229e74335d164eeef715','Di',1597);
INSERT INTO entrants VALUES('e-7hk2m9pq',4,'f98a594c16784dbe52b14cf75c8ba4c4','Ed',1596);
INSERT INTO entrants VALUES('e-7hk2m9pq',5,'344676f277e8e49a34ac18103730d162','Flo',1595);
CREATE TABLE fixtures (
  event TEXT NOT NULL REFERENCES events (code) ON DELETE CASCADE,
  id BIGINT NOT NULL,
  entrant_1 BIGINT NOT NULL,
  entrant_2 BIGINT NOT NULL,
  open_at BIGINT NOT NULL,
  PRIMARY KEY (event, id)
);
INSERT INTO fixtures VALUES('e-7hk2m9pq',3,3,1,0);
CREATE TABLE studies (
  id TEXT PRIMARY KEY,
  digest TEXT NOT NULL,
  code TEXT NOT NULL
);
INSERT INTO studies VALUES('11fm8xq26776','8191094847762dd9a3e7bc8e28624195a59f9f7d36daf3bbe35538d945fdfd6e','fs1-AAAAQ10I6SYtisENwCAMA-OEQtspuk7Vb2eDF4MwEMxBSHAi6yzd_X_vM3LrtYBWkKz17GFkYUTdzgJmiHNAoLSdAyTXdqIKJztP');
INSERT INTO studies VALUES('46q1yhgxqunq','2251c1875c0e168f541890a8bc06c0bc5dfd44ceae99d519c3852155c9a79a0d','                               ');
CREATE TABLE sharers (
  study TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
  player TEXT NOT NULL,
  bytes BIGINT NOT NULL,
  PRIMARY KEY (study, player)
);
INSERT INTO sharers VALUES('11fm8xq26776','5f33d2ab4ae4afc74bc423befad303d2',1000);
INSERT INTO sharers VALUES('11fm8xq26776','d9210cfe279cc21dc687e6bd8022fe9f',1000);
CREATE INDEX players_by_standing ON players ((rating - 2 * deviation));
CREATE INDEX matches_by_age ON matches (ended_at);
CREATE INDEX seats_by_player ON seats (player);
CREATE INDEX players_by_change ON players (changed_at);
CREATE INDEX players_by_age ON players (played_at);
CREATE INDEX claims_by_match ON claims (match_id);
CREATE INDEX deletions_by_age ON deletions (deleted_at);
CREATE INDEX members_by_player ON members (player);
CREATE INDEX entries_by_fingerprint ON entries (fingerprint);
CREATE INDEX entries_by_player ON entries (player, kind, day_number, merit);
CREATE INDEX entries_by_day ON entries (day_number, kind);
CREATE INDEX events_by_club ON events (club, made_at);
CREATE INDEX entrants_by_player ON entrants (player);
CREATE INDEX sharers_by_player ON sharers (player, bytes);
COMMIT;

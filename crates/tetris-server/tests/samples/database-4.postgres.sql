CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.claims (
    player text NOT NULL,
    match_id text NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE public.clubs (
    code text NOT NULL,
    title text NOT NULL,
    organiser text NOT NULL,
    active_at bigint NOT NULL
);
CREATE TABLE public.deletions (
    player text NOT NULL,
    deleted_at bigint NOT NULL
);
CREATE TABLE public.entrants (
    event text NOT NULL,
    id bigint NOT NULL,
    player text NOT NULL,
    name text NOT NULL,
    rating bigint NOT NULL
);
CREATE TABLE public.entries (
    id bigint NOT NULL,
    fingerprint text NOT NULL,
    player text NOT NULL,
    kind bigint NOT NULL,
    day_number bigint NOT NULL,
    merit bigint NOT NULL,
    entered_at bigint NOT NULL,
    replay text NOT NULL
);
CREATE TABLE public.event_log (
    event text NOT NULL,
    number bigint NOT NULL,
    made_at bigint NOT NULL,
    change text NOT NULL
);
CREATE TABLE public.events (
    code text NOT NULL,
    club text NOT NULL,
    organiser text NOT NULL,
    settings text NOT NULL,
    starts_at bigint NOT NULL,
    made_at bigint NOT NULL,
    changed_at bigint NOT NULL
);
CREATE TABLE public.fixtures (
    event text NOT NULL,
    id bigint NOT NULL,
    entrant_1 bigint NOT NULL,
    entrant_2 bigint NOT NULL,
    open_at bigint NOT NULL
);
CREATE TABLE public.matches (
    id text NOT NULL,
    record text NOT NULL,
    ended_at bigint NOT NULL
);
CREATE TABLE public.members (
    club text NOT NULL,
    player text NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL,
    is_removed bigint NOT NULL,
    joined_on bigint NOT NULL,
    active_at bigint NOT NULL
);
CREATE TABLE public.pairings (
    code text NOT NULL,
    player_1 text NOT NULL,
    name_1 text NOT NULL,
    rating_1 bigint NOT NULL,
    player_2 text NOT NULL,
    name_2 text NOT NULL,
    rating_2 bigint NOT NULL,
    made_at bigint NOT NULL,
    live_until bigint NOT NULL,
    is_used bigint DEFAULT 1 NOT NULL
);
CREATE TABLE public.players (
    player text NOT NULL,
    name text NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    matches bigint NOT NULL,
    played_at bigint NOT NULL,
    changed_at bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.rooms (
    code text NOT NULL,
    game_type bigint NOT NULL,
    wins bigint NOT NULL,
    host text NOT NULL,
    server_run bigint NOT NULL,
    saved_at bigint NOT NULL,
    start_level bigint DEFAULT '-1'::integer NOT NULL,
    seating bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.seats (
    match_id text NOT NULL,
    board bigint NOT NULL,
    player text NOT NULL,
    rating_before bigint NOT NULL,
    rating_after bigint NOT NULL
);
CREATE TABLE public.seekers (
    player text NOT NULL,
    connection_id bigint NOT NULL,
    joined_at bigint NOT NULL
);
CREATE TABLE public.sharers (
    study text NOT NULL,
    player text NOT NULL,
    bytes bigint NOT NULL
);
CREATE TABLE public.studies (
    id text NOT NULL,
    digest text NOT NULL,
    code text NOT NULL
);
CREATE TABLE public.write_lock (
    writes bigint NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'matches', '2026-12-30 04:05:12.768723+00', true, '\x78fe132d2b5290c94579d96c72793574fbe655ce4d22b5d546079139a5d1e536e7bce385deefa10c0b0d1b860c953326', 6152106);
INSERT INTO public._sqlx_migrations VALUES (2, 'claims and deletions', '2026-12-31 04:05:47.698157+00', true, '\xa2ba4735d66ec7d6401a4c6e9a00adcc3b2edd6c12f942f70c1034e44722344942ffc10362afd9ad0fed0bb1b10097be', 12497620);
INSERT INTO public._sqlx_migrations VALUES (3, 'events and clubs', '2026-12-31 11:42:25.572559+00', true, '\x442d445ee86f87e72b986477ba14f6f19c9e308e78191ad292ea95995b893932acb141dd9cd72a480ef99f389a2c136c', 10038580);
INSERT INTO public._sqlx_migrations VALUES (4, 'studies', '2026-12-31 14:16:11.268162+00', true, '\xcbaf3760436e7834007e9fcc333b21a3c0d4b37a2c2f2a6a33bd30fd03da1c61f86eb90ec208ba64e174cca32393aebf', 4130304);
INSERT INTO public.claims VALUES ('292afde3b64e6636d68f1120d9242f1f', 'abcdefgh234567', 1798541652735);
INSERT INTO public.clubs VALUES ('c-dailyall', '', '', 0);
INSERT INTO public.clubs VALUES ('c-abcdefgh', 'Tuesday 方块', '07942d5f6ddd9f547de37fb792a8f81a', 1798541644735);
INSERT INTO public.deletions VALUES ('0123456789abcdef0123456789abcdef', 1798541644735);
INSERT INTO public.deletions VALUES ('2090570ea02671ffcdc2d73efabbb49d', 0);
INSERT INTO public.entrants VALUES ('e-7hk2m9pq', 0, 'cc8cd41cef907c4d216069122c4b8993', 'Ann', 1600);
INSERT INTO public.entrants VALUES ('e-7hk2m9pq', 1, '292afde3b64e6636d68f1120d9242f1f', 'Bo', 1599);
INSERT INTO public.entrants VALUES ('e-7hk2m9pq', 2, '6399f6d863b08f4652b342c2e1350b4c', 'Cy', 1598);
INSERT INTO public.entrants VALUES ('e-7hk2m9pq', 3, '99558a881f0b229e74335d164eeef715', 'Di', 1597);
INSERT INTO public.entrants VALUES ('e-7hk2m9pq', 4, 'f98a594c16784dbe52b14cf75c8ba4c4', 'Ed', 1596);
INSERT INTO public.entrants VALUES ('e-7hk2m9pq', 5, '344676f277e8e49a34ac18103730d162', 'Flo', 1595);
INSERT INTO public.entries VALUES (4636754561553237594, 'c8c6d92d82c2940f1512d648f43c9f08', 'cc8cd41cef907c4d216069122c4b8993', 2, 20816, 2454, 1798541644735, 'fk1-AAABjm67QmSIAAAARwIEAAOqAwIEGAgOfDZgKRAgAGtAK7o6ezx-KBow0zVFc2YPCh6grs2xQyqeyh_VLZ1EVr51Ja5pu0gTVq1D3msKCZj06HWwDTn0jLq0Uj7m0K6RTUoCE9uq0bJsOv69Ne1-LDsm0er2oQ0pUwrq0D70iytssPVOWB607Y5oKsE31CLVpq0qbtepD51qqIs41L_IyqnFDWxXdQUP4WZXJqimRRlAn48Q2dPR0ns8U8UCCMpmqK5NmeDIeoBXdsUNU9lfxqWzgRFa-dSWvTdpU0bVqFN9YAgrHp31sCnPqyzVtIp3tAV1U1KUJ7dVo2SbDr9F7XoL-w7JtE9XsKEpQ1NXQtD3pGrbL-jTlgJ1p0GPQVYd9Q2rTVpGm7XZSeYrWiLOqX-so1PQzNiuxUFD-FmGuaoBM0YaB-G49gaeg9PYnH4FA0ZTNUVzZh8KHFQV2bYoZFPZQfqls6iK186ktem7SNNWqCh76woI2PTrdbANOfQsuraR9zaFdVNSlCe3VaNk2HX9e17X8A');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 0, 1798541644735, '{"entered":{"id":0,"name":"","rating":0,"isProgram":false}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 1, 1798541644735, '{"entered":{"id":1,"name":"","rating":0,"isProgram":false}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 2, 1798541644735, '{"entered":{"id":2,"name":"","rating":0,"isProgram":false}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 3, 1798541644735, '{"entered":{"id":3,"name":"","rating":0,"isProgram":true}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 4, 1798541644735, '{"entered":{"id":4,"name":"","rating":0,"isProgram":false}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 5, 1798541644735, '{"entered":{"id":5,"name":"","rating":0,"isProgram":false}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 6, 1798541644735, '{"left":4}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 7, 1798541644735, '{"removed":5}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 8, 1798541644735, '{"started":[0,1,2,3]}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 9, 1798541644735, '{"paired":{"players":[0,3],"slot":0}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 10, 1798541644735, '{"decided":[0,{"winner":0,"basis":{"played":["66j7fq84exvmjw",[2,0]]}}]}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 11, 1798541644735, '{"paired":{"players":[1,2],"slot":1}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 12, 1798541644735, '{"decided":[1,{"winner":1,"basis":"absence"}]}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 13, 1798541644735, '{"paired":{"players":[0,2],"slot":2}}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 14, 1798541644735, '{"decided":[2,{"winner":0,"basis":"ruling"}]}');
INSERT INTO public.event_log VALUES ('e-7hk2m9pq', 15, 1798541644735, '{"paired":{"players":[3,1],"slot":3}}');
INSERT INTO public.events VALUES ('e-7hk2m9pq', 'c-abcdefgh', '06232b08dabb5a4fdb466598179349c8', '{"title":"Cup","kind":"doubleElimination","rules":{"gameType":"classic","wins":2,"level":9,"format":"freeForAll"}}', 1798541644735, 1798541644735, 1798541644735);
INSERT INTO public.fixtures VALUES ('e-7hk2m9pq', 3, 3, 1, 0);
INSERT INTO public.matches VALUES ('66j7fq84exvmjw', 'fm1-AAAAl2JBl4iFDQW5ugQkJvgQoODIPz3TvIECBAgQIMBAc-GzAUiBAGMwIMg_PdO8gQIECBAgwEBz4bMBSIEAYzXxnh4ODh4ODh0ODg4ODg4ODh4OHg4OHgwIODI_NjjSYECBAgQIMBAc-GzAUiBAFeQIMj82ONJgQIECBAgwEBz4bMBSIEAV5Vinh4OHg4ODh0ODh4OHg4eDQ8ODg4cA', 1798541644735);
INSERT INTO public.members VALUES ('c-abcdefgh', 'cc8cd41cef907c4d216069122c4b8993', 3218243038, 'Ann', 0, 20816, 1798541644735);
INSERT INTO public.pairings VALUES ('q-22yme7qs89', 'cc8cd41cef907c4d216069122c4b8993', 'Ann', 1500, '292afde3b64e6636d68f1120d9242f1f', 'Bo', 1500, 1798541637087, 1798541646836, 1);
INSERT INTO public.players VALUES ('292afde3b64e6636d68f1120d9242f1f', 'Bo', 1258.3755759841083, 396.8118214588541, 0.08999830049062012, 1, 1798541644735, 0);
INSERT INTO public.players VALUES ('cc8cd41cef907c4d216069122c4b8993', 'Ann', 1741.6244240158917, 396.8118214588541, 0.08999830049062012, 1, 1798541644735, 0);
INSERT INTO public.rooms VALUES ('club', 3, 3, 'cc8cd41cef907c4d216069122c4b8993', 7, 1798541644735, -1, 0);
INSERT INTO public.seats VALUES ('66j7fq84exvmjw', 0, 'cc8cd41cef907c4d216069122c4b8993', 1500, 1742);
INSERT INTO public.seats VALUES ('66j7fq84exvmjw', 1, '292afde3b64e6636d68f1120d9242f1f', 1500, 1258);
INSERT INTO public.seekers VALUES ('cc8cd41cef907c4d216069122c4b8993', -5, 1798541644735);
INSERT INTO public.sharers VALUES ('11fm8xq26776', '5f33d2ab4ae4afc74bc423befad303d2', 1000);
INSERT INTO public.sharers VALUES ('11fm8xq26776', 'd9210cfe279cc21dc687e6bd8022fe9f', 1000);
INSERT INTO public.studies VALUES ('11fm8xq26776', '8191094847762dd9a3e7bc8e28624195a59f9f7d36daf3bbe35538d945fdfd6e', 'fs1-AAAAQ10I6SYtisENwCAMA-OEQtspuk7Vb2eDF4MwEMxBSHAi6yzd_X_vM3LrtYBWkKz17GFkYUTdzgJmiHNAoLSdAyTXdqIKJztP');
INSERT INTO public.studies VALUES ('46q1yhgxqunq', '2251c1875c0e168f541890a8bc06c0bc5dfd44ceae99d519c3852155c9a79a0d', '                               ');
INSERT INTO public.write_lock VALUES (12);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_organiser_key UNIQUE (organiser);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (event, id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY (event, number);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_organiser_key UNIQUE (organiser);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.fixtures
    ADD CONSTRAINT fixtures_pkey PRIMARY KEY (event, id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (club, player);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (match_id, board);
ALTER TABLE ONLY public.seekers
    ADD CONSTRAINT seekers_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.sharers
    ADD CONSTRAINT sharers_pkey PRIMARY KEY (study, player);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT studies_pkey PRIMARY KEY (id);
CREATE INDEX claims_by_match ON public.claims USING btree (match_id);
CREATE INDEX deletions_by_age ON public.deletions USING btree (deleted_at);
CREATE INDEX entrants_by_player ON public.entrants USING btree (player);
CREATE INDEX entries_by_day ON public.entries USING btree (day_number, kind);
CREATE INDEX entries_by_fingerprint ON public.entries USING btree (fingerprint);
CREATE INDEX entries_by_player ON public.entries USING btree (player, kind, day_number, merit);
CREATE INDEX events_by_club ON public.events USING btree (club, made_at);
CREATE INDEX matches_by_age ON public.matches USING btree (ended_at);
CREATE INDEX members_by_player ON public.members USING btree (player);
CREATE INDEX players_by_age ON public.players USING btree (played_at);
CREATE INDEX players_by_change ON public.players USING btree (changed_at);
CREATE INDEX players_by_standing ON public.players USING btree (((rating - ((2)::double precision * deviation))));
CREATE INDEX seats_by_player ON public.seats USING btree (player);
CREATE INDEX sharers_by_player ON public.sharers USING btree (player, bytes);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT entrants_event_fkey FOREIGN KEY (event) REFERENCES public.events(code) ON DELETE CASCADE;
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_event_fkey FOREIGN KEY (event) REFERENCES public.events(code) ON DELETE CASCADE;
ALTER TABLE ONLY public.fixtures
    ADD CONSTRAINT fixtures_event_fkey FOREIGN KEY (event) REFERENCES public.events(code) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_club_fkey FOREIGN KEY (club) REFERENCES public.clubs(code) ON DELETE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sharers
    ADD CONSTRAINT sharers_study_fkey FOREIGN KEY (study) REFERENCES public.studies(id) ON DELETE CASCADE;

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
CREATE TABLE public.deletions (
    player text NOT NULL,
    deleted_at bigint NOT NULL
);
CREATE TABLE public.matches (
    id text NOT NULL,
    record text NOT NULL,
    ended_at bigint NOT NULL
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
    saved_at bigint NOT NULL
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
CREATE TABLE public.write_lock (
    writes bigint NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'matches', '2026-12-30 04:05:12.768723+00', true, '\x78fe132d2b5290c94579d96c72793574fbe655ce4d22b5d546079139a5d1e536e7bce385deefa10c0b0d1b860c953326', 6152106);
INSERT INTO public._sqlx_migrations VALUES (2, 'claims and deletions', '2026-12-31 04:05:47.698157+00', true, '\xa2ba4735d66ec7d6401a4c6e9a00adcc3b2edd6c12f942f70c1034e44722344942ffc10362afd9ad0fed0bb1b10097be', 12497620);
INSERT INTO public.claims VALUES ('292afde3b64e6636d68f1120d9242f1f', 'abcdefgh234567', 1798541652735);
INSERT INTO public.deletions VALUES ('0123456789abcdef0123456789abcdef', 1798541644735);
INSERT INTO public.matches VALUES ('66j7fq84exvmjw', 'fm1-AAAAl2JBl4iFDQW5ugQkJvgQoODIPz3TvIECBAgQIMBAc-GzAUiBAGMwIMg_PdO8gQIECBAgwEBz4bMBSIEAYzXxnh4ODh4ODh0ODg4ODg4ODh4OHg4OHgwIODI_NjjSYECBAgQIMBAc-GzAUiBAFeQIMj82ONJgQIECBAgwEBz4bMBSIEAV5Vinh4OHg4ODh0ODh4OHg4eDQ8ODg4cA', 1798541644735);
INSERT INTO public.pairings VALUES ('q-22yme7qs89', 'cc8cd41cef907c4d216069122c4b8993', 'Ann', 1500, '292afde3b64e6636d68f1120d9242f1f', 'Bo', 1500, 1798541637087, 1798541646836, 1);
INSERT INTO public.players VALUES ('292afde3b64e6636d68f1120d9242f1f', 'Bo', 1258.3755759841083, 396.8118214588541, 0.08999830049062012, 1, 1798541644735, 0);
INSERT INTO public.players VALUES ('cc8cd41cef907c4d216069122c4b8993', 'Ann', 1741.6244240158917, 396.8118214588541, 0.08999830049062012, 1, 1798541644735, 0);
INSERT INTO public.rooms VALUES ('club', 3, 3, 'cc8cd41cef907c4d216069122c4b8993', 7, 1798541644735);
INSERT INTO public.seats VALUES ('66j7fq84exvmjw', 0, 'cc8cd41cef907c4d216069122c4b8993', 1500, 1742);
INSERT INTO public.seats VALUES ('66j7fq84exvmjw', 1, '292afde3b64e6636d68f1120d9242f1f', 1500, 1258);
INSERT INTO public.seekers VALUES ('cc8cd41cef907c4d216069122c4b8993', -5, 1798541644735);
INSERT INTO public.write_lock VALUES (1);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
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
CREATE INDEX claims_by_match ON public.claims USING btree (match_id);
CREATE INDEX deletions_by_age ON public.deletions USING btree (deleted_at);
CREATE INDEX matches_by_age ON public.matches USING btree (ended_at);
CREATE INDEX players_by_age ON public.players USING btree (played_at);
CREATE INDEX players_by_change ON public.players USING btree (changed_at);
CREATE INDEX players_by_standing ON public.players USING btree (((rating - ((2)::double precision * deviation))));
CREATE INDEX seats_by_player ON public.seats USING btree (player);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;

//! TETR.IO's layouts: matches, solo games, and what is left out of them.

use serde_json::json;
use tetris_core::modern::{Kicks, Scoring};
use tetris_core::{MatchRecord, Mode, Phase};
use tetris_import::{Fault, Source};

use crate::support::stacker::Stacker;
use crate::support::tetrio::{PIECES, Script, ttrm};
use crate::support::{first_game, import, last_rows, last_state, merge, refusal};

const ONE_T: [&str; 2] = ["....T.....", "...TTT...."];

fn drops(count: u32) -> Script {
    (0..count).fold(Script::new(json!({})), |script, _| script.drop())
}

#[test]
fn players_keep_their_order_when_they_change_seats() {
    let file = ttrm([
        [drops(1).seat("ann", true), drops(2).seat("bo", false)],
        [drops(3).seat("bo", true), drops(4).seat("ann", false)],
    ]);
    let imported = import(&file).unwrap();
    let record = &imported.record;
    assert_eq!(record.players().iter().map(|player| &player.name).collect::<Vec<_>>(), ["ann", "bo"]);
    assert_eq!((imported.source, record.wins()), (Source::Tetrio, vec![1, 1]));
    let ends = record.rounds()[1].games.iter().map(last_state).map(|state| (state.pieces(), state.phase()));
    assert_eq!(ends.collect::<Vec<_>>(), [(4, Phase::Over), (3, Phase::Playing)]);
    let order: Vec<_> = imported.games.iter().map(|game| (game.round, game.seat, game.player)).collect();
    assert_eq!(order, [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]);
    assert_eq!(&MatchRecord::decode(&record.encode().unwrap()).unwrap(), record);

    let setup = imported.games[0].replay.config().setup();
    assert_eq!((setup.mode, setup.kicks, setup.queue.as_str()), (Mode::Versus, Kicks::SrsPlus, &PIECES[..7]));
}

#[test]
fn an_unsound_round_keeps_its_winner_and_its_sound_game() {
    let mut file = ttrm([
        [drops(1).seat("ann", false), drops(2).totals(2, 0, 4).seat("bo", true)],
        [drops(1).seat("ann", true), drops(1).seat("bo", false)],
        [drops(1).seat("ann", true), drops(1).seat("bo", false)],
        [drops(1).seat("ann", true), drops(1).seat("ann", false)],
    ]);
    file["replay"]["rounds"][2][0]["replay"]["events"][1]["frame"] = "soon".into();
    let imported = import(&file).unwrap();
    let left_out: Vec<_> = imported.left_out.iter().map(|left| (left.round, left.why.clone())).collect();
    let expected = [
        (0, refusal(Fault::AttackDiffers, &["0", "4"])),
        (2, refusal(Fault::Damaged, &["frame"])),
        (3, refusal(Fault::Damaged, &["id"])),
    ];
    assert_eq!(left_out, expected);
    let rounds: Vec<_> =
        imported.record.rounds().iter().map(|round| (round.games.len(), round.winner())).collect();
    assert_eq!(rounds, [(0, Some(1)), (2, Some(0)), (0, Some(0)), (0, None)]);
    let sound: Vec<_> = imported.games.iter().map(|game| (game.round, game.seat)).collect();
    assert_eq!(sound, [(0, 0), (1, 0), (1, 1), (2, 1)]);
}

#[test]
fn a_total_that_differs_is_named() {
    assert_eq!(import(&drops(2).totals(3, 0, 0).file()), Err(refusal(Fault::PiecesDiffer, &["2", "3"])));
    assert_eq!(import(&drops(2).totals(2, 1, 0).file()), Err(refusal(Fault::LinesDiffer, &["0", "1"])));
}

#[test]
fn what_is_not_modelled_is_named() {
    for (options, fault, details) in [
        (json!({ "boardwidth": 4 }), Fault::Option, &["boardwidth", "4"][..]),
        (json!({ "kickset": "ARS" }), Fault::Option, &["kickset", "\"ARS\""]),
        (json!({ "bagtype": "classic" }), Fault::Option, &["bagtype", "\"classic\""]),
        (json!({ "g": -1 }), Fault::Option, &["g", "-1"]),
        (json!({ "zenith": true }), Fault::Mode, &["Quick Play"]),
        (json!({ "version": 12 }), Fault::OlderLayout, &["TETR.IO v12"]),
    ] {
        assert_eq!(import(&Script::new(options).file()), Err(refusal(fault, details)));
    }
    assert!(import(&Script::new(json!({ "boardwidth": 10.0, "song": "none" })).file()).is_ok());
    let crowd = ttrm([["ann", "bo", "cy"].map(|name| drops(1).seat(name, false))]);
    assert_eq!(import(&crowd), Err(refusal(Fault::TooManyPlayers, &["3"])));
}

#[test]
fn the_last_event_may_spell_out_options() {
    let mut file = drops(1).file();
    let events = file["replay"]["rounds"][0][0]["replay"]["events"].as_array_mut().unwrap();
    events.last_mut().unwrap()["data"] = json!({ "options": { "kickset": "SRS", "seed": 5 } });
    let game = first_game(&file);
    assert_eq!((game.config().setup().kicks, last_rows(&game)), (Kicks::Srs, ONE_T.map(String::from).into()));
}

#[test]
fn a_solo_game_takes_our_nearest_mode() {
    let stacker = Stacker::new(PIECES, &[], Scoring::STANDARD).until_lines(4);
    for (options, mode, goal) in [
        (json!({ "objective_type": "lines", "objective_count": 4 }), Mode::Sprint, 4),
        (json!({ "objective": { "type": "timed", "time": 120_000 }, "levels": true }), Mode::Ultra, 120_000),
        (json!({}), Mode::Marathon, 0),
    ] {
        let record = import(&Script::of(&stacker, options).solo("clear")).unwrap().record;
        let (game, name) = (&record.rounds()[0].games[0], record.players()[0].name.as_str());
        assert_eq!((name, game.config().mode(), game.config().setup().goal), ("ann", mode, Some(goal)));
        assert_eq!(
            (last_state(game).phase(), last_rows(game)),
            (Phase::Done, stacker.game.state().board().rows())
        );
    }
}

#[test]
fn a_solo_game_may_be_spared_a_poor_first_piece() {
    for (no_szo, queue) in [(false, "ZSTOLIJ"), (true, "TOLIJZS")] {
        let game =
            first_game(&Script::new(json!({ "seed": 77_777_777, "no_szo": no_szo })).drop().solo("topout"));
        assert_eq!(game.config().setup().queue, queue);
    }
}

#[test]
fn the_older_layout_is_checked_against_its_last_board() {
    let solo = |rows| json!({ "user": { "username": "ann" }, "data": drops(1).older_game("topout", rows) });
    assert_eq!(last_rows(&first_game(&solo(&ONE_T))), ONE_T);
    assert_eq!(import(&solo(&["...T......", "..TTT....."])), Err(refusal(Fault::BoardDiffers, &[])));
}

#[test]
fn an_older_match_gives_its_holes() {
    let parcel = |stage| {
        let message =
            json!({ "type": stage, "cid": 1, "data": { "type": "garbage", "amt": 1, "column": 7 } });
        json!({ "type": "ige", "data": message })
    };
    let sent_to = drops(0).event("ige", parcel("interaction")).event("ige", parcel("interaction_confirm"));
    let rows = [ONE_T[0], ONE_T[1], "XXXXXXX.XX"];
    let board = [("ann", false), ("bo", true)]
        .map(|(name, won)| json!({ "user": { "username": name }, "success": won }));
    let replays =
        [sent_to.wait(20).drop().older_game("garbagesmash", &rows), drops(0).older_game("winner", &[])];
    let file = json!({ "endcontext": [], "data": [{ "board": board, "replays": replays }] });
    assert_eq!(import(&file).unwrap().record.wins(), [0, 1]);
    assert_eq!(last_rows(&first_game(&file)), rows);
}

#[test]
fn an_older_matchs_games_go_to_the_players_that_they_name() {
    let game = |name: &str, pieces, reason, rows: &[&str]| {
        let mut game = drops(pieces).older_game(reason, rows);
        let end = game["events"].as_array_mut().unwrap().last_mut().unwrap();
        end["data"]["export"]["options"] = json!({ "username": name });
        game
    };
    let replays = [game("bo", 1, "topout", &ONE_T), game("ann", 0, "winner", &[])];
    for board in [[("ann", true), ("bo", false)], [("bo", false), ("ann", true)]] {
        let board = board.map(|(name, won)| json!({ "username": name, "success": won }));
        let file = json!({ "endcontext": [], "data": [{ "board": board, "replays": replays }] });
        let record = import(&file).unwrap().record;
        assert_eq!((record.players()[0].name.as_str(), record.wins()), ("bo", vec![0, 1]));
        assert_eq!(last_rows(&record.rounds()[0].games[0]), ONE_T);
    }
}

#[test]
fn a_last_board_in_the_end_event_is_checked() {
    let ending_on = |rows| {
        let mut file = drops(1).solo("topout");
        let older = drops(1).older_game("topout", rows);
        let last = older["events"].as_array().unwrap().last().unwrap();
        let events = file["replay"]["events"].as_array_mut().unwrap();
        events.last_mut().unwrap()["data"] = last["data"]["export"].clone();
        file
    };
    assert_eq!(last_rows(&first_game(&ending_on(&ONE_T))), ONE_T);
    assert_eq!(import(&ending_on(&["...T......", "..TTT....."])), Err(refusal(Fault::BoardDiffers, &[])));
}

#[test]
fn false_and_0_are_the_same_option() {
    let options = json!({
        "shielded": false, "garbagephase": false, "garbageattackcap": false, "garbageabsolutecap": false,
        "garbageincrease": false, "usebombs": 0,
    });
    assert_eq!(first_game(&Script::new(options).drop().file()), first_game(&drops(1).file()));
    let shielded = Script::new(json!({ "shielded": true })).file();
    assert_eq!(import(&shielded), Err(refusal(Fault::Option, &["shielded", "true"])));
}

#[test]
fn every_layout_gives_its_date() {
    let board = [json!({ "username": "ann" })];
    let older = drops(1).older_game("topout", &ONE_T);
    let older_match = json!({ "endcontext": [], "data": [{ "board": board, "replays": [older] }] });
    for file in [drops(1).file(), drops(1).solo("topout"), older_match, json!({ "data": older })] {
        for (fields, date) in [
            (json!({ "ts": "2024-05-18T23:27:06.418Z", "mt": 5 }), Some(1_716_074_826_418)),
            (json!({ "ts": "2024-05-19T01:27:06+02:00" }), Some(1_716_074_826_000)),
            (json!({ "mt": 1_716_074_826_428_u64 }), Some(1_716_074_826_428)),
            (json!({ "ts": "yesterday", "mt": 1e300 }), None),
            (json!({}), None),
        ] {
            let mut file = file.clone();
            merge(&mut file, fields);
            assert_eq!(import(&file).unwrap().date, date);
        }
    }
}

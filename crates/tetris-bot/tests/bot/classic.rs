//! The engine for the console's rules, held to real games played by keys.

use std::collections::BTreeSet;

use oorandom::Rand32;
use tetris_bot::classic::{self, Hands, Network, Player};
use tetris_bot::tune::classic::Tuner;
use tetris_core::classic::{frame_at, time_of};
use tetris_core::{Action, Event, Game, Mode, Ms, Setup};

type Cells = Vec<(i32, i32)>;

fn player(hands: Hands) -> Player<'static> {
    Player { network: Network::tuned(), hands, reaction: 0, depth: 1, stop: None }
}

/// A game that has no opening pause.
fn start(level: u32, seed: u32, board: &[&str], queue: &str) -> Game {
    let board = board.iter().map(|&row| row.to_owned()).collect();
    Game::new(
        Setup {
            level: Some(level),
            lines: Some(0),
            board,
            queue: queue.into(),
            ..Setup::new(Mode::Classic, seed)
        }
        .validate()
        .unwrap(),
    )
}

fn places(game: &Game, hands: Hands) -> BTreeSet<Cells> {
    classic::placements(game.with_piece().state(), hands).iter().map(|piece| piece.sorted_cells()).collect()
}

fn last_lock(game: &Game) -> Cells {
    game.state().last_lock().unwrap().piece.sorted_cells()
}

/// A game in which pieces have gone anywhere, so that it has overhangs.
fn ragged(level: u32, hands: Hands, random: &mut Rand32) -> Game {
    let mut game = start(level, random.rand_u32(), &[], "");
    for _ in 0..random.rand_range(1..14) {
        let pieces = classic::placements(game.with_piece().state(), hands);
        let Some(piece) = pieces.get(random.rand_u32() as usize % pieces.len().max(1)) else { break };
        player(hands).play_to(&mut game, piece);
    }
    game
}

fn sideways_presses(game: &Game) -> Vec<Ms> {
    let is_sideways =
        |event| matches!(event, Event::Key { action: Action::Left | Action::Right, pressed: true });
    game.replay().inputs().iter().filter(|input| is_sideways(input.event)).map(|input| input.time).collect()
}

#[test]
fn every_placement_that_is_listed_is_made_by_keys() {
    let (mut random, mut tucks) = (Rand32::new(1), 0);
    for (level, hands) in [
        (9, Hands::Taps(8)),
        (18, Hands::Das),
        (19, Hands::Das),
        (18, Hands::Taps(12)),
        (19, Hands::Taps(14)),
        (29, Hands::Taps(23)),
        (29, Hands::Taps(30)),
    ] {
        for _ in 0..12 {
            let game = ragged(level, hands, &mut random);
            let ahead = game.with_piece();
            for piece in classic::placements(ahead.state(), hands) {
                let mut tried = game.without_history();
                player(hands).play_to(&mut tried, &piece);
                assert_eq!(
                    (last_lock(&tried), tried.state().pieces()),
                    (piece.sorted_cells(), game.state().pieces() + 1),
                    "{level} {hands}"
                );
                tucks += u32::from(
                    piece
                        .cells()
                        .any(|(x, y)| (y..20).any(|above| ahead.state().board().cell(x, above).is_some())),
                );
            }
        }
    }
    assert!(tucks > 20, "{tucks}");
}

#[test]
fn no_taps_at_the_rate_reach_a_placement_that_is_not_listed() {
    let mut random = Rand32::new(2);
    for (level, rate) in [(15, 10), (18, 12), (19, 15), (29, 20), (29, 30)] {
        for _ in 0..20 {
            let game = ragged(level, Hands::Taps(rate), &mut random).with_piece();
            let listed = places(&game, Hands::Taps(rate));
            for _ in 0..60 {
                let (mut tried, mut frame) = (game.clone(), frame_at(game.state().time()));
                let favourite = [Action::Left, Action::Right][random.rand_range(0..2) as usize];
                while tried.state().is_playing() && !tried.tick_until_lock(time_of(frame)) {
                    let shift =
                        [Some(favourite), Some(favourite), Some(Action::Left), Some(Action::Right), None]
                            [random.rand_range(0..5) as usize];
                    let turn = [None, None, Some(Action::RotateCw), Some(Action::RotateCcw)]
                        [random.rand_range(0..4) as usize];
                    shift.into_iter().chain(turn).for_each(|action| tried.tap(action, time_of(frame)));
                    frame += 60 / rate + random.rand_range(0..4) / 3;
                }
                assert!(!tried.state().is_playing() || listed.contains(&last_lock(&tried)), "{level} {rate}");
            }
        }
    }
}

#[test]
fn faster_hands_reach_the_left_wall_over_a_higher_stack() {
    let highest = |level, rate| {
        (4..19)
            .take_while(|&height| {
                places(&start(level, 0, &vec![".XXXXXXXXX"; height], "I"), Hands::Taps(rate))
                    .iter()
                    .any(|cells| cells[0] == (0, 0))
            })
            .last()
    };
    // Five taps at 12 a second end in frame 21, by when the piece has fallen 6 rows at level 18 and 10 at level 19. Its foot
    // began in row 18, and must clear the stack before the last tap only.
    assert_eq!(
        [highest(18, 12), highest(19, 12), highest(29, 12), highest(29, 30)],
        [Some(12), Some(8), None, Some(10)]
    );
}

#[test]
fn it_keeps_to_its_rate_and_plays_for_quads() {
    for rate in [8, 12, 13, 20, 30] {
        let mut game = start(18, rate, &[], "");
        (0..150).for_each(|_| player(Hands::Taps(rate)).play_piece(&mut game));
        assert!(
            sideways_presses(&game).windows(2).all(|pair| (pair[1] - pair[0]) * rate >= 1000 - 2 * rate),
            "{rate}"
        );
        let counts = game.state().classic().unwrap().counts();
        assert!(game.state().is_playing() && counts.quad_lines > counts.burns, "{rate}: {counts:?}");
    }
}

#[test]
fn it_plays_by_holding_directions_and_with_a_reaction_time() {
    let mut game = start(18, 5, &[], "");
    (0..150).for_each(|_| Player { reaction: 350, ..player(Hands::Das) }.play_piece(&mut game));
    let counts = game.state().classic().unwrap().counts();
    assert!(game.state().lines() >= 50 && counts.repeats > 200, "{counts:?}");
}

#[test]
fn until_it_reacts_its_keys_do_not_depend_on_the_next_piece() {
    let early_keys = |reaction, next: char, board: &[&str], kind: char| {
        let mut game = start(18, 0, board, &format!("{kind}{next}"));
        Player { reaction, ..player(Hands::Taps(12)) }.play_piece(&mut game);
        let early = game.replay().inputs().iter().filter(|input| {
            input.time < 330 && !matches!(input.event, Event::Key { action: Action::SoftDrop, .. })
        });
        format!("{:?}", early.collect::<Vec<_>>())
    };
    let board = ["XX....XX..", "XXX.XXXXX."];
    let ways = |reaction, kind| {
        BTreeSet::from_iter("TJLSZIO".chars().map(|next| early_keys(reaction, next, &board, kind))).len()
    };
    assert!("TJLSZIO".chars().any(|kind| ways(0, kind) > 1));
    assert!("TJLSZIO".chars().all(|kind| ways(350, kind) == 1));
}

#[test]
fn a_seed_repeats_the_tuning_and_the_tuning_changes_the_network() {
    let tuned = |rounds| {
        let mut tuner = Tuner::new(3);
        (0..rounds).for_each(|round| _ = tuner.run(round, 1));
        tuner.bytes()
    };
    assert!(tuned(1) == tuned(1) && tuned(1) != tuned(0));
    assert!(Network::from_bytes(&tuned(0)).is_some() && Network::from_bytes(&tuned(0)[1..]).is_none());
}

#[test]
fn hands_are_read_as_people_write_them() {
    assert_eq!(
        ["DAS", " 12 Hz", "30hz"].map(|text| text.parse().ok()),
        [Hands::Das, Hands::Taps(12), Hands::Taps(30)].map(Some)
    );
    assert!(["7", "31", "", "fast"].iter().all(|text| text.parse::<Hands>().is_err()));
}

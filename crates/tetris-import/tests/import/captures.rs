//! Captures of console games. Each is filmed here from a real game of Classic, with the faults that video has.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use oorandom::Rand32;
use proptest::prelude::*;
use tetris_bot::classic::{Hands, Network, Player};
use tetris_core::{Game, Mode, Ms, Piece, Playback, Replay, Setup, State};
use tetris_import::{Fault, import};

type Cells = Vec<(i32, i32)>;

const MS_A_PICTURE: usize = 50;

fn played(seed: u32) -> Game {
    let mut game =
        Game::new(Setup { level: Some(18), ..Setup::new(Mode::Classic, seed) }.validate().unwrap());
    let player =
        Player { network: Network::tuned(), hands: Hands::Taps(12), reaction: 0, depth: 0, stop: None };
    (0..60).for_each(|_| player.play_piece(&mut game));
    game.tick(game.with_piece().state().time() + 200);
    game
}

/// The cells on view, from the top left.
fn cells(state: &State) -> Vec<bool> {
    let erasing = state.classic().unwrap().erasing(state.time());
    let is_on = |x: i32, y: i32| match erasing {
        Some((board, gone)) => {
            board.cell(x, y).is_some()
                && !(board.full_rows() >> y & 1 == 1 && (5 - gone as i32..5 + gone as i32).contains(&x))
        }
        None => {
            state.board().cell(x, y).is_some()
                || state.piece().is_some_and(|piece| piece.cells().any(|cell| cell == (x, y)))
        }
    };
    (0..20).rev().flat_map(|y| (0..10).map(move |x| is_on(x, y))).collect()
}

fn frame(version: u64, state: &State, time: Ms, cells: &[bool]) -> Vec<u8> {
    let (score, lines, level) = (state.score(), state.lines().into(), state.level().into());
    let numbers = if version == 1 {
        [(score, 21), (lines, 9), (level, 6)]
    } else {
        [(lines, 12), (level, 8), (score, 24)]
    };
    let preview = "TJZOSLI".find(state.next().next().unwrap().kind().letter()).unwrap() as u64;
    let fields = [(version, 3), (8, 5), (1, 16), (time.into(), 28)]
        .into_iter()
        .chain(numbers)
        .chain([(31, 5), (preview, 3)]);
    let mut bits: Vec<_> =
        fields.flat_map(|(value, width)| (0..width).rev().map(move |bit| value >> bit & 1 == 1)).collect();
    bits.resize(8 * [20, 22, 23][version as usize - 1], true);
    bits.extend(cells.iter().flat_map(|&is_on| [false, is_on]));
    let mut bytes: Vec<_> =
        bits.chunks(8).map(|byte| byte.iter().fold(0, |sum, &bit| sum << 1 | u8::from(bit))).collect();
    bytes.resize(70 + version as usize, 0);
    bytes
}

/// `spoil` may change each picture, and says whether to keep it.
fn film(game: &Game, version: u64, mut spoil: impl FnMut(Ms, &mut [bool]) -> bool) -> Vec<u8> {
    let (mut playback, end) = (Playback::new(game.replay().clone()), game.state().time());
    let picture = |time| {
        playback.seek(time);
        let mut cells = cells(playback.state());
        spoil(time, &mut cells).then(|| frame(version, playback.state(), time, &cells))
    };
    (0..end).step_by(MS_A_PICTURE).filter_map(picture).flatten().collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read(bytes: &[u8]) -> Replay {
    Replay::decode(&import(bytes).unwrap().games[0].replay.encode().unwrap()).unwrap()
}

/// Each move, with the stack on which it was made.
fn moves(replay: &Replay) -> Vec<(Vec<u32>, Cells)> {
    let mut playback = Playback::new(replay.clone());
    let next = || {
        playback.await_piece();
        let stack = playback.state().board().masks().to_vec();
        playback
            .next_lock()
            .then(|| (stack, Piece::sorted_cells(&playback.state().last_lock().unwrap().piece)))
    };
    std::iter::from_fn(next).collect()
}

fn totals(replay: &Replay) -> (u64, u32, u32) {
    let game = replay.game_at(replay.end());
    (game.state().score(), game.state().lines(), game.state().level())
}

#[test]
fn each_version_gives_the_game_that_was_played_packed_or_not() {
    for version in 1..=3 {
        let game = played(version as u32);
        let frames = film(&game, version, |_, _| true);
        let replay = read(&gzip(&frames));
        assert_eq!(
            (moves(&replay), totals(&replay), replay.config().unread_parts()),
            (moves(game.replay()), totals(game.replay()), 0),
            "{version}"
        );
        assert_eq!(read(&frames), replay);
    }
}

#[test]
fn specks_flashes_and_dropped_pictures_change_nothing() {
    for seed in 0..5 {
        let (game, mut random) = (played(seed), Rand32::new(seed.into()));
        let spoil = |time, cells: &mut [bool]| {
            match random.rand_range(0..40) {
                _ if time < 500 => {}
                0 => cells.fill(true),
                1 => cells.fill(false),
                2..6 => cells[random.rand_range(0..200) as usize] ^= true,
                6 => return false,
                _ => {}
            }
            true
        };
        let replay = read(&gzip(&film(&game, 3, spoil)));
        assert_eq!(
            (moves(&replay), totals(&replay)),
            (moves(game.replay()), totals(game.replay())),
            "{seed}"
        );
    }
}

#[test]
fn a_gap_is_passed_over_and_no_board_is_made_up() {
    for seed in 0..24 {
        let (game, gap) = (played(seed), 15_000..18_000 + 230 * seed);
        let blank = |time, cells: &mut [bool]| {
            if gap.contains(&time) {
                cells.fill(false);
            }
            !gap.contains(&time) || seed % 2 == 0
        };
        let (replay, real) = (read(&gzip(&film(&game, 3, blank))), moves(game.replay()));
        assert_eq!(moves(&replay).iter().position(|own| !real.contains(own)), None, "{seed}");
        assert!(moves(&replay).len() >= 45, "{seed}");
        assert_eq!((totals(&replay), replay.config().unread_parts()), (totals(game.replay()), 1), "{seed}");
    }
}

#[test]
fn misread_numbers_and_stray_pictures_leave_the_totals_alone() {
    let game = played(2);
    let frames = film(&game, 3, |_, _| true);
    let count = frames.len() / 73;
    // Bytes 6 and 7 have the lines, and 9 to 11 the score.
    for (pictures, bytes, value) in
        [(0..3, 9..10, 4), (count - 3..count, 9..12, 0), (count - 3..count, 7..8, 89), (400..480, 9..10, 9)]
    {
        let mut spoiled = frames.clone();
        spoiled
            .chunks_mut(73)
            .take(pictures.end)
            .skip(pictures.start)
            .for_each(|frame| frame[bytes.clone()].fill(value));
        assert_eq!(totals(&read(&spoiled)), totals(game.replay()), "{pictures:?} {bytes:?}");
    }

    let mut no_level = frames;
    no_level.chunks_mut(73).for_each(|frame| frame[8] = 0xff);
    assert_eq!(import(&no_level).unwrap_err().fault, Fault::NoLevel);
}

#[test]
fn each_game_of_a_file_becomes_a_round() {
    let games = [played(1), played(2)];
    let imported = import(&games.each_ref().map(|game| film(game, 3, |_, _| true)).concat()).unwrap();
    assert_eq!(
        Vec::from_iter(imported.games.iter().map(|game| totals(&game.replay))),
        games.map(|game| totals(game.replay()))
    );
}

#[test]
fn a_file_that_is_no_whole_capture_is_refused_by_name() {
    let frames = film(&played(1), 3, |_, _| true);
    let (packed, mut altered) = (gzip(&frames), gzip(&frames));
    altered[packed.len() - 6] ^= 1;
    for (bytes, fault) in [
        (&packed[..packed.len() / 2], Fault::CutShort),
        (&gzip(&frames[..frames.len() - 9]), Fault::CutShort),
        (&altered, Fault::Damaged),
        (&gzip(b"a letter to a friend"), Fault::NotACapture),
        (&gzip(b""), Fault::NotACapture),
        (&gzip(&vec![0; 20_000_001]), Fault::CaptureTooLarge),
        (&gzip(&frames[..73 * 5]), Fault::NoPieces),
    ] {
        assert_eq!(import(bytes).unwrap_err().fault, fault);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_frames_are_read_or_refused(frames in prop::collection::vec((any::<[u8; 22]>(), any::<[u8; 5]>(), 1..8_usize), 1..40)) {
        let frame = |(head, floor, count): &([u8; 22], [u8; 5], usize)| [&[0x68, 0, 1], &head[2..], &[0; 45][..], floor].concat().repeat(*count);
        if let Ok(imported) = import(&gzip(&frames.iter().flat_map(frame).collect::<Vec<_>>())) {
            prop_assert!(imported.record.encode().is_ok());
        }
    }
}

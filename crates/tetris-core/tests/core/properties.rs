//! What holds in every mode, whatever is pressed.

use proptest::prelude::*;
use tetris_core::{Board, Game, Kind, Mode, Playback, Replay, Setup, State};

use crate::support::{ScriptEvent, apply, play, scripts, seeded, setups};

fn cells(board: &Board) -> u32 {
    board.masks().iter().map(|row| row.count_ones()).sum()
}

fn letters_in_hand(state: &State) -> Vec<Kind> {
    let held = state.modern().and_then(|modern| modern.hold());
    state.piece().copied().into_iter().chain(held).map(|piece| piece.kind()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Classic is left out: there a piece may appear on top of the stack.
    #[test]
    fn a_piece_never_overlaps_the_stack(setup in setups(), script in scripts()) {
        play(&setup, &script, |state| {
            assert!(setup.mode == Mode::Classic || state.piece().is_none_or(|piece| state.board().fits(piece)));
            assert!(state.is_playing() || state.piece().is_none());
        });
    }

    /// Dig adds rows and Zen empties the board, so they are left out, as is garbage.
    #[test]
    fn cells_are_conserved(setup in setups(), mut script in scripts()) {
        prop_assume!(!matches!(setup.mode, Mode::Dig | Mode::Zen));
        script.retain(|(_, event)| !matches!(event, ScriptEvent::Receive(..)));
        let mut playback = Playback::new(play(&setup, &script, |_| {}).replay().clone());
        let mut expected = cells(playback.state().board());
        while playback.next_lock() {
            let (board, lock) = (playback.state().board(), playback.state().last_lock().unwrap());
            expected += lock.piece.cells().filter(|&(_, y)| y < board.height() as i32).count() as u32;
            expected -= lock.clear.lines * board.width() as u32;
            prop_assert_eq!(cells(board), expected);
        }
    }

    #[test]
    fn the_tick_rate_changes_nothing(setup in setups(), script in scripts(), period in 1..40usize) {
        let mut ticked = Game::new(setup.validate().unwrap());
        let mut time = 0;
        for &(wait, event) in &script {
            (time..time + wait).step_by(period).for_each(|moment| ticked.tick(moment));
            time += wait;
            apply(&mut ticked, event, time);
        }
        let plain = play(&setup, &script, |_| {});
        prop_assert_eq!(ticked.state(), plain.state());
    }

    #[test]
    fn nothing_changes_once_a_game_has_ended(setup in setups(), script in scripts()) {
        let mut ended: Option<State> = None;
        play(&setup, &script, |state| {
            assert!(ended.as_ref().is_none_or(|ended| ended == state));
            ended = (!state.is_playing()).then(|| state.clone());
        });
    }

    /// What has locked, is in play and is held is what a game that never holds has been dealt.
    #[test]
    fn hold_neither_loses_nor_makes_pieces(seed: u32, script in scripts()) {
        let setup = Setup::new(Mode::Zen, seed);
        let mut playback = Playback::new(play(&setup, &script, |_| {}).replay().clone());
        let dealt = playback.state().practice_setup().queue;
        let mut seen = Vec::new();
        while playback.next_lock() {
            seen.push(playback.state().last_lock().unwrap().piece.kind());
        }
        seen.extend(letters_in_hand(playback.state()));
        prop_assume!(seen.len() <= dealt.len());
        let mut seen: Vec<char> = seen.into_iter().map(Kind::letter).collect();
        let mut dealt: Vec<char> = dealt.chars().take(seen.len()).collect();
        seen.sort_unstable();
        dealt.sort_unstable();
        prop_assert_eq!(seen, dealt);
    }

    #[test]
    fn a_replay_gives_the_state_of_its_game_at_any_moment(setup in setups(), script in scripts()) {
        let mut moments: Vec<State> = Vec::new();
        let game = play(&setup, &script, |state| {
            moments.pop_if(|earlier| earlier.time() == state.time());
            moments.push(state.clone());
        });
        let replay = Replay::decode(&game.replay().encode().unwrap()).unwrap();
        prop_assert_eq!(&replay, game.replay());
        let mut playback = Playback::new(replay.clone());
        for moment in moments.iter().rev().step_by(9) {
            let again = replay.game_at(moment.time());
            prop_assert_eq!(again.state(), moment);
            playback.seek(moment.time());
            prop_assert_eq!(playback.state(), moment);
        }
    }

    #[test]
    fn a_game_taken_over_has_a_replay_of_its_own(setup in setups(), first in scripts(), second in scripts(), piece in 0..12u32) {
        let mut playback = Playback::new(play(&setup, &first, |_| {}).replay().clone());
        playback.seek_piece(piece);
        let mut game = playback.take_over();
        let mut time = game.state().time();
        game.tick(time);
        for (wait, event) in second {
            time += wait;
            apply(&mut game, event, time);
        }
        let again = Replay::decode(&game.replay().encode().unwrap()).unwrap().game_at(time);
        prop_assert_eq!(again.state(), game.state());
    }
}

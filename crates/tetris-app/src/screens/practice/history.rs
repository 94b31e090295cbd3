//! Undo and redo. Each edit starts a new replay, and each step is a place in one of them.

use tetris_core::modern::GARBAGE_DELAY;
use tetris_core::{Board, Game, Playback, Replay};
use tetris_play::game::GameSpec;

/// A queue of this many letters or more is assumed to be carried over from a game, and not chosen by the player.
const CARRIED_OVER: usize = 100;

struct Entry {
    replay: usize,
    inputs: usize,
    /// The board as it was painted, if it had full rows, which a game cannot start with.
    draft: Option<Board>,
}

pub struct History {
    /// Each replay, with how many letters of its queue the player chose. The rest were dealt, and only carried over.
    replays: Vec<(Replay, usize)>,
    steps: Vec<Entry>,
    current: usize,
}

impl History {
    /// Starts a history with a step for each piece that the replay has.
    pub fn new(GameSpec { replay, conditions, .. }: &GameSpec, draft: Option<Board>) -> History {
        let queue = replay.config().setup().queue.len();
        let chosen = if queue < CARRIED_OVER { queue } else { conditions.chosen as usize };
        let mut steps = vec![Entry { replay: 0, inputs: replay.first_garbage().count(), draft }];
        let mut playback = Playback::new(replay.clone());
        while playback.next_lock() {
            steps.push(Entry { replay: 0, inputs: playback.inputs_used(), draft: None });
        }
        History { replays: vec![(replay.clone(), chosen)], current: steps.len() - 1, steps }
    }

    pub fn draft(&self) -> Option<&Board> {
        self.steps[self.current].draft.as_ref()
    }

    /// How many letters of the present game's queue the player chose.
    pub fn chosen(&self) -> usize {
        self.replays[self.steps[self.current].replay].1
    }

    /// How many edits lie behind the present step.
    pub fn edits(&self) -> usize {
        self.steps[self.current].replay
    }

    /// Adds a step for a piece that has locked in the current step's game.
    pub fn add_move(&mut self, game: &Replay) {
        let replay = self.steps[self.current].replay;
        self.add(replay, game, self.chosen(), None);
    }

    pub fn add_edit(&mut self, game: &Replay, chosen: usize, draft: Option<Board>) {
        self.add(self.steps[self.current].replay + 1, game, chosen, draft);
    }

    /// Steps back so that the next edit replaces the last, which makes one stroke of the brush one step.
    pub fn drop_last(&mut self) {
        self.current = self.current.saturating_sub(1);
    }

    fn add(&mut self, replay: usize, game: &Replay, chosen: usize, draft: Option<Board>) {
        self.replays.truncate(replay);
        self.replays.push((game.clone(), chosen));
        self.current += 1;
        self.steps.truncate(self.current);
        self.steps.push(Entry { replay, inputs: game.inputs().len(), draft });
    }

    pub fn can_go(&self, offset: isize) -> bool {
        self.current.checked_add_signed(offset).is_some_and(|step| step < self.steps.len())
    }

    /// Moves `offset` steps forward or back, stopping at either end, and returns the game there.
    pub fn go(&mut self, offset: isize) -> Game {
        self.current = self.current.saturating_add_signed(offset).min(self.steps.len() - 1);
        let step = &self.steps[self.current];
        let mut game = self.replays[step.replay].0.game_after(step.inputs);
        if game.replay().first_garbage().next().is_some() {
            // It was ready to rise from the start.
            game.tick(GARBAGE_DELAY);
        }
        game
    }

    /// Goes back to the latest edit, or to the very start if there is none.
    pub fn go_to_start_of_replay(&mut self) -> Game {
        let replay = self.steps[self.current].replay;
        self.current = self.steps.partition_point(|step| step.replay < replay);
        self.go(0)
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::{Action, Mode, Setup};

    use super::*;

    fn game(queue: &str) -> Game {
        Game::new(Setup { queue: queue.into(), ..Setup::new(Mode::Practice, 1) }.validate().unwrap())
    }

    fn drop_piece(game: &mut Game, history: &mut History) {
        game.key(Action::HardDrop, false, 0);
        game.key(Action::HardDrop, true, 0);
        history.add_move(game.replay());
    }

    #[test]
    fn undo_crosses_edits_and_a_new_move_ends_redo() {
        let mut first = game("OO");
        let mut history = History::new(&GameSpec::past(first.replay().clone()), None);
        drop_piece(&mut first, &mut history);
        drop_piece(&mut first, &mut history);
        let mut second = game("I");
        history.add_edit(second.replay(), 1, None);
        drop_piece(&mut second, &mut history);

        assert_eq!(history.go(-2).state(), first.state());
        assert_eq!(history.go(2).state(), second.state());
        let mut branch = history.go(-3);
        branch.tap(Action::Left, 0);
        drop_piece(&mut branch, &mut history);
        assert!(!history.can_go(1));
        assert_eq!(history.go(-1).state().board().rows(), ["....OO....", "....OO...."]);
        assert_eq!(history.go(1).state().board(), branch.state().board());
        assert_eq!(history.go(-9).state().pieces(), 0);
    }
}

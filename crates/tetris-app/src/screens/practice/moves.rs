//! Keeps the game and the study in step: a move that is played joins the tree, and any step of the tree can be played from.

use tetris_core::modern::{Scoring, Tetromino};
use tetris_core::{Error, Lock, Playback, Setup, State};
use tetris_play::game::GameSpec;
use tetris_play::words::Message;
use tetris_study::{Chapter, Cursor, Garbage, Pieces, Pose, Position, Stack, Step, Study};

use super::Practice;
use super::history::{Entry, History};
use super::pattern::QueuePattern;
use crate::context::Context;
use crate::context::study::{Home, describe_fault};

/// A queue of this many letters or more is assumed to be carried over from a game, and not chosen by the player.
const CARRIED_OVER: usize = 100;
/// A board that is only played on begins its line afresh after this many moves, since each step of undo has a copy of it.
const LONGEST_PLAIN_LINE: usize = 2000;

fn is_same(position: &Position, state: &State) -> bool {
    position.board == *state.board() && position.garbage == Garbage::waiting_in(state)
}

/// A study of the game's position alone. It has as many of its pieces as were chosen.
fn study_of(state: &State, chosen: usize) -> Study {
    let mut start = Position::of(state).unwrap_or_default();
    let letters = state.config().setup().queue.chars().take(chosen);
    start.pieces.queue = letters.filter_map(Tetromino::from_letter).collect();
    Chapter::new(&start).into()
}

/// Adds a move after `at`, unless it is there already, and moves `at` on to it.
pub(super) fn add_move(study: &mut Study, at: &mut Cursor, pose: Pose) {
    let chapter = &study.chapters[at.chapter];
    at.step = chapter.child_with(at.step, pose).unwrap_or_else(|| {
        let chapter = study.chapter_mut(at.chapter);
        // A page that does not lock leaves its full rows, but a game never has any.
        let mut board = chapter.position_after(at.step).board;
        let stack = (board.clear_full_rows() != 0).then(|| Stack::of(&board));
        chapter.add(at.step, Step::of_move(pose).with_stack(stack))
    });
}

/// Moves `at` on to a step with the game's board and garbage, which are not what its last move alone would leave.
fn add_garbage(study: &mut Study, at: &mut Cursor, state: &State) {
    let chapter = &study.chapters[at.chapter];
    let known = chapter.children(at.step).find(|&child| is_same(&chapter.position_after(child), state));
    at.step = known.unwrap_or_else(|| {
        let step = Step::default()
            .with_stack(Some(Stack::of(state.board())))
            .with_garbage(Garbage::waiting_in(state));
        study.chapter_mut(at.chapter).add(at.step, step)
    });
}

/// Adds a move that has been played in a game. Garbage that rises or is cancelled takes a step of its own.
fn add_lock(study: &mut Study, at: &mut Cursor, lock: &Lock, state: &State) {
    Pose::of(&lock.piece).into_iter().for_each(|pose| add_move(study, at, pose));
    let chapter = &study.chapters[at.chapter];
    if chapter.step(at.step).flags.is_none() && !is_same(&chapter.position_after(at.step), state) {
        add_garbage(study, at, state);
    }
}

fn restart_if_long(study: &mut Study, at: &mut Cursor, state: &State) {
    if at.step > LONGEST_PLAIN_LINE {
        (*study, *at) = (study_of(state, 0), Cursor::default());
    }
}

/// Starts a history with an entry for each piece that the game has.
pub(super) fn history_of(GameSpec { replay, conditions, .. }: &GameSpec, pattern: Option<&str>) -> History {
    let queue = replay.config().setup().queue.len();
    let chosen = if queue < CARRIED_OVER { queue } else { conditions.chosen as usize };
    let (waiting, pattern) =
        (replay.first_garbage().count(), pattern.and_then(|text| QueuePattern::read(text).ok()));
    let (mut study, mut at) = (study_of(replay.game_after(waiting).state(), chosen), Cursor::default());
    let whole = Entry::new(study.clone(), at, replay.clone(), chosen, pattern);
    let (mut history, mut playback) =
        (History::new(whole.after(waiting, study.clone(), at)), Playback::new(replay.clone()));
    while playback.next_lock() {
        let state = playback.state();
        state.last_lock().into_iter().for_each(|lock| add_lock(&mut study, &mut at, lock, state));
        restart_if_long(&mut study, &mut at, state);
        history.push(whole.after(playback.inputs_used(), study.clone(), at));
    }
    history
}

/// The hold, and the next hundred pieces or so.
pub(super) fn dealt(state: &State) -> Pieces {
    let letters = state.practice_setup().queue;
    Pieces { queue: letters.chars().filter_map(Tetromino::from_letter).collect(), ..Pieces::in_view(state) }
}

/// Where the author has chosen no queue, the pieces are those that the line goes on with.
pub(super) fn deal_line(position: &mut Position, chapter: &Chapter, step: usize) {
    if position.pieces.queue.is_empty() {
        let line = chapter.line_through(step).split_off(chapter.step(step).depth());
        position.pieces.queue =
            line.into_iter().filter_map(|index| Some(chapter.step(index).piece?.piece)).collect();
    }
}

/// The pieces that a line has not had from its last bag, if it can have come from bags. Whole bags can then follow.
fn rest_of_bag(chapter: &Chapter, step: usize) -> Vec<Tetromino> {
    let played = || chapter.line_through(step).into_iter().filter_map(|index| chapter.step(index).played());
    let counts = Tetromino::ALL.map(|piece| (piece, played().filter(|pose| pose.piece == piece).count()));
    let bags = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let is_from_bags = counts.iter().all(|&(_, count)| count + 1 >= bags);
    counts.into_iter().filter(|&(_, count)| is_from_bags && count < bags).map(|(piece, _)| piece).collect()
}

/// Makes the entry for playing on from a step, with the handling and the seed of `own`. A chapter has its own scoring
/// only if that is League's. The game has the `dealt` pieces where the study has none.
pub(super) fn entry_at(at: Cursor, study: Study, own: Setup, dealt: Pieces) -> Result<Entry, Error> {
    let chapter = &study.chapters[at.chapter];
    let (mut position, step) = (chapter.position_after(at.step), chapter.step(at.step));
    let has_own_pieces = !position.pieces.is_empty();
    if let Some(first) = if step.played().is_some() { chapter.next(at.step) } else { Some(at.step) } {
        deal_line(&mut position, chapter, first);
    }
    if position.scoring == Scoring::STANDARD {
        position.scoring = own.scoring;
    }
    let chosen = position.pieces.queue.len();
    if position.pieces.is_empty() && !dealt.is_empty() {
        position.pieces = dealt;
    } else if !has_own_pieces {
        position.pieces.queue.extend(rest_of_bag(chapter, at.step));
    }
    Ok(Entry::new(study, at, position.to_game(own)?, chosen, None))
}

impl Practice {
    /// The setup that games from the study's steps take their handling and their seed from.
    pub(super) fn own_setup(&self) -> Setup {
        Setup { scoring: self.scoring, ..self.state().config().setup().clone() }
    }

    /// Notes a piece that has locked in the game.
    pub(super) fn record(&mut self, cx: &mut Context, lock: &Lock) -> Result<(), Message> {
        let (mut study, mut at) = (self.study().clone(), self.at());
        add_lock(&mut study, &mut at, lock, self.state());
        if self.home == Home::Board {
            restart_if_long(&mut study, &mut at, self.state());
        }
        if let Err(error) = study.check() {
            self.load(cx);
            return Err(describe_fault(error));
        }
        if !is_same(&study.chapters[at.chapter].position_after(at.step), self.state()) {
            // The move was a diagram's page that does more than put its piece down.
            let entry = entry_at(at, study, self.own_setup(), dealt(self.state()))?;
            self.push(cx, entry);
            return Ok(());
        }
        self.history.push(self.history.present().played_on(self.game.own().replay(), study, at));
        (self.typing, self.revision) = (None, self.revision + 1);
        self.note_change(cx);
        Ok(())
    }

    /// Goes to a step. Where the study has no pieces to give, they are those that the player last had in that place.
    pub(super) fn visit(&mut self, cx: &mut Context, at: Cursor) -> Result<(), Message> {
        // What has been played on a link is no longer the game that would be saved.
        if self.home == Home::Link && self.is_unsaved {
            self.adopt(cx);
        }
        let (study, at) = (self.study().clone(), at.within(self.study()));
        let position = study.chapters[at.chapter].position_after(at.step);

        let earlier = self
            .history
            .last_at(at)
            .filter(|_| position.pieces.is_empty())
            .map(|entry| (entry.game(), entry.run.chosen));
        let entry = match earlier.filter(|(game, _)| is_same(&position, game.game_at(game.end()).state())) {
            Some((game, chosen)) => Entry::new(study, at, game, chosen, None),
            None => entry_at(at, study, self.own_setup(), Pieces::default())?,
        };
        self.history.visit(entry);
        self.load(cx);
        Ok(())
    }

    /// Returns the number of the page in view, and that of the last in its line.
    pub fn page_numbers(&self) -> (usize, usize) {
        let (chapter, first) = (self.chapter(), self.chapter().first_page());
        (self.shown_step().depth() + 1 - first, chapter.line_through(self.shown_index()).len() - first)
    }

    pub(super) fn turn_page(&mut self, cx: &mut Context, offset: isize) -> Result<(), Message> {
        let line = self.chapter().line_through(self.shown_index());
        let depth = self.shown_step().depth().saturating_add_signed(offset).min(line.len() - 1);
        self.visit(cx, Cursor { step: line[depth], ..self.at() })
    }

    /// The variations are those of the latest step at which the line had a choice.
    pub(super) fn turn_variation(&mut self, cx: &mut Context, offset: isize) -> Result<(), Message> {
        let (chapter, path) = (self.chapter(), self.chapter().path(self.at().step));
        let other = path.windows(2).rev().find_map(|pair| {
            let choices: Vec<_> = chapter.children(pair[0]).collect();
            let own = choices.iter().position(|&choice| choice == pair[1]).filter(|_| choices.len() > 1)?;
            Some(choices[(own as isize + offset).rem_euclid(choices.len() as isize) as usize])
        });
        other.map_or(Ok(()), |step| self.visit(cx, Cursor { step, ..self.at() }))
    }
}

//! The rounds of a match, or one replay, piece by piece. A move is one of the first board's pieces.

use tetris_core::{MatchRecord, Playback, Player, Replay, State};

use super::{Deck, Slide};
use crate::Pieces;

/// More would be too small to read.
const MOST_BOARDS: usize = 4;

pub(super) struct Games {
    players: Vec<Player>,
    /// A round of which only the result is known has no games.
    rounds: Vec<Vec<Replay>>,
    playbacks: Vec<Playback>,
    moves: usize,
    boards: Vec<Slide>,
}

fn slide(state: &State) -> Slide {
    let pieces = state.modern().map(|_| Pieces::in_view(state)).unwrap_or_default();
    Slide { board: state.board().clone(), piece: None, marks: Vec::new(), pieces }
}

impl Games {
    pub fn new(players: Vec<Player>, rounds: Vec<Vec<Replay>>) -> Games {
        Games { players, rounds, playbacks: Vec::new(), moves: 0, boards: Vec::new() }
    }

    pub fn of_match(record: &MatchRecord) -> Games {
        let rounds =
            record.rounds().iter().map(|round| round.games.iter().take(MOST_BOARDS).cloned().collect());
        Games::new(record.players().iter().take(MOST_BOARDS).cloned().collect(), rounds.collect())
    }
}

impl Deck for Games {
    /// It is the first round from this one on that has games, or else the last that has.
    fn open(&mut self, round: usize) -> (usize, usize) {
        let has_games = |&index: &usize| !self.rounds[index].is_empty();
        let all = 0..self.rounds.len();
        let round = (round..all.end).find(has_games).or(all.rev().find(has_games)).unwrap_or(0);
        self.playbacks = self.rounds.get(round).into_iter().flatten().cloned().map(Playback::new).collect();
        let mut highest = 0;
        for playback in &mut self.playbacks {
            let mut height = playback.state().board().stack_height();
            while playback.next_lock() {
                let top = playback.state().last_lock().map_or(0, |lock| lock.piece.bounds().1.1 + 1);
                height = height.max(top as usize).max(playback.state().board().stack_height());
            }
            highest = highest.max(height.min(playback.state().board().height()));
        }
        self.moves = self.playbacks.first().map_or(0, |first| first.state().pieces() as usize);
        (round, highest)
    }

    /// A step is the moment at which the first board has so many pieces.
    fn go(&mut self, pieces: usize) -> usize {
        let pieces = pieces.min(self.moves);
        let Some((first, others)) = self.playbacks.split_first_mut() else { return 0 };
        first.seek_piece(pieces.saturating_sub(1) as u32);
        let before = first.state().board().clone();
        first.seek_piece(pieces as u32);
        let mut own = slide(first.state());
        // Garbage may have risen since the piece appeared, and then only the board after it is known.
        if let Some(lock) = first.state().last_lock().filter(|lock| before.fits(&lock.piece))
            && before.landing(&lock.piece) == lock.piece
        {
            (own.board, own.piece) = (before, Some(lock.piece));
        }
        let time = if pieces == self.moves { tetris_core::MAX_TIME } else { first.state().time() };
        others.iter_mut().for_each(|other| other.seek(time));
        self.boards = [own].into_iter().chain(others.iter().map(|other| slide(other.state()))).collect();
        pieces
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn sections(&self) -> usize {
        self.rounds.len()
    }

    fn line(&self) -> Vec<usize> {
        (0..=self.moves).collect()
    }

    fn boards(&self) -> Vec<Slide> {
        self.boards.clone()
    }
}

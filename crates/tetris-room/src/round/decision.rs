//! When a round is decided, and the order in which it leaves its sides.

use tetris_core::{Ms, Phase, Ranking, Side};
use tetris_net::Contest;
use tetris_net::room::RoundResult;

use super::ServerRound;
use crate::board::ServerBoard;

/// A round that has lasted this long is awarded to whoever is doing best.
const MAX_ROUND_MS: Ms = 15 * 60_000;

/// How well a side has done. Each variant beats those before it, and within one the greater number wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Left,
    /// It holds the time of the top-out in a fight, and otherwise the progress.
    Out(i64),
    Standing(i64),
    Finished,
}

fn is_done(board: &ServerBoard) -> bool {
    board.state().phase() == Phase::Done
}

impl ServerRound {
    /// The game's time at which a side's last board stopped, which is `Ms::MAX` while one goes on or has won a race.
    fn out_at(&self, side: Side) -> Ms {
        let goes_on =
            |board: &ServerBoard| board.is_standing() || self.contest == Contest::Race && is_done(board);
        let boards = side.seats().map(|seat| &self.boards[seat]);
        boards.map(|board| if goes_on(board) { Ms::MAX } else { board.time() }).max().unwrap_or(0)
    }

    fn has_player(&self, side: Side) -> bool {
        side.seats().any(|seat| self.bots[seat].is_none())
    }

    /// A board that has left stays in its side's mean, or a team would gain by losing its weakest player.
    fn score_of(&self, side: Side) -> Merit {
        let boards = side.seats().map(|seat| &self.boards[seat]);
        let score = self.contest.combine(boards.clone().map(ServerBoard::progress));
        score.filter(|_| boards.clone().any(|board| !board.has_left)).map_or(Merit::Left, Merit::Standing)
    }

    /// Scores only rise, so a side that is alone in play and ahead has won.
    pub(super) fn find_overtaking(&self) -> Option<Ms> {
        let is_in_play = |side: &&Side| self.contest == Contest::Score && self.out_at(**side) == Ms::MAX;
        let mut in_play = self.sides.iter().filter(is_in_play);
        let last = *in_play.next().filter(|_| in_play.next().is_none())?;
        let is_ahead =
            self.sides.iter().all(|&side| side == last || self.score_of(side) < self.score_of(last));
        self.boards.iter().map(ServerBoard::time).max().filter(|_| is_ahead)
    }

    /// The game's time at which the round was decided, once every standing board is known to have passed that time.
    pub fn decided_at(&self) -> Option<Ms> {
        let (mut last_out, mut last_but_one_out, mut last_player_out) = (0, 0, 0);
        for &side in &self.sides {
            let out_at = self.out_at(side);
            last_but_one_out = last_but_one_out.max(out_at.min(last_out));
            last_out = last_out.max(out_at);
            // Nobody waits for bots to finish with each other.
            last_player_out = last_player_out.max(if self.has_player(side) { out_at } else { 0 });
        }
        let won_at = match self.contest {
            Contest::Score => self.overtaken_at.unwrap_or(last_out),
            _ => self
                .boards
                .iter()
                .filter(|board| is_done(board))
                .map(ServerBoard::time)
                .fold(last_but_one_out, Ms::min),
        };
        let end = won_at.min(last_player_out).min(MAX_ROUND_MS);
        self.boards.iter().all(|board| !board.is_standing() || board.time() > end).then_some(end)
    }

    /// Cuts every board back to that time, and ranks the sides.
    pub fn end_at(&mut self, end: Ms) -> RoundResult {
        let (mut cuts, mut merits) = (Vec::new(), Vec::new());
        for board in &mut self.boards {
            let outlasts = board.is_standing() || board.time() > end;
            if board.time() > end {
                board.game = board.game.replay().game_at(end);
            }
            merits.push(match self.contest {
                _ if is_done(board) => Merit::Finished,
                _ if outlasts => Merit::Standing(board.progress()),
                Contest::Fight => Merit::Out(board.time().into()),
                _ => Merit::Out(board.progress()),
            });
            cuts.push((board.game.replay().inputs().len() as u32, board.time()));
        }
        let ranking = Ranking::by(&self.sides, |side| {
            let merit = match self.contest {
                Contest::Score => Some(self.score_of(side)),
                _ => side.seats().map(|seat| merits[seat]).max(),
            };
            // A draw with a bot would only make the players wait for another round.
            (merit, if self.has_player(side) { 0 } else { -1 - side.first() as i32 })
        });
        self.result.insert(RoundResult { ranking, cuts }).clone()
    }
}

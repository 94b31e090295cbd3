//! Finds the presses that take a piece from where it is now to where it should go.

use std::collections::VecDeque;

use tetris_core::{Action, Piece, State};

/// The moves to search, in the order in which a teacher would suggest them.
const MOVES: [Action; 5] =
    [Action::RotateCw, Action::RotateCcw, Action::Left, Action::Right, Action::SoftDrop];

/// The first press of a shortest way to lock a piece on `target`, among the actions that the player has.
/// A soft drop stands for going all the way down, which every handling can do.
pub fn next_press(state: &State, target: &Piece, available: &[Action]) -> Option<Action> {
    let (board, start, modern) = (state.board(), *state.piece()?, state.modern()?);
    if start.kind() != target.kind() {
        let other = modern.hold().or_else(|| state.next().next())?;
        return (modern.can_hold() && other.kind() == target.kind()).then_some(Action::Hold);
    }
    let kicks = state.config().setup().kicks;
    let after = |piece: &Piece, action: Action| match (action.direction(), action.quarter_turns()) {
        (Some(dx), _) => Some(piece.moved(dx, 0)).filter(|moved| board.fits(moved)),
        (_, Some(turns)) => kicks.turn(board, piece, turns).map(|turn| turn.piece),
        _ => Some(board.landing(piece)),
    };
    let goal = target.sorted_cells();
    let (mut seen, mut frontier) = (vec![start], VecDeque::from([(start, None)]));
    while let Some((piece, first)) = frontier.pop_front() {
        if board.landing(&piece).sorted_cells() == goal {
            return first.or(Some(Action::HardDrop));
        }
        for action in MOVES.into_iter().filter(|action| available.contains(action)) {
            if let Some(next) = after(&piece, action).filter(|next| !seen.contains(next)) {
                seen.push(next);
                frontier.push_back((next, first.or(Some(action))));
            }
        }
    }
    None
}

//! The fewest presses that bring a piece over its columns.

use std::sync::OnceLock;

use super::{Kicks, SPAWN, Tetromino, WIDTH, empty_board};
use crate::{Action, Board, Piece};

/// One press: a tap, or a direction held until the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub action: Action,
    pub to_wall: bool,
}

/// The presses that a route may use, in the order in which it prefers them.
const PRESSES: [Press; 6] = [
    Press { action: Action::Left, to_wall: true },
    Press { action: Action::Right, to_wall: true },
    Press { action: Action::RotateCw, to_wall: false },
    Press { action: Action::RotateCcw, to_wall: false },
    Press { action: Action::Left, to_wall: false },
    Press { action: Action::Right, to_wall: false },
];

impl Press {
    fn apply(self, board: &Board, piece: &Piece, kicks: Kicks) -> Option<Piece> {
        let Some(direction) = self.action.direction() else {
            return Some(kicks.turn(board, piece, self.action.quarter_turns()?)?.piece);
        };
        let reach = if self.to_wall { i32::MAX } else { 1 };
        Some(piece.moved(direction * board.room(piece, direction, 0, reach), 0))
    }
}

/// A shortest way to one shape over one set of columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub piece: Piece,
    pub presses: Vec<Press>,
}

/// Returns the piece's cells as bits, moved down to the floor, so that one shape over the same columns always
/// gives the same value.
pub fn footprint(piece: &Piece) -> u64 {
    let lowest = piece.lowest_row();
    piece.cells().fold(0, |bits, (x, y)| bits | 1 << (((y - lowest) * WIDTH as i32 + x) & 63))
}

/// Finds a shortest route, on an empty board, to each footprint that the piece has.
pub fn routes(kind: Tetromino, kicks: Kicks) -> Vec<Route> {
    let board = empty_board();
    let mut reached = vec![Route { piece: kind.piece(0, SPAWN.0, SPAWN.1 - 1), presses: Vec::new() }];
    let mut expanded = 0;
    while let Some(from) = reached.get(expanded).cloned() {
        expanded += 1;
        for press in PRESSES {
            let Some(piece) = press.apply(&board, &from.piece, kicks) else { continue };
            if !reached
                .iter()
                .any(|old| (old.piece.x, old.piece.orientation()) == (piece.x, piece.orientation()))
            {
                reached.push(Route { piece, presses: [&from.presses[..], &[press]].concat() });
            }
        }
    }
    let mut seen = Vec::new();
    reached.retain(|route| {
        let print = footprint(&route.piece);
        let is_new = !seen.contains(&print);
        seen.push(print);
        is_new
    });
    reached
}

/// The fewest presses for every footprint. Footprints tell the kinds apart, so one table serves all seven.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pars(Vec<(u64, u32)>);

impl Pars {
    /// A table is worked out when the first game that needs it is made.
    pub(super) fn of(kicks: Kicks) -> &'static Pars {
        static TABLES: [OnceLock<Pars>; Kicks::ALL.len()] = [const { OnceLock::new() }; Kicks::ALL.len()];
        TABLES[kicks as usize].get_or_init(|| {
            let mut pars = Vec::new();
            for kind in Tetromino::ALL {
                for route in routes(kind, kicks) {
                    pars.push((footprint(&route.piece), route.presses.len() as u32));
                }
            }
            Pars(pars)
        })
    }

    /// How many of `presses` were not needed to bring the piece where it is.
    pub(super) fn faults(&self, piece: &Piece, presses: u32) -> u32 {
        if presses == 0 {
            return 0;
        }
        let print = footprint(piece);
        self.0.iter().find(|&&(known, _)| known == print).map_or(0, |&(_, par)| presses.saturating_sub(par))
    }
}

//! Writes the object that `state()` returns.

use tetris_core::{Lock, Piece, State};

use crate::js::Js;

fn letter(piece: Piece) -> Js {
    Js::letter(piece.kind().letter())
}

fn describe_piece(piece: &Piece) -> Js {
    let cells = piece.sorted_cells().into_iter().map(|(x, y)| Js::array([x, y]));
    Js::object().with("kind", letter(*piece)).with("cells", Js::array(cells))
}

fn describe_lock(lock: &Lock) -> Js {
    Js::object()
        .with("lines", lock.clear.lines)
        .with("spin", lock.clear.spin.name())
        .with("perfect", lock.clear.perfect)
        .with("attack", lock.clear.attack)
}

pub fn describe(state: &State) -> Js {
    let config = state.config();
    let mut common = Js::object()
        .with("mode", config.mode().name())
        .with("seed", config.setup().seed)
        .with("time", state.time())
        .with("width", state.board().width() as u32)
        .with("height", config.height() as u32)
        .with("phase", state.phase().name())
        .with("rows", Js::array(state.board().rows()))
        .with("piece", Js::nullable(state.piece().map(describe_piece)))
        .with("next", Js::array(state.next().map(letter)))
        .with("hold", Js::nullable(state.modern().and_then(|modern| modern.hold()).map(letter)))
        .with("score", state.score() as f64)
        .with("lines", state.lines())
        .with("level", state.level())
        .with("pieces", state.pieces());
    if let Some(frame) = state.frame() {
        common = common.with("frame", frame);
    }
    let Some(modern) = state.modern() else { return common };
    common
        .with("combo", modern.chain().combo)
        .with("b2b", modern.chain().b2b)
        .with("attack", modern.attack())
        .with("sent", modern.sent())
        .with("incoming", modern.incoming())
        .with("faults", modern.faults())
        .with("last", Js::nullable(state.last_lock().map(describe_lock)))
}

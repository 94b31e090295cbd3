//! Practice's board: the game or a page of the study, with its marks and the brush.

use tetris_app::screens::practice::Practice;
use tetris_play::cells::Style;

use crate::ui::components::stage::Stage;
use crate::ui::output::Ui;

pub fn compose(ui: &Ui, stage: &mut Stage, practice: &Practice) {
    let (state, board, brush) = (practice.state(), practice.board(), &practice.brush);
    stage.previews = practice.previews();
    if practice.page().is_none() && brush.cursor.is_none() {
        stage.compose(ui, state, &practice.marks());
    } else {
        let cells = &mut stage.board.cells;
        cells.draw_stack(state.config(), &board);
        practice.page().and_then(|page| page.piece).inspect(|piece| cells.add_piece(piece, Style::Bright));
        state.piece().inspect(|piece| cells.add_piece(piece, Style::Falling));
        cells.add_marks(&practice.marks());
    }
    let marked = practice.shown_step().marks.iter().map(|&(x, y)| (x.into(), y.into()));
    let framed: Vec<_> = marked.chain(brush.picked.iter().copied()).collect();
    for (x, y) in framed.iter().copied().chain(brush.cursor) {
        let is_both = brush.cursor == Some((x, y)) && framed.contains(&(x, y));
        stage.board.cells.set(
            x,
            y,
            board.cell(x, y),
            if is_both { Style::SuggestedAndCrossed } else { Style::Suggested },
        );
    }
}

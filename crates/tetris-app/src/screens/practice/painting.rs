//! What a stroke on the board does with each tool.

use tetris_play::words::{Message, text};
use tetris_study::Pose;

use super::editing::Edit;
use super::{Practice, Tool, moves};
use crate::context::Context;
use crate::context::study::describe_fault;

type Cell = (i32, i32);

impl Practice {
    /// Starts a stroke, or goes on with one.
    pub(super) fn paint(&mut self, cx: &mut Context, cell: Cell, is_start: bool) -> Result<(), Message> {
        let mut board = self.board();
        let on_board = |(x, y): Cell| (x as u8, y as u8);
        if is_start {
            let is_filled = match self.brush.tool {
                Tool::Colour(colour) => board.cell(cell.0, cell.1) == Some(colour),
                Tool::Place => self.brush.picked.contains(&cell),
                Tool::Mark => self.shown_step().marks.contains(&on_board(cell)),
            };
            self.brush.put_down(cell, is_filled);
        }
        let Some((cells, fills)) = self.brush.drag(cell) else { return Ok(()) };
        match self.brush.tool {
            Tool::Colour(colour) => {
                cells.into_iter().for_each(|(x, y)| board.set(x, y, fills.then_some(colour)));
                if board == self.board() {
                    return Ok(());
                }
                self.edit(cx, Edit { board: Some(board), ..Edit::default() }, !is_start)
            }
            Tool::Mark => {
                let (index, marks) = (self.shown_index(), &self.shown_step().marks);
                let changed: Vec<_> =
                    cells.into_iter().map(on_board).filter(|cell| marks.contains(cell) != fills).collect();
                if changed.is_empty() {
                    return Ok(());
                }
                self.annotate(cx, !is_start, |study, at| {
                    changed
                        .into_iter()
                        .for_each(|cell| study.chapter_mut(at.chapter).step_mut(index).toggle_mark(cell))
                })
            }
            Tool::Place => {
                let picked = &mut self.brush.picked;
                picked.retain(|own| !cells.contains(own));
                picked.extend(cells.into_iter().filter(|&(x, y)| fills && board.is_free(x, y)));
                picked.truncate(4);
                if picked.len() == 4 { self.place(cx) } else { Ok(()) }
            }
        }
    }

    fn place(&mut self, cx: &mut Context) -> Result<(), Message> {
        self.brush.lift();
        let pose = Pose::on_cells(&std::mem::take(&mut self.brush.picked)).ok_or(text::PRACTICE_NO_PIECE)?;
        cx.withdraw(text::PRACTICE_NO_PIECE);
        let (mut study, mut at) = (self.study().clone(), self.at());
        moves::add_move(&mut study, &mut at, pose);
        study.check().map_err(describe_fault)?;
        let mut dealt = moves::dealt(self.state());
        dealt.play(pose.piece);
        let entry = moves::entry_at(at, study, self.own_setup(), dealt)?;
        self.push(cx, entry);
        Ok(())
    }
}

//! A reviewed move as a study's chapter: the better line first, and what was played as a variation.

use tetris_core::{Piece, State};
use tetris_play::words::{Message, text};
use tetris_study::{Chapter, Pose};

use super::comments::{self, CoachStyle};
use crate::context::Context;
use crate::engine::Graded;

pub(super) fn add_moves(
    cx: &Context,
    chapter: &mut Chapter,
    graded: &Graded,
    before: &State,
    coach_style: CoachStyle,
) {
    let mut add = |first: Piece, side: usize, words: Option<Message>| {
        let line = graded.remarks.lines.iter().flat_map(|lines| &lines[side].steps).skip(1);
        let (mut at, mut words) = (0, words.map(|words| words.say(&*cx.catalog)));
        for piece in [first].into_iter().chain(line.map(|step| step.piece)) {
            // The line goes no further than the garbage that rises in it.
            let Some(pose) = Pose::of(&piece).filter(|_| chapter.position_after(at).holds(&piece)) else {
                break;
            };
            at = chapter.play(at, pose);
            chapter.step_mut(at).comment = words.take().unwrap_or_default();
        }
    };
    if comments::has_better(graded) {
        add(graded.best, 1, Some(text::STUDY_BETTER.into()));
    }
    add(graded.played, 0, comments::verdict(graded, before, coach_style).map(|status| status.message));
}

//! A chapter's tree as rows to show: one for each run of steps that has no choice in it.

use tetris_study::{Chapter, Pose};

/// Three pages of so many steps are shown: the one that the player is in, and one on each side.
const PAGE: usize = 30;
const LONGEST_CAPTION: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chip {
    pub step: usize,
    pub depth: usize,
    pub piece: Option<Pose>,
    pub has_comment: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// How many choices lead to it.
    pub indent: usize,
    /// How the first comment of a variation begins.
    pub caption: String,
    pub chips: Vec<Chip>,
}

/// For each step, whether it is one of several after the same step, and how many such choices lead to it.
fn indents(chapter: &Chapter) -> impl Iterator<Item = (bool, usize)> {
    let mut path = Vec::new();
    chapter.steps().iter().zip(chapter.choices()).map(move |(step, is_choice)| {
        path.truncate(step.depth());
        let indent = path.last().unwrap_or(&0) + usize::from(is_choice);
        path.push(indent);
        (is_choice, indent)
    })
}

pub fn rows(chapter: &Chapter, current: usize) -> Vec<Row> {
    let (first, mut rows) = ((current / PAGE).saturating_sub(1) * PAGE, Vec::<Row>::new());
    for (index, (is_choice, indent)) in indents(chapter).enumerate().skip(first).take(3 * PAGE) {
        if is_choice || rows.is_empty() {
            rows.push(Row { indent, caption: String::new(), chips: Vec::new() });
        }
        let (step, row) = (chapter.step(index), rows.last_mut().expect("one has just been added"));
        if indent > 0 && row.caption.is_empty() {
            row.caption = step.comment.chars().take(LONGEST_CAPTION).collect();
        }
        let (piece, has_comment) = (step.piece, !step.comment.is_empty());
        row.chips.push(Chip { step: index, depth: step.depth(), piece, has_comment });
    }
    rows
}

//! What the coach says of a move, of a line and of a whole game.

use tetris_coach::review::{Gap, Grade, Praise, Reason};
use tetris_core::modern::{Scoring, Spin};
use tetris_core::{Action, Mode, State};
use tetris_play::game::CLEAR_NAMES;
use tetris_play::input::Control;
use tetris_play::words::{Message, Text, format, text};

use crate::engine::habit::Habit;
use crate::engine::{Graded, Variation, VariationMove};

const MOST_COMMENTS: usize = 3;

/// How the coach speaks. A beginner gets the gentle style, with kinder words and at most two faults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CoachStyle {
    Gentle,
    Frank,
}

pub fn grade_title(grade: Grade, coach_style: CoachStyle) -> Message {
    let is_softened = coach_style == CoachStyle::Gentle && grade >= Grade::Inaccuracy;
    if is_softened { text::GENTLE_GROUP } else { text::GRADE_GROUP }.get(grade.name())
}

/// Whether there is a better move to show. There is none for a good move that was part of a plan.
pub fn has_better(graded: &Graded) -> bool {
    let is_excused = graded.remarks.plan.is_some() && graded.grade() <= Grade::Good;
    !is_excused && graded.played.sorted_cells() != graded.best.sorted_cells()
}

fn reasons(graded: &Graded, coach_style: CoachStyle) -> Vec<Message> {
    let mut reasons: Vec<_> =
        graded.reasons.iter().copied().filter(|&reason| reason != Reason::WorseFit).collect();
    if coach_style == CoachStyle::Gentle {
        let basic =
            reasons.iter().copied().find(|&reason| Habit::of_reason(reason).is_some_and(Habit::is_basic));
        reasons = reasons.first().copied().into_iter().chain(basic).collect();
        reasons.dedup();
    }
    let gap =
        graded.remarks.gaps.first().filter(|_| reasons.is_empty()).map(|gap| text::GAP_GROUP.get(gap.key()));
    reasons.into_iter().map(|reason| text::REASON_GROUP.get(reason.key())).chain(gap).collect()
}

/// Returns the comments on a move. `before` is the game as the piece appeared.
pub fn on_move(graded: &Graded, before: &State, coach_style: CoachStyle) -> Vec<Message> {
    let (remarks, best) = (&graded.remarks, graded.best.kind());
    let of_opener = |words: Text, name: &Option<String>| Some(words.with([name.as_deref()?.into()]));
    let plan = remarks.plan.filter(|&(_, later)| later > 0).map(|(payoff, later)| {
        text::REVIEW_PLAN.with([text::PAYOFF_GROUP.get(payoff.key()), Message::number(later)])
    });
    let praise =
        remarks.praise.filter(|&praise| praise != Praise::Cleared || coach_style == CoachStyle::Gentle);
    let hold = (has_better(graded) && best != graded.played.kind()).then(|| {
        let is_in_play = before.piece().is_some_and(|piece| piece.kind() == best);
        if is_in_play { text::REVIEW_UNHELD } else { text::REVIEW_HELD }.with([best.letter().into()])
    });
    let leading = [
        of_opener(text::REVIEW_BOOK, &remarks.book),
        of_opener(text::REVIEW_LEFT_BOOK, &remarks.left_book).filter(|_| coach_style == CoachStyle::Frank),
        praise.map(|praise| text::COMPLIMENT_GROUP.get(praise.key())),
        plan,
    ];
    let comments = leading.into_iter().flatten().chain(reasons(graded, coach_style));
    comments.take(MOST_COMMENTS - usize::from(hold.is_some())).chain(hold).collect()
}

/// Describes a line's outcome by its mode's own measure, and by those in which the two lines differ.
pub fn on_line(line: &Variation, gaps: &[Gap], before: &State) -> Message {
    let (config, count) = (before.config(), |words: Text, number: u32| words.with([Message::number(number)]));
    let gain = match config.mode() {
        Mode::Dig => count(text::LINE_DUG, line.dug),
        Mode::Sprint => count(text::LINE_LINES, line.steps.iter().map(|step| step.lines).sum()),
        mode if mode == Mode::Versus || config.setup().scoring != Scoring::STANDARD => {
            count(text::LINE_ATTACK, line.attack)
        }
        _ => text::LINE_POINTS.with([format::count(u64::from(line.points) * u64::from(before.level()))]),
    };
    let holes = match line.holes {
        0 => text::LINE_CLEAN.into(),

        holes => count(text::LINE_HOLES, holes),
    };
    let besides = gaps.iter().find_map(|gap| match gap {
        Gap::Dug if config.mode() != Mode::Dig => Some(count(text::LINE_DUG, line.dug)),
        Gap::Height => Some(count(text::LINE_HEIGHT, line.height)),
        _ => None,
    });
    Message::Joined(" · ", [gain, holes].into_iter().chain(besides).collect())
}

/// Lists keys as `Left ×2 · Soft drop · Turn right`, without the hard drop that ends every move.
pub fn describe_keys(keys: &[Action]) -> Option<Message> {
    let describe = |run: &[Action]| match run.len() {
        1 => Control::Action(run[0]).title(),
        count => Message::Joined(" ×", vec![Control::Action(run[0]).title(), Message::number(count)]),
    };
    let runs = keys.split_last()?.1.chunk_by(PartialEq::eq);
    Some(text::FINESSE_KEYS.with([Message::Joined(" · ", runs.map(describe).collect())]))
}

pub fn on_step(step: &VariationMove) -> Vec<Message> {
    let lines = (step.lines as usize)
        .checked_sub(1)
        .and_then(|index| CLEAR_NAMES.get(index))
        .map(|&name| Message::from(name));
    let clear = lines.map(|lines| match (step.spin, step.piece.kind().letter()) {
        (Spin::None, _) => lines,
        (Spin::Full, _) => text::CLEAR_SPIN.with([lines]),
        (Spin::Mini, 'T') => text::CLEAR_MINI.with([lines]),
        (Spin::Mini, letter) => text::CLEAR_OTHER_SPIN.with([letter.into(), lines]),
    });
    clear.into_iter().chain(describe_keys(&step.keys)).collect()
}

/// Names the opener, and the move that left it, if one did.
pub fn on_opening(moves: &[Graded]) -> Option<Message> {
    let name = moves.first()?.remarks.book.as_deref()?;
    let kept = moves.iter().take_while(|graded| graded.remarks.book.is_some()).count();
    Some(match moves.get(kept).filter(|graded| graded.remarks.left_book.is_some()) {
        Some(_) => text::REVIEW_OPENER_LEFT.with([name.into(), Message::number(kept + 1)]),
        None => text::REVIEW_OPENER.with([name.into()]),
    })
}

/// Something true and good to say of any game.
pub fn encouragement(moves: &[Graded]) -> Message {
    let good = moves.iter().filter(|graded| graded.grade() <= Grade::Good).count();
    match good {
        0 => text::REVIEW_A_START.into(),
        _ => text::REVIEW_WELL_PLACED.with([Message::number(good), Message::number(moves.len())]),
    }
}

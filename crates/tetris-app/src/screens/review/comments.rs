//! What the coach says of a move, of a line and of a whole game.

use tetris_bot::classic::Hands;
use tetris_coach::review::{Gap, Grade, Outcome, Praise, Reason, Unit};
use tetris_core::modern::Spin;
use tetris_core::{Action, Config, Mode, Ms, State};
use tetris_play::game::{CLEAR_NAMES, figures};
use tetris_play::input::Control;
use tetris_play::settings::Settings;
use tetris_play::words::{Message, Status, Text, Tone, format, text};

use crate::engine::habit::Habit;
use crate::engine::{Graded, VariationMove};
use crate::stats::causes::duration;

const MOST_COMMENTS: usize = 3;
const MOST_FIGURES: usize = 3;

/// How the coach speaks. A beginner gets the gentle style, with kinder words and at most two faults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CoachStyle {
    Gentle,
    Frank,
}

impl CoachStyle {
    /// Whoever brings a match from elsewhere is no beginner. Original and Pivot are for learning, whoever plays them.
    pub(crate) fn of(settings: &Settings, game: &Config) -> CoachStyle {
        let is_brought = game.mode() == Mode::Versus && game.setup().transcript.is_some();
        let is_for_learning = matches!(game.mode(), Mode::Original | Mode::Pivot);
        if (figures::is_for_expert(game, settings) || is_brought) && !is_for_learning {
            CoachStyle::Frank
        } else {
            CoachStyle::Gentle
        }
    }
}

pub fn grade_title(grade: Grade, coach_style: CoachStyle) -> Message {
    let is_softened = coach_style == CoachStyle::Gentle && grade >= Grade::Inaccuracy;
    if is_softened { text::GENTLE_GROUP } else { text::GRADE_GROUP }.get(grade.name())
}

/// Says what a faulty move cost, in its mode's own unit. A beginner is spared the figure.
fn cost(graded: &Graded, before: &State, coach_style: CoachStyle) -> Option<Message> {
    // A stall is a fault, but nobody can say what it cost in attack.
    if coach_style == CoachStyle::Gentle || graded.is_well_placed() {
        return None;
    }
    let unit = Unit::of(before);
    let tenths = unit.tenths(graded.loss, Unit::multiplier(before));
    let amount = match unit {
        Unit::Points => format::count((tenths / 100 * 10).into()),
        _ => format::decimal(tenths.into(), 1),
    };
    let words = match unit {
        Unit::Attack => text::COST_ATTACK,
        Unit::Points => text::COST_POINTS,
        Unit::Pieces => text::COST_PIECES,
    };
    let or_more = (graded.loss == Grade::MAX_LOSS).then(|| "+".into());
    Some(words.with([Message::Joined("", [amount].into_iter().chain(or_more).collect())]))
}

pub fn grade_with_cost(graded: &Graded, before: &State, coach_style: CoachStyle) -> Message {
    let title = grade_title(graded.grade(), coach_style);
    Message::Joined(" · ", [title].into_iter().chain(cost(graded, before, coach_style)).collect())
}

/// Says what a move cost, how long it took, and under what threat it was made.
pub fn on_stakes(
    graded: &Graded,
    before: &State,
    ms: Option<Ms>,
    coach_style: CoachStyle,
) -> Option<Message> {
    let incoming = before.modern().map(|modern| modern.incoming()).filter(|&rows| rows > 0);
    let parts = [
        cost(graded, before, coach_style),
        ms.filter(|_| coach_style == CoachStyle::Frank).map(|ms| text::REVIEW_TOOK.with([duration(ms)])),
        incoming.map(|rows| text::REVIEW_WAITING.with([Message::number(rows)])),
        graded.remarks.was_lost.then(|| text::REVIEW_LOST.into()),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then_some(Message::Joined(" · ", parts))
}

pub fn describe_hands(hands: Hands) -> Message {
    match hands {
        Hands::Das => text::HANDS_DAS.into(),
        Hands::Taps(rate) => text::HANDS_TAPS.with([Message::number(rate)]),
    }
}

pub fn has_better(graded: &Graded) -> bool {
    graded.played.sorted_cells() != graded.best.sorted_cells()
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
    if reasons.is_empty() && graded.reasons.contains(&Reason::WorseFit) {
        let gap = graded.remarks.gaps.first().map(|gap| text::GAP_GROUP.get(gap.key()));
        return vec![gap.unwrap_or_else(|| text::REASON_GROUP.get(Reason::WorseFit.key()))];
    }
    let describe = |reason: Reason| match graded.remarks.stall.filter(|_| reason == Reason::Stalled) {
        Some(stall) => text::REVIEW_STALL.with([
            duration(stall.ms),
            duration(stall.usual),
            Message::number(stall.waiting),
        ]),
        None => text::REASON_GROUP.get(reason.key()),
    };
    reasons.into_iter().map(describe).collect()
}

/// Returns the comments on a move. `before` is the game as the piece appeared.
pub fn on_move(graded: &Graded, before: &State, coach_style: CoachStyle) -> Vec<Message> {
    let (remarks, best) = (&graded.remarks, graded.best.kind());
    let of_opener = |words: Text, name: &Option<String>| Some(words.with([name.as_deref()?.into()]));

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
    ];
    let comments = leading.into_iter().flatten().chain(reasons(graded, coach_style));
    comments.take(MOST_COMMENTS - usize::from(hold.is_some())).chain(hold).collect()
}

/// Describes a line's outcome by its mode's own measure, and by those in which the two lines differ.
pub fn on_line(line: &Outcome, gaps: &[Gap], before: &State) -> Message {
    let (is_dig, count) = (before.config().mode() == Mode::Dig, |words: Text, number: u32| {
        words.with([Message::number(number)])
    });
    let gain = match Unit::of(before) {
        Unit::Attack => count(text::LINE_ATTACK, line.attack),
        Unit::Points => text::LINE_POINTS
            .with([format::count(u64::from(line.points) * u64::from(Unit::multiplier(before)))]),
        Unit::Pieces if is_dig => count(text::LINE_DUG, line.dug),
        Unit::Pieces => count(text::LINE_LINES, line.lines),
    };
    let figure = |gap: &Gap| match gap {
        Gap::TopOut => Some(if line.topped_out { text::LINE_TOPS_OUT } else { text::LINE_SURVIVES }.into()),
        Gap::Burns => Some(count(text::LINE_BURNS, line.burns)),
        Gap::Garbage => Some(count(text::LINE_GARBAGE, line.garbage)),
        Gap::Dug if !is_dig => Some(count(text::LINE_DUG, line.dug)),
        Gap::Holes if line.holes == 0 => Some(text::LINE_CLEAN.into()),
        Gap::Holes => Some(count(text::LINE_HOLES, line.holes)),
        Gap::Ready => Some(count(text::LINE_READY, line.ready)),
        Gap::BackToBack => Some(if line.b2b { text::LINE_STREAK } else { text::LINE_NO_STREAK }.into()),
        Gap::Height => Some(count(text::LINE_HEIGHT, line.height)),
        Gap::Bumps => (gaps.len() == 1).then(|| count(text::LINE_BUMPS, line.bumps)),
        Gap::Attack | Gap::Points | Gap::Lines | Gap::Dug => None,
    };
    Message::Joined(
        " · ",
        [gain].into_iter().chain(gaps.iter().filter_map(figure)).take(MOST_FIGURES).collect(),
    )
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
    let rise = (step.rise.rows > 0).then(|| text::REVIEW_RISES.with([Message::number(step.rise.rows)]));
    clear.into_iter().chain(describe_keys(&step.keys)).chain(rise).collect()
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

/// A move's grade, with its cost and its two main reasons.
pub fn verdict(graded: &Graded, before: &State, coach_style: CoachStyle) -> Option<Status> {
    let title = text::TRIAL_GRADE.with([grade_with_cost(graded, before, coach_style)]);
    let reasons = on_move(graded, before, coach_style).into_iter().take(2);
    let tone = if graded.grade() <= Grade::Good { Tone::Good } else { Tone::Bad };
    tone.of(Message::Joined(" ", [title].into_iter().chain(reasons).collect()))
}

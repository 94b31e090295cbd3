//! The review of a game: a grade for each piece as it comes from the engine, and the better move.

mod chapter;
pub mod comments;
mod preview;

use tetris_bot::classic::Hands;
use tetris_coach::report::{Timeline, Turn};
use tetris_coach::review::{self, Grade};
use tetris_core::{Action, Error, Fault, Mode, Playback, Replay, State};
use tetris_play::cells::{Mark, Style};
use tetris_play::input::{Control, Focus};
use tetris_play::model::OnView;
use tetris_play::words::{Message, text};

use self::comments::CoachStyle;
pub use self::preview::{LinePreview, Side};
use super::browsing;
use super::grading::{self, Grading, Received};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::imports::describe_unread;
use crate::context::route::{Navigation, ReviewedSide, Route};
use crate::engine::habit::{self, Cost, Habit};
use crate::engine::{Graded, Reply, Request};
use crate::store::achievements::Achievements;
use crate::store::coach::{Coach, Puzzle};
use crate::store::ownership::{OwnSeat, Owner, Source};
use crate::store::records::history::History;
use crate::store::records::{Bests, Record};

/// A beginner is not told of a habit if their worst one cost more than this many times as much.
const MINOR_HABIT: u32 = 4;

/// Which move the board shows as the grades arrive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Following {
    Worst,
    Piece(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Previous,
    Next,
    /// Shows the move with this index.
    Pick(usize),
    /// Plays this side's line forward on the board, or stops doing so.
    Preview(Side),
    Try,
    Practise,
    AddToStudy,
    Retry,
    Stop,
    GoOn,
    /// Grades a game of Classic again, for these hands.
    SetHands(Hands),
}

pub struct Review {
    /// The player and the round, if the game is one side of a match.
    pub caption: Option<Message>,
    /// The opponent's name and game, if there was just one. The game is at the moment when the shown piece appeared.
    pub rival: Option<(Message, Playback)>,
    /// Each piece's time. It is empty in a mode where that is not up to the player, or does not matter.
    pub turns: Vec<Turn>,
    /// How many pieces the whole game has.
    pub pieces: usize,
    /// The moves that have been graded so far.
    pub moves: Vec<Graded>,
    /// The index of the move on the board.
    pub shown: usize,
    /// One of the shown move's lines, while that is on the board instead.
    pub preview: Option<LinePreview>,
    /// The game, just before the shown move.
    playback: Playback,
    /// The game's mistakes that have not been solved or thrown away.
    pub puzzles: Vec<Puzzle>,
    /// How many of `puzzles` have been stored.
    filed: usize,
    /// What the coach knew when this screen was last entered.
    coach: Coach,
    owner: Owner,
    /// When the game was played, in ms since 1970, if that is known.
    played_at: Option<u64>,
    /// The side of an imported match that the game is, if it is the player's by its name.
    source: Option<Source>,
    /// With the gentle style, only the worst three moves become puzzles.
    coach_style: CoachStyle,
    /// The hands for which Classic is graded: as the player has chosen, or else as the engine has measured.
    pub hands: Option<Hands>,
    is_stopped: bool,
    /// A grade that came after the player had stopped the review.
    held_back: Option<Graded>,
    /// It is `None` once the player has picked a move.
    following: Option<Following>,
    grading: Grading,
}

fn make_puzzle(before: &State, graded: &Graded) -> Option<Puzzle> {
    Some(Puzzle {
        position: Replay::with_garbage_of(before.puzzle_setup().validate().ok()?, before),
        mode: before.config().mode(),
        played: graded.played,
        solutions: graded.solutions.clone(),
    })
}

/// Looks for the replay among the player's records, since a link may well be to one of their own games.
fn find_record(cx: &mut Context, replay: &Replay) -> Option<Record> {
    let (Bests(bests), History(latest), code) = (cx.store.load(), cx.store.load(), replay.encode().ok()?);
    bests.into_iter().chain(latest).find(|game| game.replay.as_ref() == Some(&code))
}

impl Review {
    pub(super) fn new(cx: &mut Context, replay: Replay, owner: Owner) -> Result<Review, Message> {
        let mode = replay.config().mode();

        let record = find_record(cx, &replay);
        let owner = match &record {
            Some(record) if owner == Owner::Other => Owner::Player { borrowed: record.borrowed.unwrap_or(0) },
            _ => owner,
        };
        let mut playback = Playback::new(replay);
        playback.seek(playback.replay().end());
        let pieces = playback.state().pieces() as usize;
        if pieces > review::Review::MAX_PIECES as usize {
            return Err(Error::new(Fault::ReviewTooLong, &[&review::Review::MAX_PIECES]).into());
        }
        playback.seek_turn(0);
        Ok(Review {
            caption: None,
            rival: None,
            turns: if matches!(mode, Mode::Practice | Mode::Classic) {
                Vec::new()
            } else {
                Timeline::of(playback.replay()).turns
            },
            coach_style: CoachStyle::of(&cx.settings, playback.replay().config()),
            pieces,
            moves: Vec::new(),
            shown: 0,
            playback,
            puzzles: Vec::new(),
            filed: 0,
            coach: Coach::default(),
            owner,
            played_at: record.map(|record| record.at),
            source: None,

            preview: None,
            hands: None,
            is_stopped: false,
            held_back: None,
            following: Some(Following::Worst),
            grading: Grading::default(),
        })
    }

    pub(super) fn of_side(cx: &mut Context, side: &ReviewedSide) -> Result<Review, Message> {
        let &ReviewedSide { ref lineup, round, seat, piece } = side;
        let games = lineup.record.rounds().get(round).map_or(&[][..], |round| &round.games);
        let game = games.get(seat).ok_or(text::REVIEW_EMPTY)?;
        let caption = lineup.caption(round, seat);
        let rival =
            (games.len() == 2).then(|| (lineup.name(1 - seat), Playback::new(games[1 - seat].clone())));
        let review = Review::new(cx, game.clone(), OwnSeat::owner(lineup.own, round, seat))?.at(piece);
        let source = lineup.source().filter(|_| seat == lineup.home_seat());
        Ok(Review { caption, rival, played_at: review.played_at.or(lineup.date_of(round)), source, ..review })
    }

    /// Opens at the piece with this index, if one is given.
    pub(super) fn at(self, piece: Option<usize>) -> Review {
        Review { following: piece.map(Following::Piece).or(self.following), ..self }
    }

    fn seek_shown(&mut self) {
        self.playback.seek_turn(self.shown as u32);
        let time = self.state().time();
        self.rival.iter_mut().for_each(|(_, game)| game.seek(time));
    }

    pub fn state(&self) -> &State {
        self.playback.state()
    }

    pub fn is_grading(&self) -> bool {
        self.grading.is_waiting() && !self.is_stopped
    }

    pub fn is_complete(&self) -> bool {
        self.moves.len() >= self.pieces
    }

    pub fn count(&self, is_counted: impl Fn(Grade) -> bool) -> usize {
        self.moves.iter().filter(|graded| is_counted(graded.grade())).count()
    }

    pub fn grade_title(&self, grade: Grade) -> Message {
        comments::grade_title(grade, self.coach_style)
    }

    /// Returns the grading of the move on the board.
    pub fn graded(&self) -> Option<&Graded> {
        self.moves.get(self.shown)
    }

    pub fn verdict(&self) -> Message {
        match (self.graded(), &self.preview) {
            (_, Some(preview)) => {
                let side =
                    if preview.side == Side::Played { text::REVIEW_PLAYED } else { text::REVIEW_BETTER }
                        .into();
                let words =
                    if preview.current().is_some() { text::REVIEW_STEP } else { text::REVIEW_LINE_END };
                words.with([side, Message::number(preview.step + 1), Message::number(preview.moves())])
            }
            (Some(graded), _) => {
                text::REVIEW_MOVE.with([Message::number(self.shown + 1), self.grade_title(graded.grade())])
            }
            _ if self.pieces == 0 => text::REVIEW_EMPTY.into(),
            _ if self.is_grading() => text::ENGINE_THINKING.into(),
            _ => text::REVIEW_STOPPED.into(),
        }
    }

    pub fn reasons(&self) -> Vec<Message> {
        match (self.graded(), &self.preview) {
            (_, Some(preview)) => preview.current().map(comments::on_step).unwrap_or_default(),
            (Some(graded), _) => comments::on_move(graded, self.state(), self.coach_style),
            _ => Vec::new(),
        }
    }

    /// Describes the outcome of the line after the shown move, and of the better line. Only a faulty move has them.
    pub fn outcomes(&self) -> Option<[Message; 2]> {
        let remarks = &self.graded()?.remarks;
        Some(
            remarks
                .lines
                .as_ref()?
                .each_ref()
                .map(|line| comments::on_line(&line.outcome, &remarks.gaps, self.state())),
        )
    }

    /// Says what the shown move cost, how long it took, and what garbage was waiting.
    pub fn stakes(&self) -> Option<Message> {
        let ms = self.turns.get(self.shown).map(Turn::duration);
        comments::on_stakes(
            self.graded().filter(|_| self.preview.is_none())?,
            self.state(),
            ms,
            self.coach_style,
        )
    }

    pub fn marks(&self) -> Vec<Mark> {
        match (self.graded(), &self.preview) {
            (_, Some(preview)) => {
                preview.current().map(|step| (step.piece, Style::Suggested)).into_iter().collect()
            }
            (Some(graded), _) if !comments::has_better(graded) => vec![(graded.played, Style::Falling)],
            (Some(graded), _) => {
                let style = if graded.is_well_placed() { Style::Falling } else { Style::Crossed };
                vec![(graded.best, Style::Suggested), (graded.played, style)]
            }
            _ => Vec::new(),
        }
    }

    /// Returns the one or two habits that cost the most, but only for a beginner, and once the review is complete.
    pub fn advice(&self) -> Option<Vec<Habit>> {
        let costs = (self.coach_style == CoachStyle::Gentle && self.is_complete() && self.pieces > 0)
            .then(|| habit::costs(&self.moves, Habit::is_basic))?;
        let matters = |cost: &&Cost| cost.loss * MINOR_HABIT >= costs[0].loss;
        Some(costs.iter().filter(matters).take(2).map(|cost| cost.habit).collect())
    }

    /// Names the opener, or says that parts of a capture have no grades.
    pub fn note(&self) -> Option<Message> {
        describe_unread(self.state().config()).or_else(|| comments::on_opening(&self.moves))
    }

    /// Whether the player has yet to move through the game.
    pub fn is_untouched(&self) -> bool {
        self.following == Some(Following::Worst)
    }

    fn add(&mut self, graded: Graded) {
        let worst: Vec<_> = graded.worst.iter().map(|&index| index as usize).collect();
        self.shown = match self.following {
            Some(Following::Worst) => worst.first().copied().unwrap_or(0),
            Some(Following::Piece(index)) => index.min(self.moves.len()),
            None => self.shown,
        };
        self.hands = graded.remarks.hands;
        self.moves.push(graded);
        if self.coach_style == CoachStyle::Frank {
            self.add_puzzle(self.moves.len() - 1);
        } else if self.is_complete() {
            (0..self.moves.len())
                .filter(|index| worst.contains(index))
                .for_each(|index| self.add_puzzle(index));
        }
        self.seek_shown();
    }

    fn add_puzzle(&mut self, index: usize) {
        let is_borrowed = matches!(self.owner, Owner::Player { borrowed } if index < borrowed as usize);
        if let Some(graded) =
            self.moves.get(index).filter(|graded| !graded.solutions.is_empty() && !is_borrowed)
        {
            self.playback.seek_turn(index as u32);
            let puzzle = make_puzzle(self.playback.state(), graded);
            self.puzzles.extend(puzzle.filter(|puzzle| !self.coach.is_closed(puzzle)));
        }
    }

    fn go_on(&mut self, cx: &mut Context) {
        self.is_stopped = false;
        if let Some(graded) = self.held_back.take() {
            self.add(graded);
        }
        if self.is_complete() {
            self.keep_summary(cx);
            return self.keep(cx);
        }
        if !self.grading.has_started() {
            (self.moves, self.puzzles, self.filed) = (Vec::new(), Vec::new(), 0);
        }
        if !self.grading.is_waiting() {
            self.grading.ask(cx, |game| Request::StartReview(game, self.hands), self.playback.replay());
        }
    }

    fn grade_again(&mut self, cx: &mut Context, hands: Hands) {
        if !self.is_untouched() {
            self.following = Some(Following::Piece(self.shown));
        }
        (self.hands, self.grading, self.held_back, self.preview) =
            (Some(hands), Grading::default(), None, None);
        self.moves.clear();
        self.go_on(cx);
    }

    /// Stores the summary now, which spares Insights the work. The replay may also be gone before that is next opened.
    fn keep_summary(&self, cx: &mut Context) {
        if self.owner == (Owner::Player { borrowed: 0 }) {
            let at = self.played_at.unwrap_or_else(|| cx.device.date());
            grading::keep_summary(cx, self.playback.replay(), at, self.source.clone(), &self.moves);
        }
    }

    fn pick(&mut self, index: usize) {
        self.shown = index.min(self.moves.len().saturating_sub(1));
        (self.following, self.preview) = (None, None);
        self.seek_shown();
    }

    /// Steps through the line that is being previewed, leaving it at either end. With no preview, steps through the game.
    fn step(&mut self, offset: isize) {
        match self.preview.as_mut().map(|preview| preview.go(offset)) {
            Some(true) => {}
            Some(false) => self.preview = None,
            None => self.pick(self.shown.saturating_add_signed(offset)),
        }
    }

    fn toggle_preview(&mut self, cx: &Context, side: Side) {
        let was_on = self.preview.as_ref().is_some_and(|preview| preview.side == side);
        let lines = self.graded().and_then(|graded| graded.remarks.lines.as_ref()).filter(|_| !was_on);
        self.preview = lines.map(|lines| LinePreview::new(side, lines[side as usize].clone(), cx.now));
        self.following = None;
    }
}

impl Screen for Review {
    fn enter(&mut self, cx: &mut Context) {
        if !cx.store.load::<Achievements>().has_reviewed {
            cx.store.update(|achievements: &mut Achievements| achievements.has_reviewed = true);
        }
        self.keep(cx);
        self.coach = cx.store.load();
        self.puzzles.retain(|puzzle| !self.coach.is_closed(puzzle));
        self.filed = self.puzzles.len();
        if self.moves.is_empty() && !self.is_stopped {
            self.go_on(cx);
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        match self.grading.receive(cx, reply) {
            Some(Received::Graded(graded)) => {
                self.held_back = Some(*graded);
                if !self.is_stopped {
                    self.go_on(cx);
                }
            }
            Some(Received::Lost) => self.keep(cx),
            None => {}
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        self.preview.iter_mut().for_each(|preview| preview.advance(cx.now));
    }

    fn takes(&self, cx: &Context, control: Control, focus: Focus) -> bool {
        browsing::takes(cx, control, focus, &[Action::Left, Action::Right])
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(Action::Left) if pressed => self.command(cx, Command::Previous),
            Control::Action(Action::Right) if pressed => self.command(cx, Command::Next),
            _ => {}
        }
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        Some(OnView { state: self.state(), is_paused: true })
    }

    fn keep(&mut self, cx: &mut Context) {
        let new = &self.puzzles[std::mem::replace(&mut self.filed, self.puzzles.len())..];
        if !new.is_empty() && self.owner != Owner::Other {
            cx.store.update(|coach: &mut Coach| coach.keep_all(new, self.source.as_ref()));
        }
    }
}

impl Commands for Review {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Previous => self.step(-1),
            Command::Next => self.step(1),
            Command::Pick(index) => self.pick(index),
            Command::Preview(side) => self.toggle_preview(cx, side),
            Command::Try => {
                self.pick(self.shown);
                cx.go(Navigation::Open(Route::Trial(
                    self.playback.replay().clone(),
                    self.shown as u32,
                    self.hands,
                )));
            }
            Command::Practise => browsing::practise(cx, self.state()),
            Command::AddToStudy => {
                browsing::add_to_study(cx, &self.playback, self.caption.clone(), |cx, chapter| {
                    self.graded().into_iter().for_each(|graded| {
                        chapter::add_moves(cx, chapter, graded, self.state(), self.coach_style)
                    });
                })
            }
            Command::Retry => {
                self.keep(cx);
                cx.go(Navigation::Open(Route::Retry(self.puzzles.clone(), self.owner)));
            }
            Command::Stop => {
                self.is_stopped = true;
                self.keep(cx);
            }
            Command::GoOn => self.go_on(cx),
            Command::SetHands(hands) => self.grade_again(cx, hands),
        }
    }
}

//! What the player's games have in common: why they lose, the habits that cost the most, and figures over time.

mod filter;
pub(super) mod games;
pub(crate) mod habits;
mod rounds;

use tetris_coach::report::Cause;
use tetris_core::{Mode, RuleSet};
use tetris_play::game::figures;
use tetris_play::words::{Message, Text, text};

pub use self::filter::Filter;
use self::games::OwnGame;
pub use self::habits::Finding;
pub use self::rounds::{Rounds, Score};
use super::grading::{Progress, QuickReview};
use super::reporter::{Reporter, RoundIndex};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, ReviewedSide, Route};
use crate::engine::Reply;
use crate::stats::chart::progress::{self, Calendar, Point};
use crate::stats::chart::{Better, Chart, Unit};
use crate::stats::lineup::Lineup;
use crate::stats::match_report::MatchReport;
use crate::store::library::{self, Found, Lookup};
use crate::store::matches::KeptMatch;
use crate::store::ownership::{Claims, Owner};
use crate::store::review_summaries::ReviewSummary;

/// Habits are drawn from this many of the latest games, so that a habit that the player has shed stops showing.
const RECENT_GAMES: usize = 30;
const CHARTED_GAMES: u32 = 500;
const MOST_MATCHES: u32 = 100;
/// A drill has at most this many lost rounds.
const ROUNDS_A_DRILL: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Opens an example. The indices are into [`Insights::findings`], and into that finding's examples.
    ShowExample(usize, usize),
    Drill(usize),
    /// Opens the report of a lost round. The indices are into [`Rounds::by_cause`], and into that cause's rounds.
    ShowRound(usize, usize),
    DrillCause(usize),
    SetFilter(Filter),
    Stop,
    GoOn,
}

#[derive(Default)]
pub struct Insights {
    /// The summaries of the latest games, oldest first.
    pub summaries: Vec<ReviewSummary>,
    pub findings: Vec<Finding>,
    pub rounds: Rounds,
    pub filter: Filter,
    /// Whether the player has the expert's figures on, or has brought a match of their own from elsewhere.
    pub is_strong: bool,
    pub is_stopped: bool,
    /// A counter that changes whenever anything that is shown may have changed.
    pub revision: u32,
    /// It has the player's own latest matches, latest first.
    reporter: Reporter,
    games: Vec<OwnGame>,
    /// The indices of the games that have no summary yet. The last is reviewed first.
    waiting: Vec<usize>,
    review: Option<QuickReview>,
    /// Under another screen no round is analysed, since that keeps the engine for longer than a bot can wait.
    is_covered: bool,
    opened: u64,
    stored_summaries: Lookup<ReviewSummary>,
    stored_matches: Lookup<KeptMatch>,
    /// The date of the oldest summary that was read, or 0 if there are none before it.
    charted_since: u64,
}

type Measure = (Text, Better, fn(&ReviewSummary) -> Option<u64>);

const MEASURES: [Measure; 4] = [
    // An outdated game was graded by another measure.
    (text::INSIGHTS_ACCURACY, Better::Higher, |game| {
        (!game.is_outdated()).then(|| u64::from(game.accuracy) * 10)
    }),
    (text::CHART_PACE, Better::Higher, |game| {
        (!matches!(game.mode, Mode::Practice | Mode::Classic))
            .then(|| figures::pace(game.pieces.into(), game.time))
    }),
    (text::INSIGHTS_ATTACK, Better::Higher, |game| {
        (game.mode == Mode::Versus).then(|| figures::per_piece(game.attack, game.pieces))
    }),
    (text::INSIGHTS_FINESSE, Better::Lower, |game| {
        Some(figures::per_piece(game.true_finesse_faults()?, game.pieces))
    }),
];

impl Insights {
    pub fn games_left(&self) -> usize {
        self.waiting.len()
    }

    pub fn rounds_left(&self) -> usize {
        self.reporter.waiting().count()
    }

    /// The summaries that the filter admits, oldest first.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = &ReviewSummary> {
        self.summaries.iter().filter(|game| self.filter.admits(game.mode, game.at, self.opened))
    }

    /// The games that habits are drawn from.
    pub fn recent(&self) -> impl Iterator<Item = &ReviewSummary> {
        self.shown().rev().filter(|game| !game.is_outdated()).take(RECENT_GAMES)
    }

    /// The modes that there is anything to show of.
    pub fn modes(&self) -> impl Iterator<Item = Mode> {
        let played = self
            .summaries
            .iter()
            .map(|game| game.mode)
            .chain(self.games.iter().map(|game| game.replay.config().mode()));
        Mode::ALL.into_iter().filter(move |&mode| played.clone().any(|own| own == mode))
    }

    pub fn charts(&self, calendar: Calendar) -> Vec<Chart> {
        let chart = |(title, better, measure): Measure| {
            let point = |game: &ReviewSummary| Some(Point { at: game.at, value: measure(game)? });
            let points: Vec<_> = self.shown().filter_map(point).collect();
            progress::plot(&points, usize::MAX, (title, (Unit::Hundredths, better)), self.opened, calendar)
        };
        MEASURES.into_iter().filter_map(chart).collect()
    }

    fn lineup(&self, (index, _): RoundIndex) -> &Lineup {
        &self.reporter.reports[index].lineup
    }

    /// Names a round by its match, and gives that match's date.
    pub fn name_round(&self, round: RoundIndex) -> (Message, u64) {
        let lineup = self.lineup(round);
        let number =
            (lineup.seats().len() > 1).then(|| text::MATCH_ROUND.with([Message::number(round.1 + 1)]));
        (
            Message::Joined(" · ", [lineup.opponents()].into_iter().chain(number).collect()),
            lineup.at.unwrap_or(0),
        )
    }

    /// Names one of a finding's examples, and gives its date.
    pub fn name_example(&self, (game, piece): (usize, u32)) -> (Message, u64) {
        let game = &self.games[game];
        let (name, at) =
            game.round.map_or((game.replay.config().mode().into(), game.at), |round| self.name_round(round));
        (text::INSIGHTS_EXAMPLE.with([name, Message::number(piece.saturating_add(1))]), at)
    }

    fn sum_up(&mut self) {
        self.findings = habits::costliest(&self.recent().collect::<Vec<_>>(), &self.games);
        self.rounds = Rounds::of(&self.reporter.reports, self.filter, self.opened);
        self.revision += 1;
    }

    fn take_summaries(&mut self, cx: &mut Context, Found { entries, total }: Found<ReviewSummary>) {
        let claims: Claims = cx.store.load();
        self.charted_since = entries.last().filter(|_| total > CHARTED_GAMES).map_or(0, |oldest| oldest.at);
        self.summaries =
            entries.into_iter().rev().filter(|summary| claims.includes(summary.source.as_ref())).collect();
        self.drop_outdated();
    }

    /// An outdated summary is not shown if its game is here to be reviewed again.
    fn drop_outdated(&mut self) {
        let is_due = |summary: &ReviewSummary| {
            summary.is_outdated()
                && games::PIECES.contains(&summary.pieces)
                && self.games.iter().any(|game| game.id == summary.id)
        };
        self.summaries.retain(|summary| !is_due(summary));
    }

    fn take_matches(&mut self, cx: &mut Context, matches: &[KeptMatch]) {
        let claims = cx.store.load();
        let own = matches
            .iter()
            .filter_map(|kept| Lineup::of_kept(kept, &claims))
            .filter(|lineup| lineup.own.is_some());
        self.reporter = Reporter::new(cx, own.map(MatchReport::new).collect());
        let is_brought = |report: &MatchReport| report.lineup.is_fight() && report.lineup.source().is_some();
        self.is_strong = cx.settings.expert_figures || self.reporter.reports.iter().any(is_brought);
        self.games = games::gather(&mut cx.store, &self.reporter.reports);
        self.drop_outdated();
        let is_due = |game: &OwnGame| {
            game.at >= self.charted_since
                && self.summaries.iter().all(|summary| summary.id != game.id)
                && games::PIECES.contains(&game.pieces())
        };
        self.waiting = (0..self.games.len()).rev().filter(|&index| is_due(&self.games[index])).collect();
        self.review = None;
    }

    /// Gives the engine its next work, and shows what is known by now.
    fn go_on(&mut self, cx: &mut Context) {
        if self.stored_matches.is_waiting() || self.reporter.is_reading() {
            return;
        }
        self.is_stopped |= std::mem::take(&mut self.reporter.has_failed);
        if !self.is_stopped && !self.is_covered {
            self.reporter.go_on(cx, None);
        }
        if let Some(&game) = self.waiting.last().filter(|_| !self.is_stopped && self.review.is_none()) {
            self.review = Some(QuickReview::start(cx, self.games[game].replay.clone()));
        }
        self.sum_up();
    }

    /// Returns whether the reply has ended a review.
    fn take_grade(&mut self, cx: &mut Context, reply: &Reply) -> bool {
        let Some(review) = &mut self.review else { return false };
        match review.receive(cx, reply) {
            Progress::Waiting => return false,
            Progress::Lost => self.is_stopped = true,
            Progress::Complete => {
                let game = self.waiting.pop().map(|game| &self.games[game]);
                if let Some(summary) =
                    game.and_then(|game| review.keep_summary(cx, game.at, game.source.clone()))
                {
                    self.summaries.retain(|other| other.id != summary.id);
                    self.summaries
                        .insert(self.summaries.partition_point(|other| other.at <= summary.at), summary);
                }
            }
        }
        self.review = None;
        true
    }

    fn example(&self, finding: usize, example: usize) -> Option<Route> {
        let &(game, piece) = self.findings.get(finding)?.examples.get(example)?;
        let game = &self.games[game];
        Some(match game.round.map(|round| (self.lineup(round).clone(), round.1)) {
            Some((lineup, round)) => Route::ReviewSide(ReviewedSide {
                seat: lineup.home_seat(),
                lineup,
                round,
                piece: Some(piece as usize),
            }),
            None => Route::ReviewAt(game.replay.clone(), piece),
        })
    }

    fn play_again<'a>(&self, lost: impl IntoIterator<Item = &'a (RoundIndex, Cause)>) -> Option<Route> {
        let rounds = lost
            .into_iter()
            .filter_map(|&((index, round), _)| self.reporter.reports[index].lost_round(round));
        let rounds: Vec<_> = rounds.take(ROUNDS_A_DRILL).collect();
        (!rounds.is_empty()).then_some(Route::PlayAgain(rounds, Owner::Player { borrowed: 0 }))
    }

    fn drill(&self, finding: usize) -> Option<Route> {
        let Finding { habit, ref examples, .. } = *self.findings.get(finding)?;
        // The trainers have the modern rules, so a player of the others tries their own worst moment again.
        let worst = examples.first().map(|&(game, piece)| (&self.games[game].replay, piece));
        if let Some((game, piece)) =
            worst.filter(|(game, _)| game.config().mode().rule_set() != RuleSet::Modern)
        {
            return Some(Route::Trial(game.clone(), piece, None));
        }
        let is_for_pressure = self.is_strong && habits::shows_under_pressure(habit);
        let lost = self
            .rounds
            .by_cause
            .iter()
            .flatten()
            .filter(|(_, cause)| is_for_pressure && cause.is_worth_playing_again());
        self.play_again(lost).or_else(|| Some(habits::drill(habit, self.is_strong)))
    }
}

impl Screen for Insights {
    fn enter(&mut self, cx: &mut Context) {
        (self.opened, self.is_covered) = (cx.device.date(), false);
        self.reread(cx);
        self.stored_matches = cx.store.library.latest(MOST_MATCHES);
    }

    fn cover(&mut self) {
        self.is_covered = true;
    }

    fn reread(&mut self, cx: &mut Context) {
        self.stored_summaries = cx.store.library.latest(CHARTED_GAMES);
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &library::Reply) {
        if let Some(found) = self.stored_summaries.receive(&mut cx.store.library, reply) {
            self.take_summaries(cx, found);
        } else if let Some(found) = self.stored_matches.receive(&mut cx.store.library, reply) {
            self.take_matches(cx, &found.entries);
        } else if !self.reporter.receive_from_database(cx, reply) {
            return;
        }
        self.go_on(cx);
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        // A failure of the engine concerns both.
        if self.reporter.receive(cx, reply) | self.take_grade(cx, reply) {
            self.go_on(cx);
        }
    }
}

impl Commands for Insights {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let lost = |cause: usize| self.rounds.by_cause.get(cause).map_or(&[][..], Vec::as_slice);
        let route = match command {
            Command::ShowExample(finding, index) => self.example(finding, index),
            Command::Drill(finding) => self.drill(finding),
            Command::ShowRound(cause, index) => lost(cause)
                .get(index)
                .map(|&(round, _)| Route::Report(self.lineup(round).clone(), round.1 as u32)),
            Command::DrillCause(cause) => self.play_again(lost(cause)),
            Command::SetFilter(filter) => {
                self.filter = filter;
                return self.sum_up();
            }
            Command::Stop | Command::GoOn => {
                self.is_stopped = command == Command::Stop;
                self.review.take_if(|_| self.is_stopped);
                return self.go_on(cx);
            }
        };
        route.into_iter().for_each(|route| cx.go(Navigation::Open(route)));
    }
}

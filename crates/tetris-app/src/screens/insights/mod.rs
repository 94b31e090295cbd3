//! What the player's games have in common: figures over time, and the habits that cost the most.

pub(super) mod games;

use std::cmp::Reverse;

use tetris_coach::puzzles::Theme;
use tetris_core::Mode;
use tetris_play::game::figures;
use tetris_play::words::{Text, text};

use self::games::OwnGame;
use super::grading::{Grading, Received};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::engine::habit::Habit;
use crate::engine::{Graded, Reply, Request};
use crate::stats::chart::progress::{self, Calendar, Point};
use crate::stats::chart::{Better, Chart, Unit};
use crate::store::game_id::GameId;
use crate::store::library::{self, Entry, Found, Lookup};
use crate::store::matches::KeptMatch;
use crate::store::ownership::Claims;
use crate::store::review_summaries::ReviewSummary;

/// Habits are drawn from this many of the latest games, so that a habit that the player has shed stops showing.
const RECENT_GAMES: usize = 30;
const CHARTED_GAMES: u32 = 500;
const HABITS_SHOWN: usize = 3;
const EXAMPLES_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Opens an example. The indices are into [`Insights::findings`], and into that finding's examples.
    ShowExample(usize, usize),
    Drill(usize),
}

/// One of the costliest habits.
pub struct Finding {
    pub habit: Habit,
    pub moves: u32,
    /// The habit's share of what all habits cost, in percent.
    pub share: u64,
    /// Examples from games that can still be opened: each game's id and mode, and the index of a piece.
    pub examples: Vec<(GameId, Mode, u32)>,
}

/// The game that is being reviewed.
struct QuickReview {
    game: usize,
    pieces: usize,
    moves: Vec<Graded>,
    grading: Grading,
}

#[derive(Default)]
pub struct Insights {
    /// The summaries of the latest games, oldest first.
    pub summaries: Vec<ReviewSummary>,
    pub findings: Vec<Finding>,
    /// A counter that changes whenever the summaries or the findings may have changed.
    pub revision: u32,
    games: Vec<OwnGame>,
    /// The indices of the games that have no summary yet. The last is reviewed next.
    waiting: Vec<usize>,
    survey: Option<QuickReview>,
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
        (game.mode != Mode::Practice).then(|| figures::pace(game.pieces.into(), game.time))
    }),
    (text::INSIGHTS_ATTACK, Better::Higher, |game| {
        (game.mode == Mode::Versus).then(|| figures::per_piece(game.attack, game.pieces))
    }),
    (text::INSIGHTS_FINESSE, Better::Lower, |game| {
        Some(figures::per_piece(game.true_finesse_faults()?, game.pieces))
    }),
];

impl Insights {
    /// How many games are still to be reviewed.
    pub fn games_left(&self) -> usize {
        self.survey.as_ref().map_or(0, |_| self.waiting.len() + 1)
    }

    /// The games that habits are drawn from.
    pub fn recent(&self) -> impl Iterator<Item = &ReviewSummary> {
        self.summaries.iter().rev().filter(|game| !game.is_outdated()).take(RECENT_GAMES)
    }

    pub fn charts(&self, calendar: Calendar) -> Vec<Chart> {
        let chart = |(title, better, measure): Measure| {
            let point = |game: &ReviewSummary| Some(Point { at: game.at, value: measure(game)? });
            let points: Vec<_> = self.summaries.iter().filter_map(point).collect();
            progress::plot(&points, usize::MAX, (title, (Unit::Hundredths, better)), self.opened, calendar)
        };
        MEASURES.into_iter().filter_map(chart).collect()
    }

    fn find(&self, habit: Habit) -> Finding {
        let all = || self.recent().flat_map(|game| game.costs.iter().map(move |cost| (game, cost)));
        let mut own: Vec<_> = all().filter(|(_, cost)| cost.habit == habit).collect();
        own.sort_by_cached_key(|(_, cost)| Reverse(u64::from(cost.loss / cost.moves.max(1))));
        let (loss, total) = (
            own.iter().map(|(_, cost)| u64::from(cost.loss)).sum::<u64>(),
            all().map(|(_, cost)| u64::from(cost.loss)).sum::<u64>(),
        );
        let at_hand = own.iter().filter(|(summary, _)| self.games.iter().any(|game| game.id == summary.id));
        Finding {
            habit,
            moves: own.iter().fold(0, |sum, (_, cost)| cost.moves.saturating_add(sum)),
            share: (100 * loss + total / 2) / total.max(1),
            examples: at_hand
                .take(EXAMPLES_SHOWN)
                .map(|(game, cost)| (game.id, game.mode, cost.worst))
                .collect(),
        }
    }

    fn sum_up(&mut self) {
        let mut findings: Vec<_> = Habit::ALL.into_iter().map(|habit| self.find(habit)).collect();
        findings.retain(|finding| finding.moves > 0);
        findings.sort_by_cached_key(|finding| Reverse(finding.share));
        findings.truncate(HABITS_SHOWN);
        (self.findings, self.revision) = (findings, self.revision + 1);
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

    fn start_survey(&mut self, cx: &mut Context, matches: &[KeptMatch]) {
        self.games = games::gather(&mut cx.store, matches);
        self.drop_outdated();
        let is_due = |game: &OwnGame| {
            game.at >= self.charted_since
                && self.summaries.iter().all(|summary| summary.id != game.id)
                && games::PIECES.contains(&game.pieces())
        };
        self.waiting = (0..self.games.len()).rev().filter(|&index| is_due(&self.games[index])).collect();
        self.survey_next_game(cx);
    }

    fn survey_next_game(&mut self, cx: &mut Context) {
        self.survey = self.waiting.pop().map(|game| {
            let (own, mut grading) = (&self.games[game], Grading::default());
            grading.ask(cx, Request::StartQuickReview, &own.replay);
            QuickReview { game, pieces: own.pieces() as usize, moves: Vec::new(), grading }
        });
    }
}

/// Returns the route to the exercise that works on a habit.
pub(crate) fn drill(habit: Habit) -> Route {
    match habit {
        Habit::Holes | Habit::Digging => Route::Solve(Some(Theme::Dig)),
        Habit::Height | Habit::Garbage => Route::Solve(Some(Theme::Survive)),
        Habit::Spins => Route::Solve(Some(Theme::Spin)),
        Habit::Chains => Route::Solve(Some(Theme::Combo)),
        Habit::Surface | Habit::Well => Route::Lesson(habit.lesson().unwrap_or_default().to_owned()),
        Habit::PerfectClears => Route::Perfect,
        Habit::Keys => Route::Finesse,
    }
}

impl Screen for Insights {
    fn enter(&mut self, cx: &mut Context) {
        self.opened = cx.device.date();
        self.reread(cx);
        if self.survey.is_none() {
            self.stored_matches = cx.store.library.latest(games::MOST_GAMES as u32);
        }
    }

    fn reread(&mut self, cx: &mut Context) {
        self.stored_summaries = cx.store.library.latest(CHARTED_GAMES);
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &library::Reply) {
        if let Some(found) = self.stored_summaries.receive(&mut cx.store.library, reply) {
            self.take_summaries(cx, found);
        } else if let Some(found) = self.stored_matches.receive(&mut cx.store.library, reply) {
            self.start_survey(cx, &found.entries);
        } else {
            return;
        }
        // The first figures wait for the games, which say what is outdated.
        if !self.stored_matches.is_waiting() {
            self.sum_up();
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        let Some(survey) = &mut self.survey else { return };
        match survey.grading.receive(cx, reply) {
            Some(Received::Graded(graded)) => survey.moves.push(*graded),
            Some(Received::Lost) => return self.survey = None,
            None => return,
        }
        let game = &self.games[survey.game];
        if survey.moves.len() < survey.pieces {
            return survey.grading.ask(cx, Request::StartQuickReview, &game.replay);
        }
        if let Some(summary) = ReviewSummary::new(&game.replay, game.at, game.source.clone(), &survey.moves) {
            cx.store.library.write(vec![summary.put()]);
            self.summaries.retain(|other| other.id != summary.id);
            self.summaries.insert(self.summaries.partition_point(|other| other.at <= summary.at), summary);
        }
        self.survey_next_game(cx);
        self.sum_up();
    }
}

impl Commands for Insights {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let example = |finding: usize, example: usize| {
            let &(id, _, piece) = self.findings.get(finding)?.examples.get(example)?;
            let game = self.games.iter().find(|game| game.id == id)?;
            Some(Route::ReviewAt(game.replay.clone(), game.source.clone(), piece))
        };
        let route = match command {
            Command::ShowExample(finding, index) => example(finding, index),
            Command::Drill(finding) => self.findings.get(finding).map(|finding| drill(finding.habit)),
        };
        route.into_iter().for_each(|route| cx.go(Navigation::Open(route)));
    }
}

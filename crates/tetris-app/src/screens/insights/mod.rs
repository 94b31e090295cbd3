//! What the player's games have in common: figures over time, and the habits that cost the most.

pub(super) mod games;

use std::cmp::Reverse;

use tetris_coach::puzzles::Theme;
use tetris_core::Mode;
use tetris_play::words::{Text, format, text};

use self::games::OwnGame;
use super::grading::{Grading, Received};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::engine::habit::Habit;
use crate::engine::{Graded, Reply, Request};
use crate::stats::chart::progress::{self, Calendar, Point};
use crate::stats::chart::{Better, Chart, Unit};
use crate::store::review_summaries::{ReviewSummaries, ReviewSummary};

/// Habits are drawn from this many of the latest games, so that a habit that the player has shed stops showing.
const RECENT_GAMES: usize = 30;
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
    pub examples: Vec<(u32, Mode, u32)>,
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
    pub summaries: ReviewSummaries,
    pub findings: Vec<Finding>,
    /// A counter that changes whenever the summaries or the findings may have changed.
    pub revision: u32,
    games: Vec<OwnGame>,
    /// The indices of the games that have no summary yet. The last is reviewed next.
    waiting: Vec<usize>,
    survey: Option<QuickReview>,
    opened: u64,
}

type Measure = (Text, Better, fn(&ReviewSummary) -> Option<u64>);

const MEASURES: [Measure; 4] = [
    (text::INSIGHTS_ACCURACY, Better::Higher, |game| Some(u64::from(game.accuracy) * 10)),
    (text::CHART_PACE, Better::Higher, |game| {
        (game.mode != Mode::Practice).then(|| format::ratio(u64::from(game.pieces) * 100_000, game.time))
    }),
    (text::INSIGHTS_ATTACK, Better::Higher, |game| {
        (game.mode == Mode::Versus).then(|| format::ratio(u64::from(game.attack) * 100, game.pieces))
    }),
    (text::INSIGHTS_FINESSE, Better::Lower, |game| {
        Some(format::ratio(u64::from(game.finesse_faults?) * 100, game.pieces))
    }),
];

impl Insights {
    /// How many games are still to be reviewed.
    pub fn games_left(&self) -> usize {
        self.survey.as_ref().map_or(0, |_| self.waiting.len() + 1)
    }

    pub fn recent(&self) -> &[ReviewSummary] {
        &self.summaries.0[self.summaries.0.len().saturating_sub(RECENT_GAMES)..]
    }

    pub fn charts(&self, calendar: Calendar) -> Vec<Chart> {
        let chart = |(title, better, measure): Measure| {
            let point = |game: &ReviewSummary| Some(Point { at: game.at, value: measure(game)? });
            let points: Vec<_> = self.summaries.0.iter().filter_map(point).collect();
            progress::plot(&points, usize::MAX, (title, (Unit::Hundredths, better)), self.opened, calendar)
        };
        MEASURES.into_iter().filter_map(chart).collect()
    }

    fn find(&self, habit: Habit) -> Finding {
        let all = || self.recent().iter().flat_map(|game| game.costs.iter().map(move |cost| (game, cost)));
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
        (self.summaries, self.opened) = (cx.store.load(), cx.device.date());
        if self.survey.is_none() {
            self.games = games::gather(&mut cx.store);
            let mut others = games::of_others(&mut cx.store);
            others.retain(|&id| self.summaries.has(id) && self.games.iter().all(|game| game.id != id));
            if !others.is_empty() {
                self.summaries = cx.store.update(|ReviewSummaries(all): &mut ReviewSummaries| {
                    all.retain(|it| !others.contains(&it.id))
                });
            }
            let is_due =
                |game: &OwnGame| !self.summaries.has(game.id) && games::PIECES.contains(&game.pieces());
            self.waiting = (0..self.games.len()).rev().filter(|&index| is_due(&self.games[index])).collect();
            self.survey_next_game(cx);
        }
        self.sum_up();
    }

    fn reread(&mut self, cx: &mut Context) {
        self.summaries = cx.store.load();
        self.sum_up();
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
        if let Some(summary) = ReviewSummary::new(&game.replay, game.at, &survey.moves) {
            self.summaries = cx.store.update(|summaries: &mut ReviewSummaries| summaries.keep(summary));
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
            Some(Route::ReviewAt(self.games.iter().find(|game| game.id == id)?.replay.clone(), piece))
        };
        let route = match command {
            Command::ShowExample(finding, index) => example(finding, index),
            Command::Drill(finding) => self.findings.get(finding).map(|finding| drill(finding.habit)),
        };
        route.into_iter().for_each(|route| cx.go(Navigation::Open(route)));
    }
}

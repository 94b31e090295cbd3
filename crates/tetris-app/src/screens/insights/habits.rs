//! The habits that cost a player the most, and what to do about each.

use std::cmp::Reverse;

use tetris_coach::puzzles::Theme;

use super::games::OwnGame;
use crate::context::route::Route;
use crate::engine::habit::Habit;
use crate::store::review_summaries::ReviewSummary;

const HABITS_SHOWN: usize = 3;
const EXAMPLES_SHOWN: usize = 3;

/// One of the costliest habits.
pub struct Finding {
    pub habit: Habit,
    pub moves: u32,
    /// The habit's share of what all habits cost, in percent.
    pub share: u64,
    /// Examples from games that can still be opened: the index of each game, and of a piece in it.
    pub examples: Vec<(usize, u32)>,
}

fn find(habit: Habit, summaries: &[&ReviewSummary], games: &[OwnGame]) -> Finding {
    let all = || summaries.iter().flat_map(|game| game.costs.iter().map(move |cost| (game, cost)));
    let mut own: Vec<_> = all().filter(|(_, cost)| cost.habit == habit).collect();
    own.sort_by_cached_key(|(_, cost)| Reverse(u64::from(cost.loss / cost.moves.max(1))));
    let loss: u64 = own.iter().map(|(_, cost)| u64::from(cost.loss)).sum();
    let total: u64 = all().map(|(_, cost)| u64::from(cost.loss)).sum();
    let at_hand = own.iter().filter_map(|(summary, cost)| {
        Some((games.iter().position(|game| game.id == summary.id)?, cost.worst))
    });
    Finding {
        habit,
        moves: own.iter().fold(0, |sum, (_, cost)| cost.moves.saturating_add(sum)),
        share: (100 * loss + total / 2) / total.max(1),
        examples: at_hand.take(EXAMPLES_SHOWN).collect(),
    }
}

pub(super) fn costliest(summaries: &[&ReviewSummary], games: &[OwnGame]) -> Vec<Finding> {
    let mut findings: Vec<_> = Habit::ALL.into_iter().map(|habit| find(habit, summaries, games)).collect();
    findings.retain(|finding| finding.moves > 0);
    findings.sort_by_cached_key(|finding| Reverse(finding.share));
    findings.truncate(HABITS_SHOWN);
    findings
}

/// Whether a habit does its harm under pressure, so that a strong player's own lost rounds are its best drill.
pub(super) fn shows_under_pressure(habit: Habit) -> bool {
    matches!(habit, Habit::Holes | Habit::Height | Habit::Digging | Habit::Garbage | Habit::Stalls)
}

/// Returns the route to the exercise that works on a habit. A strong player is never sent to a lesson.
pub(crate) fn drill(habit: Habit, is_strong: bool) -> Route {
    match habit {
        Habit::Burns | Habit::Adjustments => Route::Transition,
        Habit::Surface | Habit::Well if is_strong => Route::Solve(None),
        Habit::Surface | Habit::Well => Route::Lesson(habit.lesson().unwrap_or_default().to_owned()),
        Habit::Holes | Habit::Digging => Route::Solve(Some(Theme::Dig)),
        Habit::Height | Habit::Garbage => Route::Solve(Some(Theme::Survive)),
        Habit::Stalls => Route::TimedRun,
        Habit::Spins => Route::Solve(Some(Theme::Spin)),
        Habit::Chains => Route::Solve(Some(Theme::Combo)),
        Habit::PerfectClears => Route::Perfect,
        Habit::Keys => Route::Finesse,
    }
}

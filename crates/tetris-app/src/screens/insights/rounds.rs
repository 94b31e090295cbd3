//! What the player's won and lost rounds have in common.

use std::cmp::Reverse;

use tetris_coach::report::{Cause, Ending, Figures};
use tetris_core::Mode;
use tetris_play::words::{Message, text};

use super::filter::Filter;
use crate::screens::reporter::RoundIndex;
use crate::stats::causes;
use crate::stats::figure_rows::{self, FigureRow};
use crate::stats::match_report::{MatchReport, RoundReport};

/// A table by opener or by opponent has no more rows than this.
const MOST_ROWS: usize = 8;

/// The rounds that were won and lost with one opener, or against one opponent.
pub struct Score {
    pub name: Message,
    pub won: usize,
    pub lost: usize,
}

#[derive(Default)]
pub struct Rounds {
    pub won: usize,
    pub lost: usize,
    /// The player's own figures, with a column for the rounds that they won and one for those that they lost.
    pub comparison: Vec<FigureRow>,
    pub by_opener: Vec<Score>,
    pub by_opponent: Vec<Score>,
    /// The lost rounds of each cause, the commonest first and the latest first.
    pub by_cause: Vec<Vec<(RoundIndex, Cause)>>,
}

struct OwnRound<'a> {
    index: RoundIndex,
    report: &'a MatchReport,
    has_won: bool,
}

impl OwnRound<'_> {
    fn seat(&self) -> usize {
        self.report.lineup.home_seat()
    }

    fn round(&self) -> &RoundReport {
        &self.report.rounds[self.index.1]
    }

    fn opener(&self) -> Option<Message> {
        self.round().analysis.as_ref()?;
        Some(self.round().opener(self.seat()).map_or(text::INSIGHTS_NO_OPENER.into(), Message::from))
    }
}

fn scores(rounds: &[OwnRound], name_of: impl Fn(&OwnRound) -> Option<Message>) -> Vec<Score> {
    let mut scores: Vec<Score> = Vec::new();
    for (name, has_won) in rounds.iter().filter_map(|round| Some((name_of(round)?, round.has_won))) {
        let index = scores.iter().position(|score| score.name == name).unwrap_or(scores.len());
        if index == scores.len() {
            scores.push(Score { name, won: 0, lost: 0 });
        }
        *if has_won { &mut scores[index].won } else { &mut scores[index].lost } += 1;
    }
    scores.sort_by_cached_key(|score| Reverse(score.won + score.lost));
    scores.truncate(MOST_ROWS);
    scores
}

impl Rounds {
    /// Only rounds of two that were played out count.
    pub(super) fn of(reports: &[MatchReport], filter: Filter, now: u64) -> Rounds {
        let mut rounds = Vec::new();
        for (index, report) in reports.iter().enumerate() {
            let (lineup, seat) = (&report.lineup, report.lineup.home_seat());
            for (round, (known, played)) in report.rounds.iter().zip(lineup.record.rounds()).enumerate().rev()
            {
                let is_wanted =
                    filter.admits(Mode::Versus, lineup.at.unwrap_or(now), now) && report.is_own(round, seat);
                if is_wanted && known.lack.is_none() && known.ending == Ending::Decided {
                    rounds.push(OwnRound {
                        index: (index, round),
                        report,
                        has_won: played.ranking.is_won_by(seat),
                    });
                }
            }
        }
        let with = |has_won| rounds.iter().filter(move |round| round.has_won == has_won);
        let figures = [true, false]
            .map(|has_won| with(has_won).map(|own| own.round().figures[own.seat()]).sum::<Figures>());
        Rounds {
            won: with(true).count(),
            lost: with(false).count(),
            comparison: figure_rows::rates(&figures),
            by_opener: scores(&rounds, |own| own.opener()),
            by_opponent: scores(&rounds, |own| Some(own.report.lineup.name(1 - own.seat()))),
            by_cause: causes::group(
                with(false).filter_map(|own| Some((own.index, own.report.cause(own.index.1)?.1))),
            ),
        }
    }
}

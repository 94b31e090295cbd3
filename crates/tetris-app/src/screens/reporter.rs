//! Fills in the engine's part of reports: from the database where it has them, and otherwise a round at a time.

use tetris_coach::report::Analysis;
use tetris_play::words::text;

use crate::context::Context;
use crate::engine::{Answer, Query, Reply, Request};
use crate::stats::match_report::MatchReport;
use crate::store::game_id::{GameId, match_id};
use crate::store::library::{self, Entry, Lookup};
use crate::store::reports::{StoredReport, StoredRound};

/// A round, by the index of its match and its own.
pub type RoundIndex = (usize, usize);

#[derive(Default)]
pub struct Reporter {
    pub reports: Vec<MatchReport>,
    lookups: Vec<Lookup<StoredReport>>,
    asked: Option<(RoundIndex, Query)>,
    /// Whether the engine has failed, after which nothing is asked until the player says so.
    pub has_failed: bool,
}

fn game_ids(report: &MatchReport, round: usize) -> Option<[GameId; 2]> {
    Some(Analysis::games_of(&report.lineup.record.rounds()[round]).ok()?.map(GameId::of))
}

impl Reporter {
    pub fn new(cx: &mut Context, reports: Vec<MatchReport>) -> Reporter {
        let lookups =
            reports.iter().map(|report| cx.store.library.get(match_id(&report.lineup.record))).collect();
        Reporter { reports, lookups, ..Reporter::default() }
    }

    pub fn is_reading(&self) -> bool {
        self.lookups.iter().any(Lookup::is_waiting)
    }

    /// Returns the rounds that have no analysis yet, in order.
    pub fn waiting(&self) -> impl Iterator<Item = RoundIndex> {
        self.reports.iter().enumerate().flat_map(|(index, report)| {
            (0..report.rounds.len())
                .filter(|&round| report.rounds[round].awaits_analysis())
                .map(move |round| (index, round))
        })
    }

    /// Asks for the next analysis, unless one is on its way. `wanted` comes before the rest.
    pub fn go_on(&mut self, cx: &mut Context, wanted: Option<RoundIndex>) {
        if self.asked.is_some() || self.is_reading() || self.has_failed {
            return;
        }
        let next = self.waiting().find(|&round| Some(round) == wanted).or_else(|| self.waiting().next());
        self.asked = next.map(|(index, round)| {
            let played = &self.reports[index].lineup.record.rounds()[round];
            (
                (index, round),
                cx.ask(Request::Analyse { games: played.games.clone(), winner: played.winner() }),
            )
        });
    }

    /// Stores what is known of a round. A match that is only being looked at, from a link, leaves nothing behind.
    pub fn keep(&self, cx: &mut Context, (index, round): RoundIndex) {
        let report = &self.reports[index];
        let (lineup, known) = (&report.lineup, &report.rounds[round]);
        if let Some((games, analysis)) =
            game_ids(report, round).zip(known.analysis.clone()).filter(|_| lineup.is_kept())
        {
            let (round, at) = (StoredRound { games, analysis, accuracy: known.accuracy }, cx.device.date());
            cx.store.library.write(vec![StoredReport::of_round(match_id(&lineup.record), at, round).put()]);
        }
    }

    /// Returns whether that was the last reply that the database owed.
    pub fn receive_from_database(&mut self, cx: &mut Context, reply: &library::Reply) -> bool {
        let was_reading = self.is_reading();
        for (report, lookup) in self.reports.iter_mut().zip(&mut self.lookups) {
            for stored in
                lookup.receive(&mut cx.store.library, reply).into_iter().flat_map(|found| found.entries)
            {
                for round in 0..report.rounds.len() {
                    if let Some(StoredRound { analysis, accuracy, .. }) =
                        game_ids(report, round).and_then(|games| stored.round(games))
                    {
                        (report.rounds[round].analysis, report.rounds[round].accuracy) =
                            (Some(analysis), accuracy);
                    }
                }
            }
        }
        was_reading && !self.is_reading()
    }

    /// Returns whether the reply was the awaited one.
    pub fn receive(&mut self, cx: &mut Context, reply: &Reply) -> bool {
        let Some((round, outcome)) =
            self.asked.as_mut().and_then(|(round, query)| Some((*round, query.receive(reply)?)))
        else {
            return false;
        };
        self.asked = None;
        match outcome {
            Ok(Answer::Analysis(analysis)) => {
                self.reports[round.0].rounds[round.1].analysis = Some((**analysis).clone());
                self.keep(cx, round);
            }
            _ => {
                self.has_failed = true;
                cx.warn(text::ENGINE_FAILED);
            }
        }
        true
    }
}

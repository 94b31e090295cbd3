//! What the report says.

use tetris_coach::report::{Analysis, Cause, Ending, Figures, Lack};
use tetris_play::words::{Message, format, text};

use super::Report;
use crate::stats::causes;
use crate::stats::figure_rows::{self, FigureRow};

impl Report {
    /// Says how a round went, in a few words.
    pub fn outcome(&self, round: usize) -> Option<Message> {
        let report = self.report();
        match (report.rounds[round].ending, report.cause(round)) {
            (Ending::LeftOut, _) => Some(text::MATCH_LEFT_OUT.into()),
            (Ending::Drawn, _) => Some(text::VERSUS_DRAWN.into()),
            (Ending::Abandoned, _) => Some(text::REPORT_ABANDONED.into()),
            (Ending::Decided, cause) => cause.map(|(_, cause)| causes::title(cause.kind)),
        }
    }

    /// Adds up why each side lost its rounds.
    pub fn summary(&self) -> Vec<Message> {
        let count = |group: &Vec<(usize, Cause)>| {
            text::REPORT_CAUSE_COUNT.with([causes::title(group[0].1.kind), Message::number(group.len())])
        };
        let sum_up = |seat| {
            let counts: Vec<_> = causes::group(self.report().causes_of(seat)).iter().map(count).collect();
            (!counts.is_empty()).then(|| {
                text::REPORT_LOST_TO.with([self.lineup().name(seat), Message::Joined(" · ", counts)])
            })
        };
        self.seats().filter_map(sum_up).collect()
    }

    /// Returns a heading and a sentence on the shown round: why it was lost, or else why that cannot be said.
    pub fn explanation(&self) -> (Message, Message) {
        let (lineup, shown) = (self.lineup(), self.shown());
        if let Some((loser, cause)) = self.report().cause(self.round) {
            let heading = [lineup.name(loser), causes::title(cause.kind), format::seconds(cause.time).into()];
            return (text::REPORT_LOST_BY.with(heading), causes::describe(&cause));
        }
        let sentence = match (shown.lack, shown.ending) {
            (Some(Lack::TooLong), _) => text::LACK_TOO_LONG.with([Message::number(Analysis::MAX_MINUTES)]),
            (Some(lack), _) => text::LACK_GROUP.get(lack.name()),
            (None, Ending::Drawn) => text::REPORT_WHY_DRAWN.into(),
            (None, Ending::Abandoned) => text::REPORT_WHY_ABANDONED.into(),
            _ if self.has_failed() => text::ENGINE_FAILED.into(),
            _ if shown.analysis.is_none() => text::ENGINE_THINKING.into(),
            _ => text::REPORT_WHY_UNKNOWN.into(),
        };
        (lineup.describe_round(self.round), sentence)
    }

    /// Gives the shown moment, and the chance of winning then.
    pub fn reading(&self) -> Message {
        let chances = self.chances();
        let chance =
            chances.and_then(|chances| chances.points().take_while(|&(time, _)| time <= self.time).last());
        let name = self.lineup().name(self.lineup().home_seat());
        let chance = chance.map(|(_, chance)| {
            text::REPORT_CHANCE.with([name, Message::number(format::ratio(chance.into(), 10))])
        });
        Message::Joined(" · ", [format::seconds(self.time).into()].into_iter().chain(chance).collect())
    }

    /// Says how much the engine has left to do.
    pub fn progress(&self) -> Option<Message> {
        match (self.reporter.waiting().count(), self.ungraded().count()) {
            _ if self.has_failed() => None,
            (0, 0) => None,
            (0, games) => Some(text::REPORT_GRADING.with([Message::number(games)])),
            (rounds, _) => Some(text::REPORT_ANALYSING.with([Message::number(rounds)])),
        }
    }

    /// Whether the table has columns for the shown round, before those of the whole match.
    fn has_round_columns(&self) -> bool {
        self.report().rounds.len() > 1 && self.lineup().seats().len() == 2 && self.lineup().is_fight()
    }

    /// Names what each group of the table's columns covers. A group has a column for each of [`Report::seats`].
    pub fn column_groups(&self) -> Vec<Message> {
        let round =
            self.has_round_columns().then(|| text::MATCH_ROUND.with([Message::number(self.round + 1)]));
        round.into_iter().chain([text::REPORT_MATCH.into()]).collect()
    }

    pub fn table(&self) -> Vec<FigureRow> {
        let (report, shown) = (self.report(), self.shown());
        if !self.lineup().is_fight() {
            let lineup = self.lineup();
            return lineup.figures(lineup.home_seat());
        }
        let round_seats = || self.seats().filter(|_| self.has_round_columns());
        let of_round = round_seats().map(|seat| shown.figures.get(seat).copied().unwrap_or_default());
        let columns: Vec<Figures> = of_round.chain(self.seats().map(|seat| report.totals(seat))).collect();
        let mut rows = figure_rows::rates(&columns);
        rows.extend(figure_rows::counts(&columns));
        if self.lineup().seats().len() == 2 {
            let openers = round_seats()
                .map(|seat| shown.opener(seat))
                .chain(self.seats().map(|seat| report.usual_opener(seat)));
            let accuracies = round_seats()
                .map(|seat| shown.accuracy[seat])
                .chain(self.seats().map(|seat| report.accuracy(seat)));
            rows.push(FigureRow::new(text::REPORT_OPENER, openers.map(|name| name.map(Message::from))));
            rows.push(FigureRow::new(
                text::REPORT_ACCURACY,
                accuracies.map(|tenths| tenths.map(figure_rows::percent)),
            ));
        }
        rows
    }
}

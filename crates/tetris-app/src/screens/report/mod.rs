//! The report of a match: its figures, who was winning each round, and why it was lost.

mod words;

use tetris_coach::report::{Chances, Timeline};
use tetris_core::{Action, Ms, Playback, State};
use tetris_play::input::{Control, Focus};
use tetris_play::model::OnView;

use super::browsing;
use super::grading::{Progress, QuickReview};
use super::reporter::Reporter;
use super::screen::{Commands, Screen};
use crate::context::route::{Navigation, ReviewedSide, Route};
use crate::context::{Context, link};
use crate::engine::Reply;
use crate::stats::chart::chances::ChanceGraph;
use crate::stats::lineup::Lineup;
use crate::stats::match_report::{MatchReport, RoundReport};
use crate::store::coach::Coach;
use crate::store::game_id::match_id;
use crate::store::library::{self, Lookup};
use crate::store::matches::KeptMatch;
use crate::store::ownership::OwnSeat;

/// The arrow keys move through a round by this much.
const STEP_MS: Ms = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    ShowRound(usize),
    Seek(Ms),
    Earlier,
    Later,
    /// The player's answer to which seat is theirs.
    Claim(Option<usize>),
    PlayAgain,
    /// Reviews this seat's game, at the piece that is on its board.
    Review(usize),
    Watch,
    /// Adds the shown moment to a study.
    AddToStudy,
    CopyLink,
    /// Asks the engine again, after it has failed.
    GoOn,
}

pub struct Report {
    reporter: Reporter,
    /// The round that is shown, and the moment of it that is on the boards.
    pub round: usize,
    pub time: Ms,
    /// Whether the player has chosen that moment. Until they do, it is the deciding one.
    has_sought: bool,
    boards: Vec<(Playback, Timeline)>,
    pub asks_name: bool,
    /// A counter that changes with anything but the moment.
    pub revision: u32,
    /// The round and the seat whose accuracy is being worked out.
    grading: Option<(usize, usize, QuickReview)>,
    /// Under another screen the report rests, and leaves the engine to that one.
    is_covered: bool,
    kept_copy: Lookup<KeptMatch>,
}

impl Report {
    pub(super) fn new(cx: &mut Context, mut lineup: Lineup, round: usize) -> Report {
        let kept_copy = if lineup.own.is_none() {
            cx.store.library.get(match_id(&lineup.record))
        } else {
            Lookup::default()
        };
        let (asks_name, round) = (lineup.recognise(&cx.store.load()), lineup.watchable_round(round));
        let mut report = Report {
            reporter: Reporter::new(cx, vec![MatchReport::new(lineup)]),
            round,
            time: 0,
            has_sought: false,
            boards: Vec::new(),
            asks_name,
            revision: 0,
            grading: None,
            is_covered: false,
            kept_copy,
        };
        report.show_round(round);
        report
    }

    pub fn report(&self) -> &MatchReport {
        &self.reporter.reports[0]
    }

    pub fn lineup(&self) -> &Lineup {
        &self.report().lineup
    }

    pub fn shown(&self) -> &RoundReport {
        &self.report().rounds[self.round]
    }

    /// Returns the seats in the order in which they are shown, which begins with the player's own.
    pub fn seats(&self) -> impl Iterator<Item = usize> + use<> {
        self.lineup().seats_from(self.lineup().home_seat())
    }

    /// Returns a seat's game at the shown moment. A round that was left out has none.
    pub fn state(&self, seat: usize) -> Option<&State> {
        self.boards.get(seat).map(|(playback, _)| playback.state())
    }

    pub fn end(&self) -> Ms {
        self.boards.iter().map(|(_, timeline)| timeline.end).max().unwrap_or(0)
    }

    pub fn has_failed(&self) -> bool {
        self.reporter.has_failed
    }

    /// The chances of the seat that is shown first.
    fn chances(&self) -> Option<Chances> {
        let chances = &self.shown().analysis.as_ref()?.chances;
        Some(if self.lineup().home_seat() == 0 { chances.clone() } else { chances.swapped() })
    }

    pub fn graph(&self) -> Option<ChanceGraph> {
        let ([(_, first), (_, second)], None) = (&self.boards[..], self.shown().lack) else { return None };
        let timelines = if self.lineup().home_seat() == 0 { [first, second] } else { [second, first] };
        let moment = self.report().cause(self.round).map(|(_, cause)| cause.time);
        Some(ChanceGraph::new(timelines, self.chances().as_ref(), moment))
    }

    fn show_round(&mut self, round: usize) {
        let Some(games) = self.lineup().record.rounds().get(round).map(|round| &round.games) else { return };
        self.boards = games.iter().map(|game| (Playback::new(game.clone()), Timeline::of(game))).collect();
        (self.round, self.has_sought) = (round, false);
        self.refresh();
    }

    fn refresh(&mut self) {
        if !self.has_sought {
            self.seek(self.report().cause(self.round).map_or(self.end(), |(_, cause)| cause.time));
        }
        self.revision += 1;
    }

    fn seek(&mut self, time: Ms) {
        self.time = time.min(self.end());
        self.boards.iter_mut().for_each(|(playback, _)| playback.seek(self.time));
    }

    /// Asks the engine for what is still missing: every analysis first, and then the accuracies, which take far longer.
    fn go_on(&mut self, cx: &mut Context) {
        self.refresh();
        if self.is_covered || self.reporter.is_reading() || self.reporter.has_failed {
            return;
        }
        self.reporter.go_on(cx, Some((0, self.round)));
        if self.reporter.waiting().next().is_none() && self.grading.is_none() {
            let next = self.ungraded().next();
            self.grading = next.map(|(round, seat)| {
                (
                    round,
                    seat,
                    QuickReview::start(cx, self.lineup().record.rounds()[round].games[seat].clone()),
                )
            });
        }
    }

    /// Returns the rounds and seats that have no accuracy yet, beginning with the shown round.
    fn ungraded(&self) -> impl Iterator<Item = (usize, usize)> {
        let rounds = &self.report().rounds;
        let games = (self.round..rounds.len())
            .chain(0..self.round)
            .flat_map(|round| self.seats().map(move |seat| (round, seat)));
        games.filter(|&(round, seat)| {
            rounds[round].lack.is_none()
                && rounds[round].accuracy[seat].is_none()
                && rounds[round].figures[seat].pieces > 0
        })
    }

    fn take_grade(&mut self, cx: &mut Context, reply: &Reply) {
        let Some((round, seat, review)) = &mut self.grading else { return };
        let (round, seat) = (*round, *seat);
        match review.receive(cx, reply) {
            Progress::Waiting => return,
            Progress::Lost => self.reporter.has_failed = true,
            Progress::Complete => {
                let report = &mut self.reporter.reports[0];
                report.rounds[round].accuracy[seat] = review.accuracy();
                if let Some(at) = report.lineup.date_of(round).filter(|_| report.is_own(round, seat)) {
                    review.keep_summary(cx, at, report.lineup.source());
                }
                self.reporter.keep(cx, (0, round));
            }
        }
        self.grading = None;
        self.go_on(cx);
    }

    /// The player's own lost rounds join their mistakes, unless the match was only opened from a link.
    fn keep_lost_rounds(&self, cx: &mut Context) {
        if !self.lineup().is_kept() {
            return;
        }
        let (report, seat) = (self.report(), self.lineup().home_seat());
        let own = report
            .causes_of(seat)
            .filter(|(round, cause)| report.is_own(*round, seat) && cause.is_worth_playing_again());
        let rounds: Vec<_> = own.filter_map(|(round, _)| report.lost_round(round)).collect();
        if cx.store.load::<Coach>().lacks_any(&rounds) {
            cx.store
                .update(|coach: &mut Coach| coach.add_lost_rounds(&rounds, report.lineup.source().as_ref()));
        }
    }

    fn review(&self, seat: usize) -> Option<Route> {
        let piece = Some(self.state(seat)?.pieces() as usize);
        Some(Route::ReviewSide(ReviewedSide {
            lineup: self.lineup().clone(),
            round: self.round,
            seat,
            piece,
        }))
    }

    fn play_again(&self) -> Option<Route> {
        let (loser, _) = self.report().cause(self.round)?;
        Some(Route::PlayAgain(
            vec![self.report().lost_round(self.round)?],
            OwnSeat::owner(self.lineup().own, self.round, loser),
        ))
    }
}

impl Screen for Report {
    fn enter(&mut self, cx: &mut Context) {
        self.is_covered = false;
        // The viewer asks whose match it is too.
        self.asks_name &= self.reporter.reports[0].lineup.recognise(&cx.store.load());
        self.keep_lost_rounds(cx);
        self.go_on(cx);
    }

    fn cover(&mut self) {
        (self.is_covered, self.grading) = (true, None);
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &library::Reply) {
        if let Some(kept) = self
            .kept_copy
            .receive(&mut cx.store.library, reply)
            .and_then(|found| found.entries.into_iter().next())
        {
            match self.lineup().own_copy(&kept, &cx.store.load()) {
                Some(lineup) => {
                    *self = Report { revision: self.revision + 1, ..Report::new(cx, lineup, self.round) }
                }
                None => self.reporter.reports[0].lineup.at = Some(kept.at),
            }
        } else if self.reporter.receive_from_database(cx, reply) {
            self.keep_lost_rounds(cx);
            self.go_on(cx);
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        if self.reporter.receive(cx, reply) {
            self.keep_lost_rounds(cx);
            self.go_on(cx);
        } else {
            self.take_grade(cx, reply);
        }
    }

    fn takes(&self, cx: &Context, control: Control, focus: Focus) -> bool {
        browsing::takes(cx, control, focus, &[Action::Left, Action::Right])
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(Action::Left) if pressed => self.command(cx, Command::Earlier),
            Control::Action(Action::Right) if pressed => self.command(cx, Command::Later),
            _ => {}
        }
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        Some(OnView { state: self.state(self.lineup().home_seat())?, is_paused: true })
    }
}

impl Commands for Report {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let mut open =
            |route: Option<Route>| route.into_iter().for_each(|route| cx.go(Navigation::Open(route)));
        match command {
            Command::PlayAgain => open(self.play_again()),
            Command::Review(seat) => open(self.review(seat)),
            Command::Watch => open(Some(Route::Match(self.lineup().clone(), self.round as u32))),
            Command::AddToStudy => {
                let (_, sentence) = self.explanation();
                let loser =
                    self.report().cause(self.round).filter(|_| !self.has_sought).map(|(loser, _)| loser);
                // The deciding moment is about the board of whoever lost.
                let seat = loser.unwrap_or(self.lineup().home_seat());
                if let Some((game, _)) = self.boards.get(seat) {
                    browsing::add_to_study(
                        cx,
                        game,
                        self.lineup().caption(self.round, seat),
                        |cx, chapter| {
                            if loser.is_some() {
                                chapter.step_mut(0).comment = sentence.say(&*cx.catalog);
                            }
                        },
                    );
                }
            }
            Command::ShowRound(round) => self.show_round(round),
            Command::Seek(time) => {
                self.has_sought = true;
                self.seek(time);
            }
            Command::Earlier => self.command(cx, Command::Seek(self.time.saturating_sub(STEP_MS))),
            Command::Later => self.command(cx, Command::Seek(self.time + STEP_MS)),
            Command::Claim(seat) => {
                self.asks_name = false;
                self.reporter.reports[0].lineup.claim(&mut cx.store, seat);
                self.keep_lost_rounds(cx);
                self.refresh();
            }
            Command::CopyLink => cx.copy(link::to_match(&self.lineup().record)),
            Command::GoOn => {
                self.reporter.has_failed = false;
                self.go_on(cx);
            }
        }
    }
}

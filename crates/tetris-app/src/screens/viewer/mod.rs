//! Watching a replay or a match: play, scrub, step, and take over.

mod showing;

use tetris_core::{Action, Actions, Event, MatchRecord, Mode, Ms, Playback, Replay, State};
use tetris_play::game::{Interruption, Match, Pausing, Seat};
use tetris_play::input::{Control, Focus};
use tetris_play::words::Message;

pub use self::showing::ShownMatch;
use super::browsing;
use super::launch::can_be_raced;
use super::screen::{Commands, Screen};
use crate::context::effect::{Effect, File};
use crate::context::route::{Navigation, ReviewedSide, Route};
use crate::context::{Context, link};
use crate::stats::lineup::Lineup;
use crate::store::game_id::match_id;
use crate::store::library::{Lookup, Reply};
use crate::store::matches::KeptMatch;
use crate::store::ownership::Owner;
use crate::store::series::{Series, Standing};

/// A key stays lit this long after its press, so that the briefest tap shows.
const AFTERGLOW_MS: Ms = 60;
/// Only this many of the latest inputs are searched for presses that are still lit.
const MOST_LIT_INPUTS: usize = 32;
/// A board has room to play on if its stack and its waiting garbage come to no more rows than this.
const SAFE_ROWS: usize = 14;
const REWIND_STEP_MS: usize = 500;
const MOST_REWIND_STEPS: usize = 240;
const MATCH_FILE: &str = "fangkuai-match.txt";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Toggle,
    Previous,
    Next,
    Seek(Ms),
    /// Sets the playback speed, in percent.
    SetSpeed(u32),
    Race,
    TakeOver,
    Practise,
    AddToStudy,
    Review,
    CopyLink,
    /// Shows the round with this index. This command and those below it apply only to a match.
    ShowRound(usize),
    /// Puts this seat's board in the middle.
    ShowSeat(usize),
    /// The player's answer to which seat is theirs.
    Claim(Option<usize>),
    SaveFile,
    Report,
}

pub struct Viewer {
    pub game: Match,
    /// The playback speed, in percent.
    pub speed: u32,
    pub showing: Option<ShownMatch>,
    /// A counter that changes when the boards are another round's, or in another order.
    pub revision: u32,
    owner: Owner,
    /// A link or a file may be of a match that the player played here, which the kept copy then says.
    kept_copy: Lookup<KeptMatch>,
}

impl Viewer {
    pub(super) fn new(cx: &Context, replay: Replay, owner: Owner) -> Viewer {
        let game = Match::solo(Seat::recorded(replay), Pausing::OnRequest, 0, cx.now);
        Viewer { game, speed: 100, showing: None, revision: 0, owner, kept_copy: Lookup::default() }
    }

    pub(super) fn of_match(cx: &mut Context, lineup: Lineup, round: usize) -> Viewer {
        let kept_copy = if lineup.own.is_none() {
            cx.store.library.get(match_id(&lineup.record))
        } else {
            Lookup::default()
        };
        let showing = ShownMatch::new(cx, lineup, round);
        let (game, owner) = (showing.game(cx), showing.owner());
        Viewer { game, speed: 100, showing: Some(showing), revision: 0, owner, kept_copy }
    }

    /// Stops at the moment when so many pieces have locked.
    pub(super) fn at_piece(mut self, pieces: usize) -> Viewer {
        self.jump_to_piece(pieces.try_into().unwrap_or(u32::MAX));
        self
    }

    pub fn state(&self) -> &State {
        self.game.own().state()
    }

    pub fn can_race(&self) -> bool {
        can_be_raced(self.state().config().mode())
    }

    /// Whether the game is someone else's and can be raced, which is what a friend's link is for.
    pub fn is_a_challenge(&self) -> bool {
        self.can_race() && self.owner == Owner::Other
    }

    pub fn end(&self) -> Ms {
        self.game.seats().iter().map(|seat| seat.replay().end()).max().unwrap_or(0)
    }

    pub fn time(&self) -> Ms {
        self.game.seats().iter().map(|seat| seat.state().time()).max().unwrap_or(0)
    }

    /// Returns the keys that are down, or were a moment ago.
    pub fn lit_keys(&self) -> Actions {
        let (seat, mut lit) = (self.game.own(), self.state().down());
        let past = &seat.replay().inputs()[..seat.playback().map_or(0, Playback::inputs_used)];
        for input in past.iter().rev().take(MOST_LIT_INPUTS) {
            if let Event::Key { action, pressed: true } = input.event
                && input.time + AFTERGLOW_MS > self.state().time()
            {
                lit.set(action, true);
            }
        }
        lit
    }

    /// Returns the match's score at the moment that is shown, and who has won if that is the end of a round.
    pub fn standing(&self) -> Option<(String, Option<Message>)> {
        let ShownMatch { lineup, round, seat, .. } = self.showing.as_ref()?;
        if !self.is_at_end() {
            return Some((lineup.score(*seat, *round), None));
        }
        let counted = if self.next_round().is_some() { round + 1 } else { usize::MAX };
        Some((lineup.score(*seat, counted), lineup.describe_winner(*round)))
    }

    fn is_at_end(&self) -> bool {
        self.game.clock().time() >= self.end()
    }

    fn jump_to_piece(&mut self, pieces: u32) {
        self.game.seek(|playback| playback.seek_piece(pieces));
        self.game.interrupt(Interruption::Asked);
    }

    fn step_back(&mut self) {
        let state = self.state();
        let is_mid_piece = state.time() > state.last_lock().map_or(0, |lock| lock.time);
        self.jump_to_piece(state.pieces().saturating_sub(u32::from(!is_mid_piece)));
    }

    fn toggle(&mut self, cx: &Context) {
        if !self.game.clock().is_paused() {
            return self.game.interrupt(Interruption::Asked);
        }
        match self.next_round() {
            _ if !self.is_at_end() => {}
            Some(round) => self.show_round(cx, round),
            None => self.jump_to_piece(0),
        }
        self.game.resume(cx.now);
    }

    fn next_round(&self) -> Option<usize> {
        self.showing.as_ref().and_then(|showing| showing.watchable_from(showing.round + 1))
    }

    /// Shows a round, and plays it from its start.
    fn show_round(&mut self, cx: &Context, round: usize) {
        self.rearrange(cx, |showing| showing.round = showing.watchable_from(round).unwrap_or(showing.round));
    }

    /// Puts a seat's board in the middle, and stays at the same moment of the round.
    fn show_seat(&mut self, cx: &Context, seat: usize) {
        let (time, was_paused) = (self.time(), self.game.clock().is_paused());
        self.rearrange(cx, |showing| showing.seat = seat.min(showing.lineup.seats().end - 1));
        self.game.seek_time(time);
        if was_paused {
            self.game.interrupt(Interruption::Asked);
        }
    }

    fn rearrange(&mut self, cx: &Context, change: impl FnOnce(&mut ShownMatch)) {
        let Some(showing) = &mut self.showing else { return };
        change(showing);
        (self.game, self.owner, self.revision) = (showing.game(cx), showing.owner(), self.revision + 1);
        self.game.set_speed(self.speed);
    }

    fn claim(&mut self, cx: &mut Context, seat: Option<usize>) {
        let Some(showing) = &mut self.showing else { return };
        showing.claim(cx, seat);
        let seat = seat.unwrap_or(showing.seat);
        self.show_seat(cx, seat);
    }

    /// At the end of a lost or won game there is no piece to play, so this goes back to the last one.
    fn rewind_if_ended(&mut self) {
        if !self.state().is_playing() {
            self.jump_to_piece(self.state().pieces().saturating_sub(1));
        }
    }

    /// Rewinds a decided round to when it was still open, or it would end again before a key was pressed.
    fn rewind_if_decided(&mut self) {
        if self.opponent().is_some() && self.state().is_playing() && !self.is_at_end() {
            return;
        }
        let is_safe = |seat: &Seat| {
            let incoming = seat.state().modern().map_or(0, |modern| modern.incoming() as usize);
            seat.state().is_playing() && seat.state().board().stack_height() + incoming <= SAFE_ROWS
        };
        let is_open =
            |viewer: &Viewer| is_safe(viewer.game.own()) && viewer.game.seats()[1..].iter().any(is_safe);
        for time in (0..self.time()).rev().step_by(REWIND_STEP_MS).take(MOST_REWIND_STEPS) {
            self.game.seek_time(time);
            if is_open(self) {
                break;
            }
        }
    }

    /// The seat that the bot would take: in Versus, the next that is still playing.
    fn opponent(&self) -> Option<&Seat> {
        let is_versus = |seat: &Seat| seat.state().config().mode() == Mode::Versus;
        let mut others = self.game.seats().iter().skip(1).filter(|seat| is_versus(seat));
        others.find(|seat| is_versus(self.game.own()) && seat.state().is_playing())
    }

    fn take_over(&mut self, cx: &mut Context) {
        if self.game.seats().len() > 1 && !self.can_race() {
            self.rewind_if_decided();
        } else {
            self.rewind_if_ended();
        }
        let (mut spec, pieces) = (self.game.own().spec(), self.state().pieces());
        spec.conditions.borrowed = match self.owner {
            Owner::Player { borrowed } if self.opponent().is_none() => borrowed.min(pieces),
            // A round in which the bot has taken someone's place counts for nobody.
            _ => pieces,
        };
        let series = self.opponent().map(|seat| Series {
            rival: Some(seat.spec().replay),
            ..Series::new(Standing::new(cx.chosen_bot(), 1))
        });
        cx.go(Navigation::Open(Route::game(spec, series)));
    }

    fn record(&self) -> Option<&MatchRecord> {
        Some(&self.showing.as_ref()?.lineup.record)
    }
}

impl Screen for Viewer {
    fn advance(&mut self, cx: &mut Context) {
        self.game.advance(cx.player_input());
        if self.is_at_end() {
            self.game.interrupt(Interruption::Asked);
        }
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &Reply) {
        let Some((found, showing)) =
            self.kept_copy.receive(&mut cx.store.library, reply).zip(self.showing.as_ref())
        else {
            return;
        };
        let Some(kept) = found.entries.first() else { return };
        let round = showing.round;
        match showing.lineup.own_copy(kept, &cx.store.load()) {
            Some(lineup) => {
                *self = Viewer { revision: self.revision + 1, ..Viewer::of_match(cx, lineup, round) }
            }
            None => self.showing.iter_mut().for_each(|showing| showing.lineup.at = Some(kept.at)),
        }
    }

    fn keeps_screen_awake(&self) -> bool {
        !self.game.clock().is_paused()
    }

    fn takes(&self, cx: &Context, control: Control, focus: Focus) -> bool {
        browsing::takes(cx, control, focus, &[Action::Left, Action::Right, Action::HardDrop])
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            _ if !pressed => {}
            Control::Action(Action::Left) => self.command(cx, Command::Previous),
            Control::Action(Action::Right) => self.command(cx, Command::Next),
            Control::Action(Action::HardDrop) => self.toggle(cx),
            _ => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.game)
    }
}

impl Commands for Viewer {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Toggle => self.toggle(cx),
            Command::Previous => self.step_back(),
            Command::Next => self.jump_to_piece(self.state().pieces() + 1),
            Command::Seek(time) => {
                self.game.seek_time(time.min(self.end()));
                self.game.interrupt(Interruption::Asked);
            }
            Command::SetSpeed(percent) => {
                self.speed = percent.max(1);
                self.game.set_speed(self.speed);
            }
            Command::Race if self.can_race() => {
                cx.go(Navigation::Open(Route::Race(self.game.own().replay().clone())))
            }
            Command::Race => {}
            Command::TakeOver => self.take_over(cx),
            Command::Practise => {
                self.rewind_if_ended();
                browsing::practise(cx, self.state());
            }
            Command::AddToStudy => {
                self.rewind_if_ended();
                let caption = self
                    .showing
                    .as_ref()
                    .and_then(|showing| showing.lineup.caption(showing.round, showing.seat));
                if let Some(game) = self.game.own().playback() {
                    browsing::add_to_study(cx, game, caption, |_, _| {});
                }
            }
            Command::Review => cx.go(Navigation::Open(match &self.showing {
                Some(showing) => Route::ReviewSide(ReviewedSide {
                    lineup: showing.lineup.clone(),
                    round: showing.round,
                    seat: showing.seat,
                    piece: None,
                }),
                None => Route::Review(self.game.own().replay().clone(), self.owner),
            })),
            Command::CopyLink => {
                cx.copy(
                    self.record().map_or_else(|| link::to_replay(self.game.own().replay()), link::to_match),
                );
            }
            Command::ShowRound(round) => self.show_round(cx, round),
            Command::ShowSeat(seat) => self.show_seat(cx, seat),
            Command::Claim(seat) => self.claim(cx, seat),
            Command::Report => {
                if let Some(showing) = &self.showing {
                    cx.go(Navigation::Open(Route::Report(showing.lineup.clone(), showing.round as u32)));
                }
            }
            Command::SaveFile => match self.record().map(MatchRecord::encode) {
                Some(Ok(text)) => cx.request(Effect::Download(File::of_text(MATCH_FILE.into(), text))),
                Some(Err(error)) => cx.warn(error),
                None => {}
            },
        }
    }
}

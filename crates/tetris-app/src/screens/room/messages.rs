//! What a room's messages do to its screen.

use tetris_core::{Game, Terms};
use tetris_net::room::{FromRoom, RoomPhase, ToRoom};
use tetris_net::{Refusal, RoomRules, Session, Target};
use tetris_play::game::{Conditions, GameSpec, Match, Pausing, Seat};
use tetris_play::model::Notice;
use tetris_play::sound::Sound;
use tetris_play::words::text;

use super::camera::Camera;
use super::ending::Ending;
use super::{LAST_BOARDS_MS, Room, seat_token};
use crate::context::effect::Effect;
use crate::context::route::{Navigation, Route};
use crate::context::{Context, online};
use crate::store::held_seat::HeldSeat;
use crate::store::rating::SeenRating;

impl Room {
    pub(super) fn receive_room(&mut self, cx: &mut Context, message: FromRoom) {
        let (round_before, kind) = (self.round_in_play(), Kind::of(&message));
        let (had_stake, agreed_to) = (
            self.would_lose_match(),
            (matches!(kind, Kind::Lobby) && self.is_ready()).then(|| self.agreement()).flatten(),
        );
        let server_run = self.lobby().map(|lobby| lobby.server_run);
        let own = self.stage.as_mut().and_then(Match::own_game_mut);
        let given = self.session.receive(message, own, cx.now);
        if had_stake && !self.would_lose_match() {
            HeldSeat::give_up(&mut cx.store);
        }
        if agreed_to.zip(self.agreement()).is_some_and(|(before, now)| before.differs_from(&now))
            && !self.lobby().is_some_and(|lobby| lobby.is_host())
        {
            cx.notify(Notice::Confirmation(text::ROOM_NEW_RULES));
        }
        let is_restarted = server_run.zip(self.lobby()).is_some_and(|(run, lobby)| run != lobby.server_run);
        if is_restarted && cx.notices.current.is_none() {
            cx.notify(Notice::Confirmation(text::ROOM_RESTARTED));
        }
        match kind {
            Kind::Lobby => self.receive_lobby(cx),
            Kind::Round => self.receive_round(cx, given, round_before),
            Kind::Over => self.receive_verdict(cx, given),
            Kind::Finished => self.receive_result(cx),
            Kind::Refused(refusal) => self.receive_refusal(cx, refusal),
            Kind::Other => {}
        }
    }

    fn is_ready(&self) -> bool {
        self.lobby().is_some_and(|lobby| lobby.own().is_some_and(|own| own.is_ready))
    }

    fn agreement(&self) -> Option<Agreement> {
        let lobby = self.lobby()?;
        Some(Agreement {
            rules: lobby.rules,
            seats: lobby.seats.iter().map(|seat| (seat.id, seat.terms)).collect(),
        })
    }

    /// A round is known by its seed, since every match has a first round.
    pub(super) fn round_in_play(&self) -> Option<u32> {
        let round = self.session.round.as_ref().filter(|round| round.result.is_none())?;
        Some(round.boards.first()?.game().state().config().setup().seed)
    }

    fn receive_lobby(&mut self, cx: &mut Context) {
        self.server.succeed();
        (self.refusal, self.lost_at) = (None, None);
        self.revision += 1;
        seat_token::remember(cx, &self.code, &self.session.hello);
        let Some(lobby) = &self.session.lobby else { return };
        let is_playing = lobby.phase == RoomPhase::Playing;
        // A restarted server knows nothing of the last match, whose result the player may still be reading.
        self.ending.take_if(|ending| {
            is_playing || ending.server_run == lobby.server_run && self.session.finished.is_none()
        });
        self.rounds.retain(|_| is_playing);
        self.is_from_queue &= !is_playing;
        if lobby.is_rated()
            && is_playing
            && let Some(seat) = lobby.own_seat()
        {
            SeenRating::note(&mut cx.store, self.session.hello.key, lobby.seats[seat].rating, true);
        }
        let is_unready = lobby.own_seat().is_some_and(|seat| !lobby.seats[seat].is_ready);
        let seated = lobby.seats.len();
        if std::mem::take(&mut self.expects_company) && seated + lobby.spectators.len() == 1 {
            cx.warn(text::ONLINE_NOBODY_THERE);
        } else if seated > 1 {
            cx.withdraw(text::ONLINE_NOBODY_THERE);
        }
        if self.is_auto_ready && is_unready && !lobby.is_rated() && lobby.phase == RoomPhase::Waiting {
            self.session.send(ToRoom::Ready(true));
        }
        if std::mem::replace(&mut self.seated, seated) < seated && seated > 1 {
            cx.play(Sound::Hold);
        }
    }

    fn receive_result(&mut self, cx: &mut Context) {
        let Some((finished, lobby)) = self.session.finished.as_ref().zip(self.session.lobby.as_ref()) else {
            return;
        };
        if let Some(own) = lobby.own().filter(|_| lobby.is_rated() && finished.id.is_some())
            && let Some(board) = own.board
        {
            let rating = finished.ratings.get(usize::from(board)).map(|&(_, after)| after).or(own.rating);
            SeenRating::note(&mut cx.store, self.session.hello.key, rating, false);
        }
        self.ending = Ending::new(cx, finished, lobby);
        self.revision += 1;
    }

    fn receive_round(&mut self, cx: &mut Context, given: Option<Game>, before: Option<u32>) {
        let is_same_round = before.is_some() && before == self.round_in_play();
        if let Some(game) = given {
            let mut stage = Match::solo(seat_for(&game), Pausing::Never, 0, cx.now);
            match self.round_in_play() {
                None => stage.finish(),
                Some(_) if is_same_round => cx.warn(text::ROOM_SET_BACK),
                Some(_) => {}
            }
            self.stage = Some(stage);
        }
        self.stage.take_if(|_| self.session.round.as_ref().is_none_or(|round| round.own().is_none()));
        if !is_same_round {
            cx.layout_revision += u32::from(self.is_playing());
            self.begin_round(cx.now);
        }
        // The server forgets the choice with each round, and misses one that was made while the connection was lost.
        if self.aim != Target::Next {
            self.session.send(ToRoom::Aim(self.aim));
        }
    }

    /// A board that was chosen is another player's in the next match.
    fn begin_round(&mut self, now: f64) {
        let Some(round) = &self.session.round else { return };
        self.camera = match round.own() {
            None if round.number > 1 && self.camera.board < round.boards.len() => {
                Camera::on(self.camera.board, self.camera.is_chosen, now)
            }
            own => Camera::on(own.unwrap_or(0), false, now),
        };
        if round.number == 1 && matches!(self.aim, Target::Board(_)) {
            self.aim = Target::Next;
        }
    }

    fn receive_verdict(&mut self, cx: &mut Context, given: Option<Game>) {
        // Nothing that was said before the end of a round is about its result.
        cx.notices.current = None;
        self.shows_round_until = cx.now + LAST_BOARDS_MS;
        if let Some((stage, game)) = self.stage.as_mut().zip(given) {
            *stage.own_mut() = seat_for(&game);
            stage.finish();
        }
        let Some(table) = self.boards() else { return };
        let winner = table.round.result.as_ref().and_then(|verdict| verdict.ranking.winner());
        let has_lost = table.round.own().is_some_and(|own| !winner.is_some_and(|side| side.has(own)));
        cx.play(if has_lost { Sound::Loss } else { Sound::Win });
        table.banner().into_iter().for_each(|words| cx.request(Effect::Announce(words)));
        let own = table
            .round
            .own()
            .and_then(|own| Some((table.game(own)?.replay().clone(), winner.map(|side| side.has(own)))));
        self.rounds.extend(own);
    }

    fn receive_refusal(&mut self, cx: &mut Context, refusal: Refusal) {
        online::update_if_outdated(cx, refusal);
        match refusal {
            // Refused input is reported when the corrected board arrives.
            // The next arm's refusals are harmless, such as a press that was sent just as the room changed.
            _ if refusal.is_of_input() => {}
            Refusal::InPlay | Refusal::NotSeated | Refusal::NotHost | Refusal::Silent | Refusal::Unread => {}
            // Only a player who is still waiting for the match that they asked for is put back in the queue.
            Refusal::NoShow if self.is_from_queue => {
                cx.go_with(Navigation::Start(Route::QuickMatch), Some(text::ONLINE_BACK_IN_QUEUE.into()))
            }
            Refusal::NoShow if !self.is_in_event && self.code.fixture().is_some() => self.go_to_event(cx),
            Refusal::NoShow if self.ending.is_some() => {
                self.refusal = Some(refusal);
                self.server.close(cx);
                self.session.disconnect();
            }
            // The quick match is over, and the page for playing people says what it did to the rating.
            Refusal::NoShow | Refusal::WrongToken | Refusal::Restarted if self.code.may_be_quick() => {
                let why = if refusal == Refusal::Restarted {
                    online::explain(refusal)
                } else {
                    text::ONLINE_MATCH_OVER.into()
                };
                cx.go_with(Navigation::Start(Route::People), Some(why))
            }
            Refusal::WrongToken | Refusal::Restarted => {
                seat_token::remember(cx, &self.code, &self.session.hello);
                cx.warn(online::explain(refusal));
            }
            _ if online::is_temporary(refusal) => self.refusal = Some(refusal),
            _ if refusal.is_fatal() => {
                self.refusal = Some(refusal);
                self.server.close(cx);
                self.forget_room();
            }
            _ => cx.warn(online::explain(refusal)),
        }
        self.revision += 1;
    }

    /// Drops what is known of the room, once that is too old to show.
    pub(super) fn forget_room(&mut self) {
        (self.session, self.lost_at) = (Session::new(self.session.hello.clone()), None);
        self.revision += 1;
    }
}

/// What a player agrees to by being ready.
struct Agreement {
    rules: RoomRules,
    seats: Vec<(u32, Terms)>,
}

impl Agreement {
    fn differs_from(&self, other: &Agreement) -> bool {
        let has_changed = |&(id, terms): &(u32, Terms)| {
            other.seats.iter().any(|&(same, now)| same == id && now.handicap != terms.handicap)
        };
        self.rules != other.rules || self.seats.iter().any(has_changed)
    }
}

fn seat_for(game: &Game) -> Seat {
    Seat::keys_with_config_kept(GameSpec::resumed(game.replay().clone(), Conditions::default()))
}

/// The kind of a message, which is noted before the session takes the message itself.
#[derive(Clone, Copy)]
enum Kind {
    Lobby,
    Round,
    Over,
    Finished,
    Refused(Refusal),
    Other,
}

impl Kind {
    fn of(message: &FromRoom) -> Kind {
        match *message {
            FromRoom::Lobby(_) => Kind::Lobby,
            FromRoom::Round(_) => Kind::Round,
            FromRoom::Over(_) => Kind::Over,
            FromRoom::Finished(_) => Kind::Finished,
            FromRoom::Refused(refusal) => Kind::Refused(refusal),
            FromRoom::Played(_) | FromRoom::Attack(_) | FromRoom::Ping(_) => Kind::Other,
        }
    }
}

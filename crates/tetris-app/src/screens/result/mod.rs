//! How a game went.

pub mod details;

use tetris_core::{Game, MatchRecord, Phase, Playback, Replay};

use self::details::Details;
use super::daily;
use super::screen::{Commands, OnView, Screen};
use crate::context::Context;
use crate::daily::{Day, Diary};
use crate::effect::Effect;
use crate::input::{Control, Focus};
use crate::link;
use crate::play::{Race, Tally};
use crate::route::{Move, Route, Verdict, Whose};
use crate::sparring::Contest;
use crate::store::records::{Bests, Record};
use crate::ticket::{Terms, Ticket};
use crate::words::{Message, Text, text};

/// For this long, keys that were meant for the game do nothing.
const LATE_KEY_MS: f64 = 700.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Watch,
    Review,
    CopyLink,
    ShareDaily,
}

/// How it ended, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    Lost,
    /// By the player.
    Ended,
    Finished,
    NewBest,
    ContestWon,
    ContestLost,
    ContestWatched,
}

impl Seal {
    pub fn title(self) -> Text {
        match self {
            Seal::Lost => text::RESULT_OVER,
            Seal::Ended => text::RESULT_PLAYING,
            Seal::Finished => text::RESULT_DONE,
            Seal::NewBest => text::RESULT_BEST,
            Seal::ContestWon => text::RESULT_WON,
            Seal::ContestLost => text::RESULT_LOST,
            Seal::ContestWatched => text::RESULT_WATCHED,
        }
    }
}

pub struct Outcome {
    pub game: Game,
    pub tally: Tally,
    pub category: Message,
    /// The score, the time or the rounds.
    pub headline: Message,
    /// How far short of its goal it fell, and how it stands with the records.
    pub note: Message,
    pub details: Details,
    /// What came of its race, or of the day's challenge.
    pub stakes: Option<Message>,
    /// It was a day's challenge, which the player has finished by now.
    pub can_share: bool,
    pub offers_lessons: bool,
    has_won_race: bool,
    raced: Option<Box<Replay>>,
    terms: Terms,
    verdict: Verdict,
    opened: f64,
}

impl Outcome {
    pub(super) fn new(
        cx: &mut Context,
        Ticket { replay, terms, raced, .. }: Ticket,
        verdict: Verdict,
    ) -> Outcome {
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        let mut record = Record::new(playback.state(), terms, cx.device.date());
        let (headline, note) = match &verdict {
            Verdict::Decided(Contest { standing, .. }) => {
                record = record.against(*standing);
                (standing.score().into(), None)
            }
            _ if !terms.ranked => (record.describe_result(), Some(text::RESULT_UNRANKED.into())),
            Verdict::NewBest => (record.describe_result(), None),
            _ => {
                let best = cx.store.load::<Bests>().of(record.category()).map(Record::describe_result);
                (record.describe_result(), best.map(|best| text::MENU_BEST.with(&[best])))
            }
        };
        let is_beginners_loss = !cx.settings.expert_figures && playback.state().phase() == Phase::Over;
        let cause = is_beginners_loss.then(|| text::RESULT_TOPPED_OUT.into());
        let note = Message::Joined(" · ", [cause, record.shortfall(), note].into_iter().flatten().collect());
        let (game, category) = (playback.take_over(), terms.title(record.category()));
        let details = Details::of(cx, &record, verdict.contest());
        let mut outcome = Outcome {
            game,
            tally,
            category,
            headline,
            note,
            details,
            stakes: None,
            can_share: false,
            offers_lessons: is_beginners_loss,
            has_won_race: false,
            raced,
            terms,
            verdict,
            opened: cx.now,
        };
        outcome.weigh_stakes(cx);
        outcome
    }

    fn weigh_stakes(&mut self, cx: &mut Context) {
        if let Some(rival) = &self.raced {
            let lead = Race::new(self.game.replay(), rival).final_lead(self.game.state());
            (self.stakes, self.has_won_race) = (Some(lead.verdict()), lead.amount() > 0);
        } else if let Some(day) = self.terms.daily {
            let diary: Diary = cx.store.load();
            self.can_share = diary.of(day).is_some();
            let streak = daily::describe_streak(diary.streak(Day::today(cx).max(day)));
            self.stakes = Some(if self.can_share { streak } else { text::DAILY_NOT_YET.into() });
        }
    }

    pub fn seal(&self) -> Seal {
        match (self.contest(), self.game.state().phase()) {
            (Some(Contest { standing, .. }), _) => match standing.wins {
                _ if standing.is_watched => Seal::ContestWatched,
                [own, rival] if own > rival => Seal::ContestWon,
                _ => Seal::ContestLost,
            },
            _ if matches!(self.verdict, Verdict::NewBest) => Seal::NewBest,
            _ if self.has_won_race => Seal::ContestWon,
            (_, Phase::Over) => Seal::Lost,
            (_, Phase::Playing) => Seal::Ended,
            (_, Phase::Done) => Seal::Finished,
        }
    }

    fn contest(&self) -> Option<&Contest> {
        self.verdict.contest()
    }

    fn played(&self) -> Option<&MatchRecord> {
        self.contest()?.played.as_ref()
    }

    fn ticket(&self) -> Ticket {
        Ticket { raced: self.raced.clone(), ..Ticket::resumed(self.game.replay().clone(), self.terms) }
    }

    fn whose(&self) -> Whose {
        if self.seal() == Seal::ContestWatched {
            Whose::Anothers
        } else {
            Whose::Players { borrowed: self.terms.borrowed }
        }
    }

    fn play_again(&self, cx: &mut Context) {
        if daily::leads_to_today(cx, self.terms) {
            return;
        }
        let config = self.game.state().config();
        let rematch = self.contest().map(|last| Contest::new(last.standing.afresh()));
        let contest = rematch.or_else(|| cx.chosen_contest(config.mode()));
        let seed = self.contest().map_or(self.ticket().kept_seed(), |last| last.standing.seed);
        let ticket = Ticket { raced: self.raced.clone(), ..cx.again(config, self.terms, seed) };
        cx.go(Move::Replace(Route::game(ticket, contest)));
    }
}

impl Screen for Outcome {
    fn enter(&mut self, cx: &mut Context) {
        let parts = vec![self.seal().title().into(), self.headline.clone()];
        cx.request(Effect::Announce(Message::Joined(": ", parts)));
    }

    fn takes(&self, cx: &Context, control: Control, _focus: Focus) -> bool {
        control == Control::Restart || cx.now - self.opened < LATE_KEY_MS
    }

    fn control(&mut self, cx: &mut Context, control: Control, _pressed: bool) {
        if control == Control::Restart {
            self.play_again(cx);
        }
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        Some(OnView { state: self.game.state(), is_still: false })
    }
}

impl Commands for Outcome {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let replay = self.game.replay();
        match command {
            Command::Watch => cx.go(Move::Open(match self.played() {
                Some(record) => Route::Match(record.clone(), 0),
                None => Route::Watch(replay.clone(), self.whose()),
            })),
            Command::Review => cx.go(Move::Open(Route::Review(replay.clone(), self.whose()))),
            Command::CopyLink => {
                cx.copy(self.played().map_or_else(|| link::to_replay(replay), link::to_match))
            }
            Command::ShareDaily => {
                if let Some(day) = self.terms.daily {
                    daily::share(cx, day);
                }
            }
        }
    }
}

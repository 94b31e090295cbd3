//! The result screen, which says how a game went.

pub mod details;
mod summary;

use tetris_core::{MatchRecord, Replay};
use tetris_play::game::{Category, GameSpec, Race};
use tetris_play::input::{Control, Focus};
use tetris_play::model::OnView;
use tetris_play::words::{Message, text};

use self::details::Details;
pub use self::summary::{Ending, GameResult};
use super::daily;
use super::screen::{Commands, Screen};
use crate::context::effect::Effect;
use crate::context::online::{self, words::describe_club_place};
use crate::context::route::{Navigation, ReviewedSide, Route, Verdict};
use crate::context::{Context, link};
use crate::store::daily::DailyResults;
use crate::store::ownership::Owner;
use crate::store::records::Bests;
use crate::store::series::{Series, Standing};

/// For this long after a result appears, keys that were meant for the game do nothing.
const LATE_KEY_MS: f64 = 700.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Report,
    Watch,
    Review,
    CopyLink,
    ShareDaily,
}

pub struct ResultScreen {
    pub result: GameResult,
    pub details: Details,
    /// What came of the race, or of the day's challenge, if the game was one.
    pub stakes: Option<Message>,
    /// Where the game has left the player in their clubs, once the server has said.
    pub places: Option<Message>,
    /// Whether the game was a day's challenge, which the player has finished by now.
    pub can_share: bool,
    raced: Option<Box<Replay>>,
    verdict: Verdict,
    opened: f64,
}

fn ending_of(standing: Standing) -> Ending {
    match standing.wins {
        _ if standing.is_watched => Ending::SeriesWatched,
        [own, rival] if own > rival => Ending::Won,
        _ => Ending::Lost,
    }
}

impl ResultScreen {
    pub(crate) fn new(
        cx: &mut Context,
        GameSpec { replay, conditions, raced, .. }: GameSpec,
        verdict: Verdict,
    ) -> ResultScreen {
        cx.table_places = None;
        let bests: Bests = cx.store.load();
        let (best, is_best) = (bests.of(Category::of(replay.config())), verdict == Verdict::NewBest);
        let mut result = GameResult::new(replay, conditions, cx.device.date(), is_best, best, &cx.settings);
        if let Some(&Series { standing, .. }) = verdict.series() {
            result.record = result.record.against(standing.bot.number(), standing.pace);
            result.title = conditions.title(result.record.category());
            (result.ending, result.headline, result.standing) =
                (ending_of(standing), standing.score().into(), None);
        }
        let details = Details::of(cx, &result.record, verdict.series(), conditions.borrowed);
        let mut screen = ResultScreen {
            result,
            details,
            stakes: None,
            places: None,
            can_share: false,
            raced,
            verdict,
            opened: cx.now,
        };
        screen.describe_challenge(cx);
        screen
    }

    fn describe_challenge(&mut self, cx: &mut Context) {
        let GameResult { game, conditions, ending, .. } = &mut self.result;
        if let Some(day) = conditions.daily {
            let results: DailyResults = cx.store.load();
            self.can_share = results.of(day).is_some();
            let streak = daily::describe_streak(results.streak(cx.today().max(day)));
            self.stakes = Some(if self.can_share { streak } else { text::DAILY_NOT_YET.into() });
        }
        if let Some(rival) = &self.raced {
            let lead = Race::new(game.replay(), rival).final_lead(game.state());
            self.stakes = Some(lead.verdict());
            if lead.amount() > 0 && *ending != Ending::NewBest {
                *ending = Ending::Won;
            }
        }
    }

    fn series(&self) -> Option<&Series> {
        self.verdict.series()
    }

    fn played(&self) -> Option<&MatchRecord> {
        self.series()?.played.as_ref()
    }

    fn owner(&self) -> Owner {
        if self.result.ending == Ending::SeriesWatched {
            Owner::Other
        } else {
            Owner::Player { borrowed: self.result.conditions.borrowed }
        }
    }

    fn play_again(&self, cx: &mut Context) {
        if daily::leads_to_today(cx, self.result.conditions) {
            return;
        }
        let config = self.result.game.state().config();
        let rematch = self.series().map(|last| Series::new(last.standing.afresh()));
        let series = rematch.or_else(|| cx.chosen_series(config.mode()));
        let seed = self.series().map_or(self.result.spec().kept_seed(), |last| last.standing.seed);
        let spec = GameSpec { raced: self.raced.clone(), ..cx.again(config, self.result.conditions, seed) };
        cx.go(Navigation::Replace(Route::game(spec, series)));
    }
}

impl Screen for ResultScreen {
    fn enter(&mut self, cx: &mut Context) {
        cx.request(Effect::Announce(self.result.announcement()));
    }

    fn advance(&mut self, cx: &mut Context) {
        match cx.table_places.take() {
            Some(Ok(places)) => {
                self.places = Some(Message::Joined(" ", places.iter().map(describe_club_place).collect()))
            }
            Some(Err(refusal)) => self.places = Some(text::CLUB_NOT_ENTERED.with([online::explain(refusal)])),
            None => {}
        }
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
        Some(OnView { state: self.result.game.state(), is_paused: false })
    }
}

impl Commands for ResultScreen {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let replay = self.result.game.replay();
        match command {
            Command::Watch => cx.go(Navigation::Open(match &self.details.lineup {
                Some(lineup) => Route::Match(lineup.clone(), 0),
                None => Route::Watch(replay.clone(), self.owner()),
            })),
            Command::Review => cx.go(Navigation::Open(match &self.details.lineup {
                Some(lineup) => Route::ReviewSide(ReviewedSide::latest(lineup.clone())),
                None => Route::Review(replay.clone(), self.owner()),
            })),
            Command::Report => {
                if let Some(lineup) = &self.details.lineup {
                    cx.go(Navigation::Open(Route::Report(lineup.clone(), 0)));
                }
            }
            Command::CopyLink => {
                cx.copy(self.played().map_or_else(|| link::to_replay(replay), link::to_match))
            }
            Command::ShareDaily => {
                if let Some(day) = self.result.conditions.daily {
                    daily::share(cx, day);
                }
            }
        }
    }
}

//! The result screen, which says how a game went.

pub mod details;
mod sharing;
mod summary;

use tetris_core::{Error, MatchRecord, Replay};
use tetris_play::game::{Category, GameSpec, Race};
use tetris_play::input::{Control, Focus};
use tetris_play::model::{Notice, Offer, OnView};
use tetris_play::settings::Buttons;
use tetris_play::words::{Message, text};

use self::details::Details;
pub use self::summary::{Ending, GameResult};
use super::screen::{Commands, Screen};
use super::{daily, goals};
use crate::context::effect::{Clip, Effect};
use crate::context::online::{self, words::describe_club_place};
use crate::context::route::{Navigation, ReviewedSide, Route, Verdict};
use crate::context::{Context, link};
use crate::stats::achievements::{Achievement, Progress};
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
    Share,
    /// Goes on to the next goal.
    GoOn,
    /// Puts the look that has just been earned in use.
    UseReward,
}

pub struct ResultScreen {
    pub result: GameResult,
    pub details: Details,
    /// What came of the race, or of the day's challenge, if the game was one.
    pub stakes: Option<Message>,
    /// Where the game has left the player in their clubs, once the server has said.
    pub places: Option<Message>,
    /// Whether the game was a day's challenge, which the player has finished by now.
    pub is_daily_done: bool,
    /// A goal that the player has met and not been told of.
    pub earned: Option<Achievement>,
    /// The goal that is the next step. With none, the next step is to play again.
    pub next: Option<Achievement>,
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

/// Asks once, of a player who has long done without the on-screen buttons.
fn offer_to_hide_buttons(cx: &mut Context) {
    if cx.input.prefers_gestures() && cx.settings.buttons == Buttons::Auto && !cx.settings.asked_about_buttons
    {
        cx.change_settings(|settings| settings.asked_about_buttons = true);
        cx.notify(Notice::Offer(text::BUTTONS_UNUSED, Offer::HideButtons));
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
            result.record.done = result.ending == Ending::Won;
        }
        let details = Details::of(cx, &result.record, verdict.series(), conditions.borrowed);
        let mut screen = ResultScreen {
            result,
            details,
            stakes: None,
            places: None,
            is_daily_done: false,
            earned: None,
            next: None,
            raced,
            verdict,
            opened: cx.now,
        };
        screen.describe_challenge(cx);
        screen.note_goals(cx, &bests);
        offer_to_hide_buttons(cx);
        screen
    }

    fn describe_challenge(&mut self, cx: &mut Context) {
        let GameResult { game, conditions, ending, .. } = &mut self.result;
        if let Some(day) = conditions.daily {
            let results: DailyResults = cx.store.load();
            self.is_daily_done = results.of(day).is_some();
            let streak = daily::describe_streak(results.streak(cx.today().max(day)));
            self.stakes = Some(if self.is_daily_done { streak } else { text::DAILY_NOT_YET.into() });
        }
        if let Some(rival) = &self.raced {
            let lead = Race::new(game.replay(), rival).final_lead(game.state());
            self.stakes = Some(lead.verdict());
            if lead.amount() > 0 && *ending != Ending::NewBest {
                *ending = Ending::Won;
            }
        }
    }

    /// Tells of one fresh goal, and leaves any others for later results. A beginner is led on to the next goal when
    /// this game has met one, or was a first game that they have won again.
    fn note_goals(&mut self, cx: &mut Context, bests: &Bests) {
        let (progress, game) = (Progress::read(&mut cx.store, bests), &self.result.record);
        let own = progress.fresh.iter().rfind(|fresh| fresh.is_met_by(game));
        self.earned = own.or(progress.fresh.first()).copied();
        Progress::mark_told(&mut cx.store, self.earned.as_slice());
        let is_won = game.done && (game.lines > 0 || game.is_round());
        // Only a game that a link or a host page has started skips its countdown, and they have chosen what is played.
        self.next = if self.result.conditions.skips_countdown {
            None
        } else if own.is_some() || is_won && self.earned.is_some() {
            progress.unmet().next().filter(|_| goals::may_lead(cx))
        } else {
            goals::first_game(cx, &progress).filter(|_| is_won)
        };
    }

    fn link(&self) -> Result<Clip, Error> {
        self.played().map_or_else(|| link::to_replay(self.result.game.replay()), link::to_match)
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
            Command::CopyLink => cx.copy(self.link()),
            Command::Share => sharing::share(cx, self),
            Command::GoOn => self.next.into_iter().for_each(|next| goals::start(cx, next)),
            Command::UseReward => {
                if let Some(earned) = self.earned {
                    cx.change_settings(|settings| earned.reward().put_in_use(settings));
                }
            }
        }
    }
}

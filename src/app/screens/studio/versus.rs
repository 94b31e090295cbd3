//! A match against the bot, or between two bots.

use std::collections::VecDeque;

use tetris_bot::Level;
use tetris_core::modern::Duel;
use tetris_core::{Action, Config, Game, Handling, Mode, Ms, Setup};

use super::query::{self, Query};
use crate::app::clock::Clock;
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route, Terms, Ticket};
use crate::app::screens::{Screen, play};
use crate::app::sound::Phrase;
use crate::app::stage::{BEAT_MS, Stage, figures};
use crate::app::storage::records::{History, Record};
use crate::app::tally::Tally;
use crate::app::{notice, session, text};
use crate::cells::Cells;
use crate::engine::{Ask, wire};
use crate::js::Js;

/// The verdict of a match between two bots, and the wish to watch one.
pub const WATCHED: &str = "watched";
/// How long a round's last boards stay in view.
const INTERVAL_MS: Ms = 1600;
const DEFAULT_LEVEL: u32 = 3;
const DEFAULT_WINS: u32 = 2;

/// Plays one side through `key`, with the taps that the engine's worker sends.
#[derive(Default)]
struct Bot {
    query: Query,
    taps: VecDeque<(Ms, Action)>,
}

struct Round {
    duel: Duel,
    clock: Clock,
    tally: Tally,
    /// The player's side has one only in a match that is being watched.
    bots: [Option<Bot>; 2],
    has_begun: bool,
    ended: Option<Ms>,
}

pub struct Versus {
    round: Round,
    terms: Terms,
    /// An index into `Level::ALL`.
    level: usize,
    wins: [u32; 2],
    wins_needed: u32,
    stage: Stage,
    rival_cells: Cells,
    rival_incoming: Option<u32>,
}

fn bot_config(config: &Config) -> Config {
    let handling = Handling { drop_guard: 0, ..Handling::default() };
    Setup { handling, held: None, ..config.setup().clone() }.validate().unwrap_or_else(|_| config.clone())
}

impl Round {
    fn new(cx: &Cx, config: &Config, is_watched: bool, countdown: Ms) -> Round {
        Round {
            duel: Duel::new([
                if is_watched { bot_config(config) } else { config.clone() },
                bot_config(config),
            ]),
            clock: Clock::new(0, countdown, cx.now),
            tally: Tally::default(),
            bots: [is_watched.then(Bot::default), Some(Bot::default())],
            has_begun: false,
            ended: None,
        }
    }

    fn own(&self) -> &Game {
        &self.duel.games()[0]
    }

    fn begin(&mut self, cx: &Cx) {
        self.has_begun = true;
        if self.bots[0].is_none() {
            let config = session::with_held_direction(cx, &self.clock, self.own().state().config());
            self.duel.act(|games| {
                games[0] = Game::new(config);
                session::match_held_keys(cx, &mut games[0]);
            });
        }
    }

    /// The earliest tap that a bot has planned, and its side.
    fn next_tap(&self) -> Option<(Ms, usize)> {
        (0..2).filter_map(|side| Some((self.bots[side].as_ref()?.taps.front()?.0, side))).min()
    }

    fn run(&mut self) {
        let now = self.clock.time();
        while let Some((time, side)) = self.next_tap().filter(|&(time, _)| time <= now) {
            self.duel.tick(time);
            let tap = self.bots[side].as_mut().and_then(|bot| bot.taps.pop_front());
            if let Some((_, action)) = tap.filter(|_| !self.duel.is_over()) {
                self.duel.act(|games| games[side].tap(action, time));
            }
        }
        self.duel.tick(now);
        self.count();
    }

    fn count(&mut self) {
        let game = &self.duel.games()[0];
        self.tally.note_lock(game.state());
        self.tally.count_keys(game.replay().inputs(), game.replay().inputs().len());
    }

    fn ask_bots(&mut self, cx: &Cx, level: usize) {
        for (side, (bot, game)) in self.bots.iter_mut().zip(self.duel.games()).enumerate() {
            if let Some(bot) = bot.as_mut().filter(|bot| bot.taps.is_empty() && !bot.query.is_waiting()) {
                bot.query.ask(
                    cx,
                    Ask::Plan,
                    query::about(game.replay()).with("level", level as u32).with("side", side as u32),
                );
            }
        }
    }
}

impl Versus {
    pub fn new(cx: &Cx, ticket: Ticket, is_watched: bool) -> Versus {
        let countdown = if ticket.terms.skips_countdown { 0 } else { play::FIRST_BEATS * BEAT_MS };
        Versus {
            round: Round::new(cx, ticket.replay.config(), is_watched, countdown),
            terms: Terms { ranked: false, ..ticket.terms },
            level: (cx.settings.choice("versus.bot").unwrap_or(DEFAULT_LEVEL) as usize)
                .clamp(1, Level::ALL.len())
                - 1,
            wins: [0; 2],
            wins_needed: cx.settings.choice("versus.wins").unwrap_or(DEFAULT_WINS).max(1),
            stage: Stage::default(),
            rival_cells: Cells::default(),
            rival_incoming: None,
        }
    }

    fn is_watched(&self) -> bool {
        self.round.bots[0].is_some()
    }

    fn score(&self) -> String {
        format!("{}–{}", self.wins[0], self.wins[1])
    }

    fn show_score(&self) {
        let line = el("#match");
        line.text(&text::fill("versus.match", &[&(self.level + 1), &self.wins_needed]))
            .add("b")
            .text(&self.score());
    }

    fn end_round(&mut self, cx: &mut Cx) {
        self.round.ended = Some(self.round.clock.time());
        let standing = self.round.duel.games().each_ref().map(|game| game.state().is_playing());
        self.wins = [0, 1].map(|side| self.wins[side] + u32::from(standing[side]));
        let verdict = text::t(match standing {
            _ if self.is_watched() => "versus.over",
            [true, _] => "versus.won",
            [_, true] => "versus.lost",
            _ => "versus.drawn",
        });
        el("#countdown").text("").add("p").text(verdict);
        notice::announce(&format!("{verdict}, {}", self.score()));
        cx.sound.play(if standing[0] { Phrase::WIN } else { Phrase::LOSS });
        self.show_score();
        if !self.is_watched() {
            let record = Record { reached_goal: standing[0], ..Record::of(self.round.own(), false) };
            cx.store.update(&|history: &mut History| history.add(&record));
        }
    }

    fn start_round(&mut self, cx: &mut Cx, terms: Terms) {
        let ticket = cx.again(self.round.own().state().config(), terms);
        self.round = Round::new(cx, ticket.replay.config(), self.is_watched(), play::FIRST_BEATS * BEAT_MS);
        self.show(cx);
    }

    fn end_match(&self, cx: &mut Cx) {
        let verdict = if self.is_watched() {
            WATCHED
        } else if self.wins[0] > self.wins[1] {
            "won"
        } else {
            "lost"
        };
        let [own, rival] = self.round.duel.games().each_ref().map(Game::replay);
        let text = format!("{verdict} {} {}", self.score(), rival.encode().unwrap_or_default());
        cx.replace(Route {
            page: Page::Result,
            ticket: Some(Ticket { replay: own.clone(), terms: self.terms }),
            text,
        });
    }

    fn draw_rival(&mut self, cx: &Cx) {
        let state = self.round.duel.games()[1].state();
        self.rival_cells.draw_game(state, false);
        cx.host.paint(&el("#rival canvas"), &self.rival_cells);
        let incoming = state.modern().map_or(0, |modern| modern.incoming().min(20));
        if self.rival_incoming.replace(incoming) != Some(incoming) {
            el("#rival .well").style("--incoming", &incoming.to_string());
        }
    }
}

impl Screen for Versus {
    fn show(&mut self, cx: &mut Cx) {
        let parts = if self.is_watched() { "match clock" } else { "match clock player" };
        self.stage = Stage::open(cx, self.round.own().state().config(), parts, figures::live(Mode::Versus));
        self.show_score();
        // An answer that came while another screen was on top is lost.
        self.round.bots.iter_mut().flatten().for_each(|bot| bot.query.cancel());
    }

    fn advance(&mut self, cx: &mut Cx) {
        let round = &mut self.round;
        match round.ended {
            _ if round.clock.is_paused() || cx.next_move.is_some() => {}
            Some(ended) if round.clock.time() < ended + INTERVAL_MS => {}
            Some(_) if self.wins.contains(&self.wins_needed) => self.end_match(cx),
            Some(_) => self.start_round(cx, Terms { keeps_seed: false, ..self.terms }),
            None if round.clock.countdown().is_some() => {}
            None => {
                if !round.has_begun {
                    round.begin(cx);
                }
                round.run();
                if round.duel.is_over() {
                    self.end_round(cx);
                }
            }
        }
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        let cues = self.round.duel.act(|games| games[0].take_cues());
        self.stage.draw(cx, self.round.own().state(), &self.round.tally, &[]);
        self.draw_rival(cx);
        self.stage.react(cx, self.round.own().state(), cues);
        let round = &mut self.round;
        if round.duel.is_over() {
            return self.stage.pace(cx, &round.clock, None);
        }
        if !round.clock.is_paused() {
            round.ask_bots(cx, self.level);
        }
        let dues = round.duel.games().iter().filter_map(|game| game.state().next_due());
        self.stage.pace(cx, &round.clock, dues.chain(round.next_tap().map(|(time, _)| time)).min())
    }

    fn clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.round.clock)
    }

    fn game(&self) -> Option<&Game> {
        Some(self.round.own())
    }

    fn takes(&self, _cx: &Cx, control: Control) -> bool {
        matches!(control, Control::Pause | Control::Restart)
            || matches!(control, Control::Action(_)) && !self.is_watched()
    }

    fn act(&mut self, _cx: &mut Cx, action: Action, pressed: bool) {
        if self.round.has_begun && !self.round.duel.is_over() && !self.is_watched() {
            let time = self.round.clock.time();
            self.round.duel.act(|games| games[0].key(action, pressed, time));
            self.round.count();
        }
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        if name == "restart" {
            self.wins = [0; 2];
            self.start_round(cx, self.terms);
        }
    }

    fn hear(&mut self, cx: &mut Cx, kind: &str, value: Js) {
        let now = self.round.own().state().time();
        for bot in self.round.bots.iter_mut().flatten() {
            if let Some(answer) = bot.query.hear(kind, &value) {
                bot.taps = wire::Plan::read(&answer).map(|plan| plan.schedule(now)).unwrap_or_default();
            }
        }
        if kind == "engine-failed" {
            cx.back_with(text::t("engine.failed"));
        }
    }
}

//! A match against the bot, or between two bots.

mod round;

use tetris_bot::Level;
use tetris_core::{Action, Game, Mode, Ms, Replay};

use self::round::Round;
use crate::app::clock::Clock;
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route, Terms, Ticket};
use crate::app::screens::{Screen, play};
use crate::app::sound::Phrase;
use crate::app::stage::{BEAT_MS, Stage, figures};
use crate::app::storage::records::{History, Record};
use crate::app::storage::saved_game;
use crate::app::{notice, text};
use crate::cells::Cells;
use crate::js::Js;

/// The verdict of a match between two bots, and the wish to watch one.
const WATCHED: &str = "watched";
/// How long a round's last boards stay in view.
const INTERVAL_MS: Ms = 1600;
const DEFAULT_LEVEL: u32 = 3;
const DEFAULT_WINS: u32 = 2;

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

fn level_index(number: u32) -> usize {
    (number as usize).clamp(1, Level::ALL.len()) - 1
}

impl Versus {
    /// `text` is empty for a new match, [`WATCHED`], or what [`Versus::describe`] wrote.
    pub fn new(cx: &Cx, ticket: Ticket, text: &str) -> Versus {
        let countdown = if ticket.terms.skips_countdown { 0 } else { play::FIRST_BEATS * BEAT_MS };
        let mut versus = Versus {
            round: Round::new(cx, ticket.replay.config(), text == WATCHED, countdown),
            terms: Terms { ranked: false, ..ticket.terms },
            level: level_index(cx.settings.choice("versus.bot").unwrap_or(DEFAULT_LEVEL)),
            wins: [0; 2],
            wins_needed: cx.settings.choice("versus.wins").unwrap_or(DEFAULT_WINS).max(1),
            stage: Stage::default(),
            rival_cells: Cells::default(),
            rival_incoming: None,
        };
        versus.restore(cx, &ticket.replay, text);
        versus
    }

    /// All of a match but the player's own game: `LEVEL WINS-NEEDED WINS BOT'S-WINS BOT'S-REPLAY`.
    fn describe(&self, rival: &Game) -> Option<String> {
        let rival = rival.replay().encode().ok()?;
        Some(format!("{} {} {} {} {rival}", self.level + 1, self.wins_needed, self.wins[0], self.wins[1]))
    }

    fn restore(&mut self, cx: &Cx, own: &Replay, text: &str) -> Option<()> {
        let (numbers, rival) = text.rsplit_once(' ')?;
        let numbers: Vec<u32> = numbers.split(' ').map_while(|number| number.parse().ok()).collect();
        let [level, wins_needed, wins, rival_wins] = numbers[..] else { return None };
        self.round = Round::resume(cx, [own, &Replay::decode(rival).ok()?], play::FIRST_BEATS * BEAT_MS);
        (self.level, self.wins_needed, self.wins) = (level_index(level), wins_needed, [wins, rival_wins]);
        Some(())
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
            _ if self.round.is_watched() => "versus.over",
            [true, _] => "versus.won",
            [_, true] => "versus.lost",
            _ => "versus.drawn",
        });
        el("#countdown").text("").add("p").text(verdict);
        notice::announce(&format!("{verdict}, {}", self.score()));
        cx.sound.play(if standing[0] { Phrase::WIN } else { Phrase::LOSS });
        self.show_score();
        if !self.round.is_watched() {
            saved_game::forget(&cx.store, self.round.own());
            let mut record = Record { reached_goal: standing[0], ..Record::of(self.round.own(), false) };
            record.category.bot = Some(self.level as u32 + 1);
            cx.store.update(&|history: &mut History| history.add(&record));
        }
    }

    fn is_decided(&self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.wins_needed)
    }

    fn next_round(&self, cx: &Cx, keeps_seed: bool) -> Round {
        let ticket = cx.again(self.round.own().state().config(), Terms { keeps_seed, ..self.terms });
        Round::new(cx, ticket.replay.config(), self.round.is_watched(), play::FIRST_BEATS * BEAT_MS)
    }

    fn start_round(&mut self, cx: &mut Cx, keeps_seed: bool) {
        saved_game::forget(&cx.store, self.round.own());
        self.round = self.next_round(cx, keeps_seed);
        self.show(cx);
        self.suspend(cx);
    }

    fn end_match(&self, cx: &mut Cx) {
        let verdict = if self.round.is_watched() {
            WATCHED
        } else if self.wins[0] > self.wins[1] {
            "won"
        } else {
            "lost"
        };
        let [own, rival] = self.round.duel.games().each_ref().map(Game::replay);
        let text =
            format!("{verdict} {} {} {}", self.score(), self.level + 1, rival.encode().unwrap_or_default());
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
        let parts = if self.round.is_watched() { "match clock" } else { "match clock player" };
        self.stage = Stage::open(cx, self.round.own().state().config(), parts, figures::live(Mode::Versus));
        self.show_score();
        self.round.ask_afresh();
    }

    fn advance(&mut self, cx: &mut Cx) {
        let is_decided = self.is_decided();
        let round = &mut self.round;
        match round.ended {
            _ if round.clock.is_paused() || cx.next_move.is_some() => {}
            Some(ended) if round.clock.time() < ended + INTERVAL_MS => {}
            Some(_) if is_decided => self.end_match(cx),
            Some(_) => self.start_round(cx, false),
            None => {
                round.run(cx, self.terms);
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
        self.stage.pace(cx, &round.clock, dues.chain(round.next_drop()).min())
    }

    fn clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.round.clock)
    }

    fn game(&self) -> Option<&Game> {
        Some(self.round.own())
    }

    fn has_ended(&self) -> bool {
        self.round.duel.is_over()
    }

    fn takes(&self, _cx: &Cx, control: Control) -> bool {
        matches!(control, Control::Pause | Control::Restart)
            || matches!(control, Control::Action(_)) && !self.round.is_watched()
    }

    fn act(&mut self, _cx: &mut Cx, action: Action, pressed: bool) {
        self.round.act(action, pressed);
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        if name == "restart" {
            self.wins = [0; 2];
            self.start_round(cx, self.terms.keeps_seed);
        }
    }

    fn hear(&mut self, cx: &mut Cx, kind: &str, value: Js) {
        self.round.hear(kind, &value);
        if kind == "engine-failed" {
            cx.back_with(text::t("engine.failed"));
        }
    }

    fn suspend(&mut self, cx: &mut Cx) {
        if self.round.is_watched() || self.is_decided() {
            return;
        }
        let upcoming = self.round.duel.is_over().then(|| self.next_round(cx, false));
        let [own, rival] = upcoming.as_ref().unwrap_or(&self.round).duel.games();
        if let Some(rest) =
            self.describe(rival).filter(|_| self.wins != [0; 2] || saved_game::is_touched(own))
        {
            saved_game::save(&cx.store, own, self.terms, &rest);
        }
    }
}

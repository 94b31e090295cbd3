//! The opener trainer: real bags, and a target that fades as the opener is learned.

use tetris_bot::{Placement, Position};
use tetris_coach::book::{Book, Opener, Progress};
use tetris_core::modern::{Kicks, Tetromino};
use tetris_core::{Config, Error, Game, Lock, Mode, Setup, State};
use tetris_play::cells::Style;
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Text, Tone, format, text};

use super::drill::{Drill, Exercise};
use crate::context::Context;
use crate::engine::own_opener::OwnOpener;
use crate::screens::review::comments::describe_keys;
use crate::store::training::{Learned, Missed, Training};

/// One deal in this many repeats a deal that the player failed, if there is one.
const REPEAT_EVERY: u32 = 3;
/// Bags are shuffled until this many should have allowed the opener.
const EXPECTED_HITS: u32 = 50;
/// An opener's stage ends within this many pieces.
const STAGE_PIECES: usize = 9;
const OTHERS_NAMED: usize = 4;

pub struct OpenerDrill {
    book: Book,
    /// The opener that the player asked for, or `None` if any will do.
    chosen: Option<Opener>,
    opener: Opener,
    /// What the player calls an opener of their own.
    title: Option<String>,
    seed: u32,
    /// The other openers that this bag allows.
    others: Vec<Opener>,
    /// The variations that the moves so far have kept to. The first is the one that is shown.
    open: Vec<Progress>,
    /// How well the player knows the opener, as in [`Learned`].
    stored_level: u32,
    /// The level whose help this try has. It is lower after a miss, or if the player has asked to be shown.
    level: u32,
    /// Whether this deal's first try has yet to be recorded.
    counts: bool,
    /// Whether the player has done what was asked. They may go on by the book, but that is not judged.
    is_built: bool,
    was_missed: bool,
    deals: u32,
}

fn config(seed: u32) -> Result<Config, Error> {
    // The book is known to be buildable with these kicks, whatever the player's own.
    Setup { kicks: Kicks::default(), ..Setup::new(Mode::Practice, seed) }.validate()
}

/// The hold, and the pieces from the one in play on.
fn pieces(state: &State, count: usize) -> (Option<Tetromino>, Vec<Tetromino>) {
    let letters = state.practice_setup().queue;
    let hold = Position::of(state).and_then(|position| position.hold);
    (hold, letters.chars().filter_map(Tetromino::from_letter).take(count).collect())
}

fn allows(seed: u32, opener: &Opener) -> bool {
    let bag = config(seed).map(|config| pieces(Game::new(config).state(), 7).1).unwrap_or_default();
    opener.first_stages().iter().any(|start| start.finish_stage(None, &bag).is_some())
}

impl OpenerDrill {
    pub fn start(cx: &mut Context, book: &Book, name: Option<&str>) -> Result<(OpenerDrill, Drill), Error> {
        OpenerDrill::deal(cx, book, name.and_then(|name| book.opener(name)), 1)
    }

    pub fn of_own(cx: &mut Context, own: &OwnOpener) -> Result<(OpenerDrill, Drill), Error> {
        let opener = own.to_opener();
        let (dealt, drill) = OpenerDrill::deal(cx, &opener.clone().into(), Some(&opener), 1)?;
        Ok((OpenerDrill { title: Some(own.title.clone()), ..dealt }, drill))
    }

    fn deal(
        cx: &mut Context,
        book: &Book,
        chosen: Option<&Opener>,
        deals: u32,
    ) -> Result<(OpenerDrill, Drill), Error> {
        let (training, roll): (Training, _) = (cx.store.load(), cx.device.random());
        let again = |missed: &Missed| Some((missed.seed, book.opener(&missed.name)?));
        let is_wanted =
            |&(seed, opener): &(u32, &Opener)| chosen.is_none_or(|own| own == opener) && allows(seed, opener);
        let repeat = training
            .missed
            .iter()
            .filter(|_| deals.is_multiple_of(REPEAT_EVERY))
            .filter_map(again)
            .find(is_wanted);
        let shuffles = EXPECTED_HITS * Opener::BAGS / chosen.map_or(Opener::BAGS, Opener::bags).max(1);
        let mut seeds = (0..shuffles).map(|shuffle| roll.wrapping_add(shuffle));
        let fresh = || seeds.find(|&seed| chosen.is_none_or(|opener| allows(seed, opener))).unwrap_or(roll);
        let seed = repeat.map_or_else(fresh, |(seed, _)| seed);

        let mut others: Vec<_> = book.openers().iter().filter(|opener| allows(seed, opener)).collect();
        let least_known = others.iter().copied().min_by_key(|opener| training.level(opener.name()));
        let opener =
            repeat.map(|(_, opener)| opener).or(chosen).or(least_known).unwrap_or(&book.openers()[0]);
        others.retain(|&other| other != opener);
        let (level, open) = (training.level(opener.name()), Vec::new());
        let mut dealt = OpenerDrill {
            book: book.clone(),
            chosen: chosen.cloned(),
            opener: opener.clone(),
            title: None,
            seed,
            others: others.into_iter().cloned().collect(),
            open,
            stored_level: level,
            level,
            counts: true,
            is_built: false,
            was_missed: repeat.is_some(),
            deals,
        };
        let mut drill = Drill::with_stepped_drop(cx, &config(seed)?)?;
        dealt.retry(cx, &mut drill);
        Ok((dealt, drill))
    }

    /// Puts first a variation whose stage these pieces can finish, and shows as much of it as is needed.
    /// Returns false if there is none.
    fn lead_on(&mut self, drill: &mut Drill) -> bool {
        let (hold, queue) = pieces(drill.state(), STAGE_PIECES);
        let next_move =
            |(index, at): (usize, &Progress)| Some((index, *at.finish_stage(hold, &queue)?.first()?));
        let Some((index, next)) = self.open.iter().enumerate().find_map(next_move) else { return false };
        self.open.swap(0, index);
        let is_stage_new = drill.state().pieces() == 0 || self.open[0].is_between_stages();
        let shows_shape = self.level <= 1 || self.level < Learned::BY_HEART && is_stage_new;
        let shape = self.open[0].remaining().into_iter().filter(|_| shows_shape);
        drill.shown = (self.level == 0).then(|| next.to_piece());
        let outline = drill.shown.map(|piece| (piece, Style::Suggested));
        drill.marks = outline.into_iter().chain(shape.map(|part| (part.to_piece(), Style::Faded))).collect();
        let keys = Position::of(drill.state())
            .filter(|_| self.level == 0)
            .and_then(|view| describe_keys(&view.tricky_keys(next)));
        drill.status = keys.and_then(|keys| Tone::Plain.of(keys));
        true
    }

    fn note(&mut self, cx: &mut Context, is_built: bool) {
        if std::mem::take(&mut self.counts) {
            let tried = Missed { name: self.opener.name().to_owned(), seed: self.seed };
            let training = cx.store.update(|training: &mut Training| training.note_opener(tried, is_built));
            self.stored_level = training.level(self.opener.name());
        }
    }

    fn succeed(&mut self, cx: &mut Context) {
        self.is_built = true;
        self.note(cx, true);
        cx.play(Sound::BigClear { combo: 0 });
        // What follows has not been asked for, so its shape is shown.
        self.level = self.level.min(1);
    }

    fn conclude(&mut self, cx: &mut Context, drill: &mut Drill) {
        drill.is_settled = true;
        drill.marks.clear();
        if self.is_built {
            drill.status =
                Tone::Good.of(if self.open.is_empty() { text::OPENER_LEFT_BOOK } else { text::OPENER_BUILT });
            return;
        }
        self.note(cx, false);
        cx.play(Sound::Garbage);
        drill.status =
            Tone::Bad.of(if self.open.is_empty() { text::OPENER_WRONG } else { text::OPENER_STUCK });
    }
}

impl Exercise for OpenerDrill {
    fn title(&self) -> Text {
        text::PAGE_OPENERS
    }

    fn task(&self) -> Message {
        let task = match &self.title {
            Some(title) => text::OPENER_OWN_TASK.with([title.as_str().into()]),
            None => text::OPENER_TASK.with([self.opener.name().into()]),
        };
        let mut names: Vec<_> =
            self.others.iter().take(OTHERS_NAMED).map(|opener| Message::from(opener.name())).collect();
        names.extend(
            (self.others.len() > OTHERS_NAMED)
                .then(|| format!("+{}", self.others.len() - OTHERS_NAMED).into()),
        );
        let others = (!names.is_empty()).then(|| text::OPENER_OTHERS.with([Message::Joined(", ", names)]));
        Message::Joined(
            " ",
            [task].into_iter().chain(self.was_missed.then(|| text::OPENER_AGAIN.into()).or(others)).collect(),
        )
    }

    fn figures(&self) -> Vec<(Text, Message)> {
        let percent = format::ratio(100 * u64::from(self.opener.bags()), Opener::BAGS);
        vec![
            (text::FIGURE_LEVEL, format!("{}/{}", self.stored_level, Learned::BY_HEART).into()),
            (text::OPENER_RATE, text::FINDER_PERCENT.with([Message::number(percent)])),
        ]
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        let played = Placement::from_piece(&lock.piece, lock.clear.spin);
        let moved: Vec<_> =
            self.open.iter().filter_map(|at| Some((at.stage(), at.after(played?)?))).collect();
        let has_ended_stage = moved.iter().any(|(stage, next)| next.stage() != *stage);
        self.open = moved.into_iter().map(|(_, next)| next).collect();
        let goes_on = self.lead_on(drill);
        // An opener is built once it has cleared its first lines, or can go no further.
        let is_newly_built = !self.is_built && has_ended_stage && (!goes_on || drill.state().lines() > 0);
        if is_newly_built {
            self.succeed(cx);
        }
        if !goes_on {
            self.conclude(cx, drill);
        } else if is_newly_built {
            self.lead_on(drill);
            drill.status = Tone::Good.of(text::OPENER_BUILT_MORE);
        } else if has_ended_stage && !self.is_built {
            drill.status = drill.status.take().or(Tone::Plain.of(text::OPENER_NEXT_BAG));
        }
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        if drill.state().pieces() > 0 {
            self.note(cx, false);
            self.level = self.level.saturating_sub((!self.is_built).into());
        }
        drill.reset(cx);
        (self.open, self.is_built) = (self.opener.starts().collect(), false);
        self.lead_on(drill);
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        if std::mem::take(&mut self.level) > 0 {
            self.note(cx, false);
        }
        if drill.is_settled {
            return self.retry(cx, drill);
        }
        // The next move may need the hold that has been used up on this piece.
        drill.reset_piece(cx);
        self.lead_on(drill);
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if let Ok(dealt) = OpenerDrill::deal(cx, &self.book, self.chosen.as_ref(), self.deals + 1) {
            (*self, *drill) = (OpenerDrill { title: self.title.take(), ..dealt.0 }, dealt.1);
        }
    }

    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.is_built { self.next(cx, drill) } else { self.retry(cx, drill) }
    }
}

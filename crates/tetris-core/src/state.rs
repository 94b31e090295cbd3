//! A game at one moment, and the one path by which time and input change it.

use crate::classic::{self, Classic};
use crate::field::{Field, Reach};
use crate::modern::{Modern, Tetromino};
use crate::original::{self, Original};
use crate::pivot::{self, Pivot};
use crate::repeater::{Repeater, earliest};
use crate::rules::{Moment, Rules, Stage};
use crate::{Action, Actions, Board, Config, Cues, Event, Lock, MAX_TIME, Ms, Param, Phase, Piece, RuleSet};
use crate::{Handling, Mode, Setup};

#[derive(Clone, Debug, PartialEq)]
enum AnyRules {
    Original(Original),
    Pivot(Pivot),
    Modern(Box<Modern>),
    Classic(Box<Classic>),
}

impl AnyRules {
    fn get(&self) -> &dyn Rules {
        match self {
            AnyRules::Original(rules) => rules,
            AnyRules::Pivot(rules) => rules,
            AnyRules::Modern(rules) => &**rules,
            AnyRules::Classic(rules) => &**rules,
        }
    }

    fn get_mut(&mut self) -> &mut dyn Rules {
        match self {
            AnyRules::Original(rules) => rules,
            AnyRules::Pivot(rules) => rules,
            AnyRules::Modern(rules) => &mut **rules,
            AnyRules::Classic(rules) => &mut **rules,
        }
    }
}

/// A game at one moment, without the input that led there.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    field: Field,
    rules: AnyRules,
    /// Classic has no repeater, because its rules time held keys themselves.
    repeater: Option<Repeater>,
}

impl State {
    pub fn config(&self) -> &Config {
        &self.field.config
    }

    pub fn time(&self) -> Ms {
        self.field.now
    }

    pub fn phase(&self) -> Phase {
        self.field.phase
    }

    pub fn is_playing(&self) -> bool {
        self.field.phase == Phase::Playing
    }

    pub fn board(&self) -> &Board {
        &self.field.board
    }

    pub fn piece(&self) -> Option<&Piece> {
        self.field.piece.as_ref()
    }

    /// Returns the previews, each at the origin and turned as it will appear.
    pub fn next(&self) -> impl Iterator<Item = Piece> + '_ {
        self.field.dealer.shown(&self.field.config)
    }

    /// In Original and Pivot, returns a preview where it will appear.
    pub fn entry_of(&self, preview: &Piece) -> Option<Piece> {
        match self.rules {
            AnyRules::Original(_) => Some(original::entry(preview)),
            AnyRules::Pivot(_) => Some(pivot::entry(preview, self.board())),
            _ => None,
        }
    }

    /// In the modern rules, returns what is left in the bag after the previews. An empty bag is refilled, so there
    /// is always a piece.
    pub fn bag(&self) -> impl Iterator<Item = Tetromino> + use<> {
        let bag = self.field.dealer.bag(self.config());
        Tetromino::ALL.into_iter().filter(move |&kind| bag >> kind as u8 & 1 == 1)
    }

    /// The handling now in force, which may have been changed since the config.
    pub fn handling(&self) -> Handling {
        self.field.handling
    }

    /// The actions that are down.
    pub fn down(&self) -> Actions {
        self.field.down
    }

    pub fn score(&self) -> u64 {
        self.field.score
    }

    pub fn lines(&self) -> u32 {
        self.field.lines
    }

    pub fn level(&self) -> u32 {
        self.field.level
    }

    /// How many pieces have locked.
    pub fn pieces(&self) -> u32 {
        self.field.pieces
    }

    pub fn last_lock(&self) -> Option<&Lock> {
        self.field.last_lock.as_ref()
    }

    /// The latest frame's number, in the rule sets that count frames.
    pub fn frame(&self) -> Option<u32> {
        match self.rules {
            AnyRules::Original(_) => Some(Original::frame_at(self.time())),
            AnyRules::Classic(_) => Some(classic::frame_at(self.time())),
            _ => None,
        }
    }

    pub fn modern(&self) -> Option<&Modern> {
        if let AnyRules::Modern(rules) = &self.rules { Some(rules) } else { None }
    }

    pub fn classic(&self) -> Option<&Classic> {
        if let AnyRules::Classic(rules) = &self.rules { Some(rules) } else { None }
    }

    /// Whether the game has come to a part of its capture that could not be read, so that the board is out of date.
    pub fn is_unread(&self) -> bool {
        self.classic().is_some_and(|classic| classic.is_unread(&self.field))
    }

    /// Sets up a game from this position, with the same next hundred pieces or more. A modern game goes on in Practice,
    /// with the same scoring, and any other in its own mode. Classic keeps its speed and its lines.
    pub fn practice_setup(&self) -> Setup {
        self.setup_with(None)
    }

    /// Like [`State::practice_setup`], but with only the pieces that are in view.
    pub fn puzzle_setup(&self) -> Setup {
        self.setup_with(Some(1 + self.config().previews()))
    }

    fn setup_with(&self, count: Option<usize>) -> Setup {
        let setup = self.config().setup();
        let queue = self.field.dealer.queue_from(self.config(), self.piece(), count);
        let board = self.board().rows();
        let Some(modern) = self.modern() else {
            // A puzzle of Classic begins as a game does, with a pause in which to steer the piece.
            let (level, lines) = if count.is_some() {
                (Some(self.level().min(classic::FASTEST_LEVEL)), None)
            } else {
                (setup.level, Some(self.lines()))
            };
            let handling = self.field.handling;
            return Setup {
                board,
                queue,
                level,
                lines,
                handling,
                held: None,
                goal: None,
                transcript: None,
                ..setup.clone()
            };
        };
        Setup {
            board,
            queue,
            hold: modern.hold().map(|piece| piece.kind().letter()),
            scoring: setup.scoring,
            streak: modern.chain().streak.min(Setup::STREAK.max),
            combo: Mode::Practice.span(Param::Combo).map(|span| modern.chain().combo.min(span.max)),
            kicks: setup.kicks,
            handling: self.field.handling,
            ..Setup::new(Mode::Practice, setup.seed)
        }
    }

    /// Returns when something next happens without input. Until then, only the time changes.
    pub fn next_due(&self) -> Option<Ms> {
        self.due().map(|(time, _)| time)
    }
}

impl State {
    pub(crate) fn new(config: Config) -> State {
        let mut field = Field::new(config.clone());
        let mut rules = match config.mode().rule_set() {
            RuleSet::Original => AnyRules::Original(Original::new()),
            RuleSet::Pivot => AnyRules::Pivot(Pivot::default()),
            RuleSet::Modern => AnyRules::Modern(Box::new(Modern::new(&mut field))),
            RuleSet::Classic => AnyRules::Classic(Box::new(Classic::new(&mut field))),
        };
        let setup = config.setup();
        let repeater = setup.mode.uses(Param::Handling).then(|| Repeater::new(setup.handling, setup.held));
        if let Some(held) = setup.held {
            field.down.set(held.action, true);
        }
        if field.phase == Phase::Playing {
            rules.get_mut().spawn(&mut field);
        }
        // `dcd` does not delay a direction that was held over the countdown.
        field.turned_or_appeared = false;
        let mut state = State { field, rules, repeater };
        state.settle();
        state.run_to(0);
        state
    }

    /// Returns the game ready to take keys. If it is following a transcript, the transcript is cut off here.
    pub(crate) fn handed_over(self) -> State {
        let used = self.rules.get().steps_used().filter(|_| self.is_playing());
        let (Some(used), Some(transcript)) = (used, &self.config().setup().transcript) else { return self };
        let transcript = Some(transcript.handed_over(used, self.time()));
        let setup = Setup { transcript, ..self.config().setup().clone() };
        let Ok(config) = setup.validate() else { return self };
        let mut state = State::new(config);
        state.run_to(self.time());
        state
    }

    pub(crate) fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.field.cues)
    }

    pub(crate) fn run_to(&mut self, time: Ms) {
        while self.run_until_lock(time) {}
    }

    /// Runs up to and including `time`, but stops short, returning true, once a piece has locked.
    pub(crate) fn run_until_lock(&mut self, time: Ms) -> bool {
        let time = time.min(MAX_TIME);
        let pieces = self.pieces();
        while let Some(moment) = self.due().filter(|&(due, _)| due <= time) {
            self.happen(moment);
            if self.pieces() > pieces {
                return true;
            }
        }
        if self.is_playing() {
            self.field.now = self.field.now.max(time);
        }
        false
    }

    /// Acts on an event at the present time. Returns false if it was ignored, and so need not be recorded.
    pub(crate) fn apply(&mut self, event: Event) -> bool {
        if !self.is_playing() || self.rules.get().steps_used().is_some() {
            return false;
        }
        match (event, &mut self.rules) {
            (Event::Key { action, pressed }, _) => self.key(action, pressed),
            (Event::Garbage { lines, hole }, AnyRules::Modern(rules)) => {
                rules.receive(lines, hole, self.field.now)
            }
            (Event::Garbage { .. }, _) => false,
            (Event::Handling(handling), _) => self.retime(handling),
        }
    }

    fn retime(&mut self, handling: Handling) -> bool {
        let Some(repeater) = self.repeater.as_mut().filter(|_| handling != self.field.handling) else {
            return false;
        };
        repeater.retime(handling, self.field.now);
        self.field.handling = handling;
        self.settle();
        true
    }

    fn key(&mut self, action: Action, pressed: bool) -> bool {
        let (field, rules) = (&mut self.field, self.rules.get_mut());
        if field.down.has(action) == pressed {
            return false;
        }
        field.down.set(action, pressed);
        if let Some(repeater) = &mut self.repeater {
            repeater.pass((field.now, Stage::Input));
            if pressed { repeater.press(action, field.now) } else { repeater.release(action, field.now) }
        }
        if pressed {
            rules.press(field, action);
            if let Some(repeater) = &self.repeater {
                if let Some(direction) = action.direction() {
                    rules.shift(field, direction, Reach::Step);
                } else if action == Action::SoftDrop && !repeater.is_dropping_instantly() {
                    rules.soft_drop(field, Reach::Step);
                }
            }
        }
        self.settle();
        true
    }

    fn due(&self) -> Option<Moment> {
        if !self.is_playing() {
            return None;
        }
        let repeat = self.repeater.as_ref().and_then(|repeater| repeater.due(&self.field));
        earliest(repeat, self.rules.get().due(&self.field))
    }

    fn happen(&mut self, moment: Moment) {
        let (field, rules) = (&mut self.field, self.rules.get_mut());
        field.now = moment.0;
        if let Some(repeater) = &mut self.repeater {
            repeater.pass(moment);
        }
        match (moment.1, &self.repeater) {
            (Stage::SidewaysRepeat, Some(repeater)) => {
                // A key that has just become charged slides when the piece settles, below.
                if let Some(direction) = repeater.direction().filter(|_| !repeater.slides_instantly()) {
                    rules.shift(field, direction, Reach::Step);
                }
            }
            (Stage::SoftDropRepeat, _) => _ = rules.soft_drop(field, Reach::Step),
            (stage, _) => rules.happen(field, stage),
        }
        self.settle();
    }

    /// Does what takes no time: a charged slide, then an instant drop, until neither moves the piece.
    fn settle(&mut self) {
        let Some(repeater) = &mut self.repeater else { return };
        let (field, rules) = (&mut self.field, self.rules.get_mut());
        loop {
            if std::mem::take(&mut field.turned_or_appeared) {
                repeater.delay(field.now);
            }
            let charged = repeater.charged(field.now);
            if charged.is_some_and(|direction| rules.shift(field, direction, Reach::AllTheWay)) {
                // The slide may have locked the piece, and the next one begins with a slide.
                continue;
            }
            let dropped = if repeater.is_dropping_instantly() {
                rules.soft_drop(field, Reach::AllTheWay)
            } else {
                rules.instant_fall(field)
            };
            if !dropped {
                return;
            }
        }
    }
}

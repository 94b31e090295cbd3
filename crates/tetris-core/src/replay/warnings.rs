//! Warnings of play that no person could manage. The limits lie well beyond the world records, so that no real
//! record is ever doubted.

use crate::{Action, Event, Ms, Playback, Replay, RuleSet};

/// A pace that is too fast: a number of presses or pieces in a row, and how many of them come in a second.
type Pace = (usize, u32);

/// Hammering the drop key places pieces faster than any play does.
const DROP_PACES: [Pace; 3] = [(10, 40), (20, 25), (100, 15)];
/// These paces apply to play that clears lines. The best Sprints average under 8 pieces a second.
const STACKING_PACES: [Pace; 3] = [(20, 16), (40, 13), (80, 10)];
/// Clean stacking clears two lines in five pieces.
const PIECES_A_LINE: usize = 5;
/// The best Sprints take about 25 presses a second.
const KEY_PACES: [Pace; 3] = [(30, 100), (60, 55), (300, 40)];
/// Rolling, which is the fastest way to tap one key, reaches about 30 taps a second.
const TAP_PACE: Pace = (20, 45);
/// A page that stalls may give a few late keys the same time.
const MAX_PIECES_AT_ONCE: usize = 3;
/// A drag across a touch screen comes as a tap for each column.
const LONGEST_DRAG: usize = 30;
/// Taps further apart than this are not one burst.
const BURST_GAP: Ms = 150;
const MIN_BURSTS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// Pieces were played in no time at all.
    InstantKeys,
    PiecePace,
    KeyPace,
    /// One key was tapped faster than it can be rolled.
    TapPace,
}

impl Warning {
    /// The name that programs see. It never changes.
    pub fn key(self) -> &'static str {
        ["instantKeys", "piecePace", "keyPace", "tapPace"][self as usize]
    }

    pub fn english(self) -> &'static str {
        match self {
            Warning::InstantKeys => "pieces were played in no time at all",
            Warning::PiecePace => "pieces came faster than a person can place them",
            Warning::KeyPace => "keys came faster than a person can press them",
            Warning::TapPace => "one key was tapped faster than a person can",
        }
    }
}

#[derive(Clone, Copy)]
struct Press {
    time: Ms,
    action: Action,
    /// Whether it was released in the same millisecond, as a gesture's press is.
    is_tap: bool,
}

/// A piece that locked after some input from the player.
struct Placed {
    time: Ms,
    /// The lines that the game had cleared by then.
    lines: u32,
}

impl Replay {
    /// Lists the reasons why no person could have played this game. A program that keeps to a person's pace gets
    /// none.
    pub fn warnings(&self) -> Vec<Warning> {
        let (presses, placed) = play(self);
        let strokes = without_drags(&presses);
        let is_tapped_too_fast = |action| {
            let own: Vec<_> = strokes.iter().copied().filter(|press| press.action == action).collect();
            has_pace(&own, TAP_PACE)
        };
        let is_classic = self.config().mode().rule_set() == RuleSet::Classic;
        let findings = [
            (Warning::InstantKeys, is_instant(&presses, &placed)),
            (Warning::PiecePace, is_placed_too_fast(&placed)),
            (Warning::KeyPace, KEY_PACES.into_iter().any(|pace| has_pace(&strokes, pace))),
            (
                Warning::TapPace,
                Action::ALL.into_iter().any(is_tapped_too_fast) || is_classic && taps_every_frame(&presses),
            ),
        ];
        findings.into_iter().filter_map(|(warning, holds)| holds.then_some(warning)).collect()
    }
}

/// Collects the presses and the pieces placed. It leaves out input after the game's end, with which a made-up replay
/// could pad itself.
fn play(replay: &Replay) -> (Vec<Press>, Vec<Placed>) {
    let (mut playback, mut placed, mut used) = (Playback::new(replay.clone()), Vec::new(), 0);
    while playback.next_lock() {
        if std::mem::replace(&mut used, playback.inputs_used()) < used {
            placed.push(Placed { time: playback.state().time(), lines: playback.state().lines() });
        }
    }
    let inputs = replay.inputs();
    let presses = inputs.iter().enumerate().take(playback.inputs_used()).filter_map(|(index, input)| {
        let Event::Key { action, pressed: true } = input.event else { return None };
        let release = (input.time, Event::Key { action, pressed: false });
        let is_tap = inputs.get(index + 1).is_some_and(|next| (next.time, next.event) == release);
        Some(Press { time: input.time, action, is_tap })
    });
    (presses.collect(), placed)
}

/// Counts each run of taps that one movement of a finger could make as one press.
fn without_drags(presses: &[Press]) -> Vec<Press> {
    let runs = presses.chunk_by(|a, b| a.is_tap && b.is_tap && a.action == b.action);
    let is_drag = |run: &[Press]| {
        run[0].action == Action::SoftDrop || run[0].action.direction().is_some() && run.len() <= LONGEST_DRAG
    };
    runs.flat_map(|run| if is_drag(run) { &run[..1] } else { run }).copied().collect()
}

fn is_within((count, rate): Pace, from: Ms, to: Ms) -> bool {
    u64::from(to - from) * u64::from(rate) <= 1000 * count as u64
}

fn has_pace(presses: &[Press], pace: Pace) -> bool {
    presses.windows(pace.0 + 1).any(|run| is_within(pace, run[0].time, run[pace.0].time))
}

fn is_instant(presses: &[Press], placed: &[Placed]) -> bool {
    let is_all_at_zero = placed.first().is_some_and(|first| first.time == 0)
        && presses.last().is_some_and(|last| last.time == 0);
    is_all_at_zero || placed.chunk_by(|a, b| a.time == b.time).any(|run| run.len() > MAX_PIECES_AT_ONCE)
}

fn is_placed_too_fast(placed: &[Placed]) -> bool {
    let has_run = |pace: Pace, least_lines: usize| {
        placed.windows(pace.0 + 1).any(|run| {
            let (first, last) = (&run[0], &run[pace.0]);
            is_within(pace, first.time, last.time) && (last.lines - first.lines) as usize >= least_lines
        })
    };
    DROP_PACES.into_iter().any(|pace| has_run(pace, 0))
        || STACKING_PACES.into_iter().any(|pace| has_run(pace, pace.0 / PIECES_A_LINE))
}

/// Whether nine in ten bursts of three sideways taps take a frame a tap. A roll, a drag or a switch that
/// bounces does so only now and then.
fn taps_every_frame(presses: &[Press]) -> bool {
    let sideways: Vec<_> = presses.iter().filter(|press| press.action.direction().is_some()).collect();
    let (mut bursts, mut perfect) = (0, 0);
    for run in sideways.windows(3).filter(|run| run.iter().all(|press| press.action == run[0].action)) {
        let gaps = [run[1].time - run[0].time, run[2].time - run[1].time];
        bursts += usize::from(gaps.iter().all(|&gap| gap <= BURST_GAP));
        perfect += usize::from(gaps.iter().all(|gap| (14..=20).contains(gap)));
    }
    perfect >= MIN_BURSTS && 10 * perfect >= 9 * bursts
}

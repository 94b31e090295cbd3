//! One finger on the stage: drag to move, tap to turn, flick down to drop and up to hold.

use tetris_core::{Action, State};

/// How many CSS pixels a finger may wander and still be tapping.
const SLOP: f64 = 10.0;
const LONGEST_TAP_MS: f64 = 400.0;
/// A flick covers at least `FLICK_LENGTH` pixels, and ends at `FLICK_SPEED` pixels a millisecond or more.
const FLICK_LENGTH: f64 = 36.0;
const FLICK_SPEED: f64 = 0.5;
const STRETCH_MS: f64 = 80.0;
/// On a board of tiny cells, a column still takes a drag that a finger can control.
const SHORTEST_STEP: f64 = 14.0;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub time: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Tap(Action),
    /// The action is held until the finger lifts, or until `LetGo`.
    Hold(Action),
    LetGo,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Sideways,
    Upright,
}

/// A gesture keeps to the piece that it began with, and to its axis until it clearly turns a corner.
pub struct Gesture {
    /// The point at which the gesture began, or its latest corner.
    start: Point,
    /// Where the finger was at its latest step.
    last_step: Point,
    /// Where the finger was last seen.
    latest: Point,
    /// Whether the gesture has turned a corner. After that the finger is placing the piece with care, so it never flicks.
    has_turned: bool,
    step: f64,
    piece: (u32, bool),
    axis: Option<Axis>,
    steps_made: i32,
    /// The finger's two latest samples, newest first and at least `STRETCH_MS` apart, for measuring a flick's speed.
    marks: [Point; 2],
}

/// Returns a value that changes whenever a piece locks or is held.
fn piece_in_play(state: &State) -> (u32, bool) {
    (state.pieces(), state.modern().is_some_and(|modern| modern.can_hold()))
}

impl Gesture {
    pub fn new(start: Point, cell: f64, state: &State) -> Gesture {
        let step = cell.max(SHORTEST_STEP);
        Gesture {
            start,
            last_step: start,
            latest: start,
            has_turned: false,
            step,
            piece: piece_in_play(state),
            axis: None,
            steps_made: 0,
            marks: [start; 2],
        }
    }

    pub fn drag(&mut self, to: Point, state: &State) -> Vec<Stroke> {
        self.latest = to;
        let turns = self.is_corner(to);
        if turns {
            (self.start, self.steps_made, self.has_turned) = (self.last_step, 0, true);
            self.axis = Some(if self.axis == Some(Axis::Upright) { Axis::Sideways } else { Axis::Upright });
        }
        let (dx, dy) = (to.x - self.start.x, to.y - self.start.y);
        if to.time - self.marks[0].time >= STRETCH_MS {
            self.marks = [to, self.marks[0]];
        }
        if self.axis.is_none() && dx.abs().max(dy.abs()) > SLOP {
            self.axis = Some(if dx.abs() >= dy.abs() { Axis::Sideways } else { Axis::Upright });
        }
        let Some(axis) = self.axis.filter(|_| piece_in_play(state) == self.piece) else { return Vec::new() };
        let steps = match axis {
            Axis::Sideways => (dx / self.step).round() as i32,
            Axis::Upright => ((dy / self.step) as i32).max(self.steps_made),
        };
        let change = steps - std::mem::replace(&mut self.steps_made, steps);
        let stroke = match axis {
            Axis::Sideways => Stroke::Tap(if change < 0 { Action::Left } else { Action::Right }),
            // Classic's soft drop does nothing until its third frame, so a tap is no use.
            Axis::Upright if state.classic().is_some() => Stroke::Hold(Action::SoftDrop),
            Axis::Upright => Stroke::Tap(Action::SoftDrop),
        };
        if change != 0 {
            self.last_step = to;
        }
        let mut strokes = vec![stroke; change.unsigned_abs() as usize];
        if turns {
            strokes.insert(0, Stroke::LetGo);
        }
        strokes
    }

    /// Whether the finger has gone a whole step across its axis since its last step along it.
    fn is_corner(&self, to: Point) -> bool {
        let (across, down) = ((to.x - self.last_step.x).abs(), to.y - self.last_step.y);
        match self.axis {
            Some(Axis::Upright) => self.steps_made > 0 && across >= self.step.max(down.abs()),
            // A quick swipe often curls down at its end.
            Some(Axis::Sideways) => {
                down >= self.step.max(across) && down < FLICK_SPEED * (to.time - self.last_step.time)
            }
            None => false,
        }
    }

    /// Returns where the finger is at that time, if it has not moved since it was last seen.
    pub fn resting_at(&self, time: f64) -> Point {
        Point { time, ..self.latest }
    }

    /// Returns what the gesture would do as a flick, if it ended here.
    pub fn flick(&self, end: Point) -> Option<Action> {
        let (dx, dy) = (end.x - self.start.x, end.y - self.start.y);
        let speed = (end.y - self.marks[1].y) / (end.time - self.marks[1].time).max(1.0);
        match dy {
            _ if self.has_turned
                || self.axis != Some(Axis::Upright)
                || dy.abs() < FLICK_LENGTH.max(dx.abs()) =>
            {
                None
            }
            ..0.0 => Some(Action::Hold),
            _ => (speed >= FLICK_SPEED).then_some(Action::HardDrop),
        }
    }

    /// A tap turns whichever piece is in play as the finger lifts, since a turn commits the player to nothing.
    pub fn lift(self, at: Point, state: &State) -> Option<Stroke> {
        let is_tap = self.axis.is_none() && at.time - self.start.time <= LONGEST_TAP_MS;
        let flick = self.flick(at).filter(|_| piece_in_play(state) == self.piece);
        flick.or(is_tap.then_some(Action::RotateCw)).map(Stroke::Tap)
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::{Game, Mode, Setup};

    use super::*;

    fn game() -> Game {
        Game::new(Setup::new(Mode::Zen, 1).validate().unwrap())
    }

    fn strokes(path: &[(f64, f64, f64)]) -> Vec<Stroke> {
        let game = game();
        let points: Vec<_> = path.iter().map(|&(x, y, time)| Point { x, y, time }).collect();
        let mut gesture = Gesture::new(Point { x: 0.0, y: 0.0, time: 0.0 }, 20.0, game.state());
        let mut strokes: Vec<_> =
            points.iter().flat_map(|&point| gesture.drag(point, game.state())).collect();
        strokes.extend(gesture.lift(points[points.len() - 1], game.state()));
        strokes
    }

    #[test]
    fn a_tap_turns_and_a_long_press_does_not() {
        assert_eq!(strokes(&[(3.0, 2.0, 90.0)]), [Stroke::Tap(Action::RotateCw)]);
        assert_eq!(strokes(&[(3.0, 2.0, 900.0)]), []);
    }

    #[test]
    fn a_sideways_swipe_that_curls_down_never_drops() {
        assert_eq!(strokes(&[(-20.0, 3.0, 20.0), (-42.0, 150.0, 60.0)]), [Stroke::Tap(Action::Left); 2]);
    }

    #[test]
    fn only_a_quick_drag_down_hard_drops() {
        assert_eq!(
            strokes(&[(0.0, 30.0, 20.0), (4.0, 90.0, 60.0)]).last(),
            Some(&Stroke::Tap(Action::HardDrop))
        );
        assert_eq!(strokes(&[(0.0, 30.0, 300.0), (4.0, 62.0, 600.0)]), [Stroke::Tap(Action::SoftDrop); 3]);
    }

    #[test]
    fn one_drag_goes_sideways_down_and_sideways_again_and_then_never_drops() {
        let path = [
            (40.0, 2.0, 200.0),
            (42.0, 44.0, 400.0),
            (20.0, 46.0, 600.0),
            (20.0, 70.0, 800.0),
            (20.0, 200.0, 820.0),
        ];
        let taps: Vec<_> = strokes(&path).into_iter().filter(|&stroke| stroke != Stroke::LetGo).collect();
        let expected =
            [[Action::Right; 2].as_slice(), &[Action::SoftDrop; 2], &[Action::Left], &[Action::SoftDrop; 7]];
        assert_eq!(taps, expected.concat().into_iter().map(Stroke::Tap).collect::<Vec<_>>());
    }

    #[test]
    fn a_flick_that_drifts_sideways_still_drops_where_it_was() {
        let strokes = strokes(&[(6.0, 30.0, 20.0), (18.0, 70.0, 40.0), (34.0, 120.0, 60.0)]);
        assert_eq!(strokes.last(), Some(&Stroke::Tap(Action::HardDrop)));
        assert!(!strokes.contains(&Stroke::Tap(Action::Right)));
    }

    #[test]
    fn a_drag_does_not_carry_over_to_the_next_piece() {
        let mut game = game();
        let mut gesture = Gesture::new(Point { x: 0.0, y: 0.0, time: 0.0 }, 20.0, game.state());
        game.tap(Action::HardDrop, 10);
        assert_eq!(gesture.drag(Point { x: 90.0, y: 0.0, time: 30.0 }, game.state()), []);
    }
}

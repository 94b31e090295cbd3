//! Answers the page's requests.

use tetris_bot::perfect::{self, Answer, Difficulty};
use tetris_bot::review::{self, Review};
use tetris_bot::{Level, Placement, Position};
use tetris_core::modern::Tetromino;
use tetris_core::{Game, Replay};
use wasm_bindgen::prelude::*;

use super::wire::{self, Graded, PerfectClear};
use super::{Ask, opponent};
use crate::js::{Js, Returned};

/// Positions that a search for a perfect clear may look at. The pieces in view seldom need a thousand.
const PERFECT_CLEAR_BUDGET: u64 = 100_000;

/// The page's own, and not part of the module's interface: it may change in any release.
#[wasm_bindgen(skip_typescript)]
#[derive(Default)]
pub struct Engine {
    review: Option<Reviewing>,
}

/// The latest review is kept, so that a page that comes back to it can go on.
struct Reviewing {
    replay: Replay,
    review: Review,
    moves: Vec<Graded>,
}

impl Reviewing {
    fn new(replay: Replay) -> Option<Reviewing> {
        Some(Reviewing { review: Review::new(replay.clone()).ok()?, replay, moves: Vec::new() })
    }

    fn graded(&mut self, index: usize) -> Option<&Graded> {
        while self.moves.len() <= index {
            self.moves.push(grade_next(&mut self.review)?);
        }
        self.moves.get(index)
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    pub fn answer(&mut self, request: JsValue) -> Returned<JsValue> {
        let request = Js(request);
        Ok(Js::object()
            .with("id", request.get("id"))
            .with("answer", Js::nullable(self.work(&request)))
            .into())
    }
}

impl Engine {
    fn work(&mut self, request: &Js) -> Option<Js> {
        let number = |key| request.get(key).whole();
        let replay = request.get("replay").string().map(|text| Replay::decode(&text));
        let game = || replay.as_ref()?.as_ref().ok().map(|replay| replay.game_at(replay.end()));
        let asks = [Ask::Plan, Ask::Hint, Ask::PerfectClear, Ask::Deal, Ask::Review];
        match asks.into_iter().find(|&ask| Some(ask as u32) == number("ask"))? {
            Ask::Plan => Some(
                opponent::plan(&game()?, Level::ALL.get(number("level")? as usize)?, number("side")?).write(),
            ),
            Ask::Hint => Some(wire::write_piece(&review::hint(game()?.state())?.placement.to_piece())),
            Ask::PerfectClear => {
                Some(solve(&game()?, number("lines")).unwrap_or(PerfectClear::Impossible).write())
            }
            Ask::Deal => Some(deal(number("seed")?, *Difficulty::ALL.get(number("difficulty")? as usize)?)),
            Ask::Review => {
                let replay = replay.and_then(Result::ok);
                if let Some(replay) =
                    replay.filter(|new| self.review.as_ref().is_none_or(|old| old.replay != *new))
                {
                    self.review = Reviewing::new(replay);
                }
                self.review.as_mut()?.graded(number("index")? as usize).map(Graded::write)
            }
        }
    }
}

fn solve(game: &Game, lines: Option<u32>) -> Option<PerfectClear> {
    let mut position = perfect::Position::from(&Position::of(game.state())?);
    position.lines = lines.map(|lines| lines as usize);
    let mut answer = perfect::solve(&position, PERFECT_CLEAR_BUDGET);
    if answer == Answer::Impossible {
        // The player has half turns, so nothing is called impossible without trying them.
        position.moves.half_turns = true;
        answer = perfect::solve(&position, PERFECT_CLEAR_BUDGET);
    }
    Some(match answer {
        Answer::Solved(solution) => {
            PerfectClear::Found(solution.steps.iter().map(|step| step.placement.to_piece()).collect())
        }
        Answer::Impossible => PerfectClear::Impossible,
        Answer::Unknown => PerfectClear::Unknown,
    })
}

fn deal(seed: u32, difficulty: Difficulty) -> Js {
    let perfect::Deal { rows, position, .. } = perfect::deal(seed, difficulty);
    Js::object()
        .with("board", Js::array(rows))
        .with("queue", position.queue.into_iter().map(Tetromino::letter).collect::<String>())
        .with("hold", Js::nullable(position.hold.map(|piece| Js::letter(piece.letter()))))
}

fn grade_next(review: &mut Review) -> Option<Graded> {
    let graded = review.next()?;
    Some(Graded {
        played: graded.played.to_piece(),
        line: [graded.best].into_iter().chain(graded.line).map(Placement::to_piece).collect(),
        loss: graded.loss,
        reasons: graded.reasons.iter().map(|reason| reason.key().to_owned()).collect(),
        solutions: graded.solutions.iter().map(|solution| (solution.to_piece(), solution.spin())).collect(),
        accuracy: review.summary().accuracy()?,
        worst: review.summary().worst(),
    })
}

//! The engine behind typed requests, as it runs in the page's worker.

use std::collections::VecDeque;
use std::sync::OnceLock;

use tetris_app::engine::picture::Picture;
use tetris_app::engine::search::Reached;
use tetris_app::engine::{Answer, DataFile, Deal, Graded, PerfectClear, Request, RequestId};
use tetris_bot::Position;
use tetris_bot::classic::{Hands, Network};
use tetris_bot::perfect::{self, Difficulty};
use tetris_coach::book::Book;
use tetris_coach::puzzles::Puzzles;
use tetris_coach::report::Analysis;
use tetris_coach::review::{Coach, Review};
use tetris_core::modern::Tetromino;
use tetris_core::{Game, Replay, Round};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsError, JsValue};

use crate::platform::json;

/// How many positions a search for a perfect clear may look at. The pieces in view seldom need a thousand.
const PERFECT_CLEAR_BUDGET: u64 = 100_000;
/// The worker keeps as many reviews as the page can have open.
const MOST_REVIEWS: usize = 4;

static CLASSIC_NETWORK: OnceLock<Network> = OnceLock::new();

/// The engine in its worker. This class is not part of the module's public interface, and may change in any release.
#[wasm_bindgen(skip_typescript)]
#[derive(Default)]
pub struct Engine {
    book: Book,
    puzzles: Option<Puzzles>,
    /// The latest reviews, each with the id of the request that started it. The worker keeps nothing else of any game.
    reviews: VecDeque<(RequestId, Review)>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Loads a data file that a request needs. `path` tells which file it is.
    pub fn load(&mut self, path: &str, bytes: &[u8]) -> Result<(), JsError> {
        if path == DataFile::Openers.path() {
            self.book = Book::parse(str::from_utf8(bytes)?)?;
        } else if path == DataFile::Puzzles.path() {
            self.puzzles = Some(Puzzles::parse(str::from_utf8(bytes)?)?);
        } else {
            _ = CLASSIC_NETWORK.set(
                Network::from_bytes(bytes).ok_or_else(|| JsError::new("the network has the wrong length"))?,
            );
        }
        Ok(())
    }

    /// Takes `[id, request]` as JSON, and returns `[id, answer]`. For any other text, it returns `undefined`. A search first
    /// calls `report` with such pairs, for its progress.
    pub fn answer(&mut self, request: &str, report: &js_sys::Function) -> Option<String> {
        let (id, request) = json::from_text(request)?;
        let report = |percent| {
            _ = report.call1(&JsValue::NULL, &json::to_text(&(id, Answer::Progress(percent))).into())
        };
        Some(json::to_text(&(id, self.work(id, request, report).unwrap_or(Answer::Nothing))))
    }
}

fn at_end(replay: &Replay) -> Game {
    replay.game_at(replay.end())
}

impl Engine {
    fn coach(&self, hands: Option<Hands>) -> Coach<'_> {
        Coach { book: &self.book, network: CLASSIC_NETWORK.get(), hands }
    }

    fn work(&mut self, id: RequestId, request: Request, report: impl FnMut(u32)) -> Option<Answer> {
        Some(match request {
            Request::Plan { game, bot_settings, seat } => {
                Answer::Plan(bot_settings.level().next_move(&at_end(&game), seat))
            }
            Request::Hint(game) => Answer::Hint(self.coach(None).hint(&game)?),
            Request::Demonstrate(game) => Answer::Game(self.coach(None).demonstrate(game.config().clone())?),
            Request::PerfectClear { game, lines } => Answer::PerfectClear(solve(&at_end(&game), lines)),
            Request::Deal { seed, difficulty } => Answer::Deal(deal(seed, difficulty)),
            Request::StartReview(game, hands) => self.start(id, self.coach(hands).review(game).ok()?)?,
            Request::StartQuickReview(game) => {
                self.start(id, self.coach(None).review(game).ok()?.without_solutions())?
            }
            Request::ContinueReview(started_by) => self.grade_next(started_by)?,
            Request::Try { game, index, tried, hands } => {
                Answer::Graded(Graded::of_try(&game, index, tried, self.coach(hands))?.into())
            }
            Request::Analyse { games, winner } => {
                Answer::Analysis(Analysis::of(&Round::new(games, winner), &self.book).ok()?.into())
            }
            Request::Search(search) => Answer::Findings(search.run(report)),
            Request::Reach { stack, pieces, task } => Answer::Reached(Reached::find(&stack, &pieces, task)),
            Request::CountBags(opener) => Answer::Opener(opener.counted()),
            Request::Picture { link, format, theme } => Answer::Picture(Picture::draw(&link, format, theme)?),
            Request::Puzzle { theme, rating, skipped, roll } => {
                Answer::Puzzle(self.puzzles.as_ref()?.pick(theme, rating, &skipped, roll)?.clone())
            }
        })
    }

    fn start(&mut self, id: RequestId, review: Review) -> Option<Answer> {
        self.reviews.truncate(MOST_REVIEWS - 1);
        self.reviews.push_front((id, review));
        self.grade_next(id)
    }

    fn grade_next(&mut self, started_by: RequestId) -> Option<Answer> {
        // The review that was used last goes to the front, so that the one to be dropped is one that was given up.
        let place = self.reviews.iter().position(|(id, _)| *id == started_by)?;
        self.reviews.make_contiguous()[..=place].rotate_right(1);
        Some(Answer::Graded(Graded::next_of(&mut self.reviews[0].1)?.into()))
    }
}

fn solve(game: &Game, lines: Option<u32>) -> PerfectClear {
    let Some(position) = Position::of(game.state()) else { return PerfectClear::Impossible };
    let mut problem = perfect::Problem::from(&position);
    problem.lines = lines.map(|lines| lines as usize);
    let mut answer = perfect::solve_with_handling(&problem, game.state().handling(), PERFECT_CLEAR_BUDGET);
    if answer == perfect::Answer::Impossible {
        // The player has half turns, so nothing is called impossible without trying them.
        problem.moves.half_turns = true;
        answer = perfect::solve_with_handling(&problem, game.state().handling(), PERFECT_CLEAR_BUDGET);
    }
    match answer {
        perfect::Answer::Solved(solution) => {
            PerfectClear::Found(solution.moves.iter().map(|step| step.placement.to_piece()).collect())
        }
        perfect::Answer::Impossible => PerfectClear::Impossible,
        perfect::Answer::Unknown => PerfectClear::Unknown,
    }
}

fn deal(seed: u32, difficulty: Difficulty) -> Deal {
    let perfect::Deal { rows, problem, .. } = perfect::deal(seed, difficulty);
    let queue = problem.queue.into_iter().map(Tetromino::letter).collect();
    Deal { board: rows, queue, hold: problem.hold.map(Tetromino::letter) }
}

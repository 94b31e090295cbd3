//! `Game`, the module's public class.

use js_sys::Uint8Array;
use tetris_play::cells::Cells;
use wasm_bindgen::prelude::*;

use crate::platform::arguments::{Argument, Returned, describe_state, view};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// One game. It knows no clock: it moves only as far as it is told the time.
/// Bad input throws an `Error` that names the field, and changes nothing.
#[wasm_bindgen]
pub struct Game {
    game: tetris_core::Game,
    board: Cells,
    preview: Cells,
}

impl From<tetris_core::Game> for Game {
    fn from(game: tetris_core::Game) -> Game {
        Game { game, board: Cells::default(), preview: Cells::default() }
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Config")] config: Argument) -> Result<Game, JsError> {
        Ok(tetris_core::Game::new(config.config()?).into())
    }

    /// Returns the replay's game at `ms` (by default, where the replay ends), ready to be played on.
    #[wasm_bindgen(js_name = fromReplay)]
    pub fn from_replay(
        #[wasm_bindgen(unchecked_param_type = "string")] text: Argument,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] ms: Argument,
    ) -> Result<Game, JsError> {
        let time = ms.is_given().then(|| ms.time()).transpose()?;
        let replay = text.replay()?;
        Ok(replay.game_at(time.unwrap_or(replay.end())).into())
    }

    /// Runs the game up to `ms`, then presses or releases an action.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: Argument,
        #[wasm_bindgen(unchecked_param_type = "boolean")] pressed: Argument,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: Argument,
    ) -> Result<(), JsError> {
        self.game.key(action.action()?, pressed.flag("pressed")?, ms.time()?);
        Ok(())
    }

    /// Runs the game up to and including `ms`, counted from its start.
    pub fn tick(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: Argument,
    ) -> Result<(), JsError> {
        self.game.tick(ms.time()?);
        Ok(())
    }

    /// In modern modes, runs the game up to `ms`, then queues 1 to 40 grey rows that are open at column `hole`.
    pub fn receive(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] lines: Argument,
        #[wasm_bindgen(unchecked_param_type = "number")] hole: Argument,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: Argument,
    ) -> Result<(), JsError> {
        Ok(self.game.receive(lines.number(), hole.number(), ms.time()?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> Returned<JsValue> {
        Ok(describe_state(self.game.state()))
    }

    /// Returns the config, all input so far and the game's time, as one string of `A–Z a–z 0–9 - _`.
    pub fn replay(&self) -> Result<String, JsError> {
        Ok(self.game.replay().encode()?)
    }

    /// The board for painting: `width` bytes a row, top row first. Modern modes have two rows above `height`.
    /// A byte's low five bits are its letter (A is 1; 0 is empty). Its top three are 0 for the stack,
    /// 1 for the falling piece, 2 for its ghost and 4 for empty space above the board.
    /// It is a view of wasm memory, good until the next call into the module.
    #[wasm_bindgen(js_name = boardCells)]
    pub fn board_cells(&mut self) -> Returned<Uint8Array> {
        self.board.draw_game(self.game.state(), true);
        Ok(view(&self.board.bytes))
    }

    /// The next pieces for painting, like `boardCells`: one box each, from the top. A box is 4 wide and
    /// 3 high in modern modes, 5 × 5 with your own shapes, and otherwise 4 × 4.
    #[wasm_bindgen(js_name = previewCells)]
    pub fn preview_cells(&mut self) -> Returned<Uint8Array> {
        self.preview.draw_next(self.game.state());
        Ok(view(&self.preview.bytes))
    }
}

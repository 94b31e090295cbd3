//! The `Game` class.

use js_sys::{JsString, Uint8Array};
use tetris_core::{Action, Error, Fault, MAX_TIME, Ms, Replay, Span};
use wasm_bindgen::prelude::*;

use super::{config, state};
use crate::cells::Cells;
use crate::js::{Js, Returned};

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

fn read_time(ms: &JsValue) -> Result<Ms, Error> {
    let ms = ms.as_f64().filter(|ms| (0.0..f64::from(MAX_TIME) + 1.0).contains(ms));
    ms.map(|ms| ms as Ms).ok_or_else(|| Span::new(0, MAX_TIME, 0).error("time (ms)"))
}

fn read_replay(text: &JsValue) -> Result<Replay, Error> {
    let text = text.dyn_ref::<JsString>().ok_or_else(|| config::wrong_type("replay", "a string"))?;
    // Asked before the text is copied in, since wasm memory never shrinks.
    if text.length() as usize > Replay::MAX_CHARS {
        return Err(Error::new(Fault::ReplayTooLong, &[&Replay::MAX_CHARS]));
    }
    Replay::decode(&String::from(text))
}

fn view(cells: &Cells) -> Uint8Array {
    // SAFETY: the view goes straight to the caller, whose docs say that any later call into the module ends it.
    unsafe { Uint8Array::view(&cells.bytes) }
}

impl From<tetris_core::Game> for Game {
    fn from(game: tetris_core::Game) -> Game {
        Game { game, board: Cells::default(), preview: Cells::default() }
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Config")] config: JsValue) -> Result<Game, JsError> {
        Ok(tetris_core::Game::new(config::read(&Js(config))?.validate()?).into())
    }

    /// The replay's game at `ms` (by default, where the replay ends), ready to be played on.
    #[wasm_bindgen(js_name = fromReplay)]
    pub fn from_replay(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] ms: JsValue,
    ) -> Result<Game, JsError> {
        let time = Js(ms).present().map(|ms| read_time(&ms.0)).transpose()?;
        let replay = read_replay(&text)?;
        Ok(replay.game_at(time.unwrap_or(replay.end())).into())
    }

    /// Runs the game up to `ms`, then presses or releases an action.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue,
        #[wasm_bindgen(unchecked_param_type = "boolean")] pressed: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsError> {
        let action = Action::parse(&config::name(&Js(action)))?;
        self.game.key(action, config::flag("pressed", Js(pressed))?, read_time(&ms)?);
        Ok(())
    }

    /// Runs the game up to and including `ms`, counted from its start.
    pub fn tick(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsError> {
        self.game.tick(read_time(&ms)?);
        Ok(())
    }

    /// Modern modes: runs the game up to `ms`, then queues 1 to 40 grey rows that are open at column `hole`.
    pub fn receive(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] lines: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] hole: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsError> {
        Ok(self.game.receive(config::number(Js(lines)), config::number(Js(hole)), read_time(&ms)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> Returned<JsValue> {
        Ok(state::describe(self.game.state()).into())
    }

    /// The config, all input so far and the game's time, as one string of `A–Z a–z 0–9 - _`.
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
        Ok(view(&self.board))
    }

    /// The next pieces for painting, like `boardCells`: one box each, from the top. A box is 4 wide and
    /// 3 high in modern modes, 5 × 5 with your own shapes, and otherwise 4 × 4.
    #[wasm_bindgen(js_name = previewCells)]
    pub fn preview_cells(&mut self) -> Returned<Uint8Array> {
        self.preview.draw_next(self.game.state());
        Ok(view(&self.preview))
    }
}

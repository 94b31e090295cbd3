//! StackRabbit's program, as a player of our games.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use tetris_bot::classic::{self, Hands, Player};
use tetris_core::classic::SPAWN;
use tetris_core::{Game, Piece, State};

/// Its order of the pieces.
const KINDS: &str = "IOLJTSZ";
/// A tap in one frame of five is 12 taps a second.
const TIMELINE: &str = "X....";
/// It counts frames in its own way, so its moves are made by the fastest hands, which can only favour it.
const HANDS: Hands = Hands::Taps(Hands::TAPS.max);

pub struct StackRabbit {
    process: Child,
    answers: BufReader<ChildStdout>,
    /// How many of its moves even those hands could not make.
    pub impossible: u32,
}

fn request(state: &State) -> Option<String> {
    let board = state.board();
    let cells =
        (0..20).rev().flat_map(|y| (0..10).map(move |x| if board.cell(x, y).is_some() { '1' } else { '0' }));
    let (piece, next) =
        (KINDS.find(state.piece()?.kind().letter())?, KINDS.find(state.next().next()?.kind().letter())?);
    Some(format!(
        "{}|{}|{}|{piece}|{next}|{TIMELINE}|\n",
        String::from_iter(cells),
        state.level(),
        state.lines()
    ))
}

impl StackRabbit {
    pub fn start(program: &Path) -> io::Result<StackRabbit> {
        let mut process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(StackRabbit { process, answers, impossible: 0 })
    }

    /// Returns `None` if it has no move.
    fn ask(&mut self, state: &State) -> Option<Piece> {
        let mut answer = String::new();
        self.process.stdin.as_mut()?.write_all(request(state)?.as_bytes()).expect("StackRabbit reads");
        assert!(
            self.answers.read_line(&mut answer).is_ok_and(|length| length > 0),
            "StackRabbit has stopped"
        );
        let (turns, right, down): (u8, i32, i32) = serde_json::from_str(&answer).ok()?;
        Some(Piece::new(*state.piece()?.shape(), turns, SPAWN.0 + right, SPAWN.1 - down))
    }

    pub fn play_piece(&mut self, game: &mut Game) {
        let (ahead, player) = (game.with_piece(), Player { hands: HANDS, ..crate::engine(0, 0) });
        match self.ask(ahead.state()) {
            Some(piece) => {
                self.impossible += u32::from(!classic::reaches(ahead.state(), HANDS, &piece));
                player.play_to(game, &piece);
            }
            None => player.play_piece(game),
        }
    }
}

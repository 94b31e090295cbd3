//! `fangkuai placements`: every way that a piece can lock.

use serde_json::json;
use tetris_bot::{Bitboard, Moves, Placement};
use tetris_core::Board;
use tetris_core::modern::{Kicks, Scoring, Spin, Tetromino};

use crate::{board::BoardArg, draw, failure::Failure, input, output::Output};

/// This many boards fit in 80 columns.
const BOARDS_A_LINE: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// One of I, O, T, S, Z, J, L
    piece: String,
    #[command(flatten)]
    board: BoardArg,
    /// The kick table: srs or srs+
    #[arg(long, value_name = "K", default_value = "srs")]
    kicks: String,
    /// Allow half turns
    #[arg(long)]
    half_turns: bool,
    /// The scoring, which says what is a spin: standard or league
    #[arg(long, default_value = "standard", value_parser = Scoring::parse)]
    scoring: Scoring,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let piece = piece(&input::literal(&args.piece))?;
    let moves = Moves { kicks: Kicks::parse(&args.kicks)?, half_turns: args.half_turns };
    let board = args.board.read()?;
    let mut placements = Vec::new();
    moves.generate_with(args.scoring.spins, &Bitboard::from(&board), piece, &mut placements);
    placements.sort_by_key(|placement| (placement.cells(), placement.spin()));
    let row = |placement: &Placement| json!({ "cells": placement.cells(), "spin": placement.spin().name() });
    output.show(|| placements.iter().map(row).collect(), || text(&board, piece, &placements))
}

fn piece(text: &str) -> Result<Tetromino, Failure> {
    let letter = text.trim().parse().ok();
    letter.and_then(Tetromino::from_letter).ok_or_else(|| {
        Failure::bad_input(format!("piece is \"{text}\", but must be one of I, O, T, S, Z, J, L"))
    })
}

fn text(board: &Board, piece: Tetromino, placements: &[Placement]) -> String {
    let drawing = |placement: &Placement| {
        let mut lines = draw::board(board, Some(&placement.to_piece()));
        lines.push(match placement.spin() {
            Spin::None => String::new(),
            spin => format!(" {} spin", spin.name()),
        });
        lines
    };
    let drawings: Vec<_> = placements.iter().map(drawing).collect();
    let lines: Vec<_> = drawings.chunks(BOARDS_A_LINE).map(draw::side_by_side).collect();
    let summary = match placements.len() {
        0 => "has no room to appear".to_owned(),
        1 => "has 1 placement".to_owned(),
        count => format!("has {count} placements"),
    };
    format!("{}{} {summary}", lines.join(""), piece.letter())
}

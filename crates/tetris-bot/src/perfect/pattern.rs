//! Sets of queues, written as solution-finder writes them: `T,[SZO]p2,*!`.

use std::iter::Peekable;
use std::str::FromStr;

use tetris_core::modern::Tetromino;

use super::Error;

const ALL_SEVEN: u8 = 0b111_1111;

/// Parts joined by commas. A part is a letter, `*`, `[SZO]` or `[^T]` for one piece of that set; with `pN`
/// after it, for N different ones; with `!`, for all. Letter case, white space and commas do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) slots: Vec<Slot>,
}

/// One place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    /// Its part's pieces, a bit for each.
    set: u8,
    /// How many places of that part come before it.
    earlier: u8,
}

impl Slot {
    /// How many pieces can stand here, whatever came before.
    pub fn choices(self) -> u64 {
        u64::from(self.set.count_ones() - u32::from(self.earlier))
    }

    /// Which pieces can stand here, given those that the slot before left unused.
    pub fn allowed(self, unused: u8) -> u8 {
        if self.earlier == 0 { self.set } else { unused }
    }
}

impl Pattern {
    pub const MAX_CHARACTERS: usize = 1000;
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.chars().nth(Self::MAX_CHARACTERS).is_some() {
            return Err(Error::PatternTooLong);
        }
        let mut symbols =
            text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != '\u{feff}').peekable();
        let mut slots = Vec::new();
        while slots.is_empty() || symbols.peek().is_some() {
            let set = read_set(&mut symbols)?;
            let taken = read_taken(&mut symbols, set.count_ones() as u8)?;
            slots.extend((0..taken).map(|earlier| Slot { set, earlier }));
            symbols.next_if_eq(&',');
        }
        Ok(Self { slots })
    }
}

fn read_set(symbols: &mut Peekable<impl Iterator<Item = char>>) -> Result<u8, Error> {
    match symbols.next() {
        Some('*') => Ok(ALL_SEVEN),
        Some('[') => {
            let inverted = if symbols.next_if_eq(&'^').is_some() { ALL_SEVEN } else { 0 };
            let mut set = 0;
            while symbols.next_if_eq(&']').is_none() {
                let piece = piece(symbols.next(), "a piece's letter or ]")?;
                if set & bit(piece) != 0 {
                    return Err(Error::RepeatedPiece(piece.letter()));
                }
                set |= bit(piece);
                symbols.next_if_eq(&',');
            }
            Some(set ^ inverted).filter(|&set| set != 0).ok_or(Error::EmptySet)
        }
        other => piece(other, "a piece's letter, * or [").map(bit),
    }
}

fn read_taken(symbols: &mut Peekable<impl Iterator<Item = char>>, size: u8) -> Result<u8, Error> {
    match symbols.next_if(|symbol| matches!(symbol, '!' | 'p' | 'P')) {
        None => Ok(1),
        Some('!') => Ok(size),
        Some(_) => {
            let digits: String = std::iter::from_fn(|| symbols.next_if(char::is_ascii_digit)).collect();
            if digits.is_empty() {
                return Err(unexpected(symbols.next(), "the number after p"));
            }
            let taken = digits.parse().ok().filter(|taken| (1..=size).contains(taken));
            taken.ok_or(Error::Taken { taken: digits, size: size.into() })
        }
    }
}

fn piece(symbol: Option<char>, expected: &'static str) -> Result<Tetromino, Error> {
    symbol.and_then(Tetromino::from_letter).ok_or_else(|| unexpected(symbol, expected))
}

fn unexpected(symbol: Option<char>, expected: &'static str) -> Error {
    let found = symbol.map_or("nothing".to_owned(), |symbol| format!("\"{symbol}\""));
    Error::PatternSyntax { found, expected }
}

pub(super) fn bit(piece: Tetromino) -> u8 {
    1 << piece as u8
}

pub(super) fn members(set: u8) -> impl Iterator<Item = Tetromino> {
    Tetromino::ALL.into_iter().filter(move |&piece| set & bit(piece) != 0)
}

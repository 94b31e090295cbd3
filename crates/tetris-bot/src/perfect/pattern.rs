//! Sets of queues, written as solution-finder writes them: `T,[SZO]p2,*!`.

use std::iter::Peekable;
use std::str::FromStr;

use oorandom::Rand32;
use tetris_core::modern::Tetromino;

use super::{Error, Expected};

const ALL_SEVEN: u8 = 0b111_1111;
const QUIZ: &str = "#Q=";

/// One or more alternatives, parted by line breaks or `;`, whose queues add up. `#` starts a comment, but
/// a quiz such as `#Q=[T](I)O` stands for its pieces.
///
/// An alternative is parts joined by commas. A part is a letter, `*`, `[SZO]` or `[^T]` for one piece of
/// that set; with `pN` after it, for N different ones; with `!`, for all. Letter case, spaces, commas and
/// quotes around it do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// There is at least one alternative, and all are equally long.
    pub(super) alternatives: Vec<Vec<Slot>>,
}

/// One place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    /// Its part's pieces, a bit for each.
    set: u8,
    /// How many places of that part come before it.
    earlier: u8,
}

impl Slot {
    /// Which pieces can stand here, given those that the slot before left unused.
    pub fn allowed(self, unused: u8) -> u8 {
        if self.earlier == 0 { self.set } else { unused }
    }
}

impl Pattern {
    /// The most characters in one alternative.
    pub const MAX_CHARACTERS: usize = 1000;
    pub const MAX_ALTERNATIVES: usize = 200_000;
    /// The most pieces in all the alternatives together.
    const MAX_SLOTS: usize = 20_000_000;

    /// One of its queues. Each alternative is as likely as another, and so is each queue within it.
    pub fn draw(&self, seed: u32) -> Vec<Tetromino> {
        let (mut random, mut unused) = (Rand32::new(seed.into()), 0);
        let mut below = |end: usize| random.rand_range(0..end as u32) as usize;
        let slots = &self.alternatives[below(self.alternatives.len())];
        let draw = |slot: &Slot| {
            let allowed = slot.allowed(unused);
            let mut choices = Tetromino::ALL.into_iter().filter(|&piece| allowed & bit(piece) != 0);
            choices.nth(below(allowed.count_ones() as usize)).inspect(|&piece| unused = allowed & !bit(piece))
        };
        slots.iter().filter_map(draw).collect()
    }

    /// How many pieces each queue has.
    pub(crate) fn length(&self) -> usize {
        self.alternatives[0].len()
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut alternatives: Vec<Vec<Slot>> = Vec::new();
        for (line, written) in (1..)
            .zip(text.lines())
            .flat_map(|(number, line)| alternatives_in(line).map(move |written| (number, written)))
        {
            let slots = read_alternative(written).map_err(|cause| match line {
                1 => cause,
                _ => Error::OnLine { line, cause: cause.into() },
            })?;
            if let Some(first) = alternatives.first().filter(|first| first.len() != slots.len()) {
                return Err(Error::UnequalLengths { first: first.len(), other: slots.len(), line });
            }
            if alternatives.len() == Self::MAX_ALTERNATIVES
                || alternatives.len() * slots.len() > Self::MAX_SLOTS
            {
                return Err(Error::TooManyAlternatives);
            }
            alternatives.push(slots);
        }
        if alternatives.is_empty() {
            return Err(unexpected(None, Expected::Part));
        }
        Ok(Self { alternatives })
    }
}

/// What a line has before its comment, without quotes.
fn alternatives_in(line: &str) -> impl Iterator<Item = &str> {
    let is_padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, '\'' | '"');
    // A lone carriage return ends a line too.
    line.split('\r').flat_map(move |line| {
        let comment = line.match_indices('#').map(|(at, _)| at).find(|&at| {
            let before = line[..at].trim_end_matches(is_padding);
            !(line[at..].starts_with(QUIZ) && (before.is_empty() || before.ends_with(';')))
        });
        let written = line[..comment.unwrap_or(line.len())].split(';');
        written.map(move |written| written.trim_matches(is_padding)).filter(|written| !written.is_empty())
    })
}

fn read_alternative(text: &str) -> Result<Vec<Slot>, Error> {
    if text.chars().nth(Pattern::MAX_CHARACTERS).is_some() {
        return Err(Error::PatternTooLong);
    }
    let (text, ignored) = text.strip_prefix(QUIZ).map_or((text, ""), |quiz| (quiz, "[]()"));
    let mut symbols =
        text.chars().filter(|&symbol| !symbol.is_whitespace() && !ignored.contains(symbol)).peekable();
    let mut slots = Vec::new();
    while slots.is_empty() || symbols.peek().is_some() {
        let set = read_set(&mut symbols)?;
        let taken = read_taken(&mut symbols, set.count_ones() as u8)?;
        slots.extend((0..taken).map(|earlier| Slot { set, earlier }));
        symbols.next_if_eq(&',');
    }
    Ok(slots)
}

fn read_set(symbols: &mut Peekable<impl Iterator<Item = char>>) -> Result<u8, Error> {
    match symbols.next() {
        Some('*') => Ok(ALL_SEVEN),
        Some('[') => {
            let inverted = if symbols.next_if_eq(&'^').is_some() { ALL_SEVEN } else { 0 };
            let mut set = 0;
            while symbols.next_if_eq(&']').is_none() {
                let piece = piece(symbols.next(), Expected::RestOfSet)?;
                if set & bit(piece) != 0 {
                    return Err(Error::RepeatedPiece(piece.letter()));
                }
                set |= bit(piece);
                symbols.next_if_eq(&',');
            }
            Some(set ^ inverted).filter(|&set| set != 0).ok_or(Error::EmptySet)
        }
        other => piece(other, Expected::Part).map(bit),
    }
}

fn read_taken(symbols: &mut Peekable<impl Iterator<Item = char>>, size: u8) -> Result<u8, Error> {
    match symbols.next_if(|symbol| matches!(symbol, '!' | 'p' | 'P')) {
        None => Ok(1),
        Some('!') => Ok(size),
        Some(_) => {
            let digits: String = std::iter::from_fn(|| symbols.next_if(char::is_ascii_digit)).collect();
            if digits.is_empty() {
                return Err(unexpected(symbols.next(), Expected::Number));
            }
            let taken = digits.parse().ok().filter(|taken| (1..=size).contains(taken));
            taken.ok_or(Error::Taken { taken: digits, size: size.into() })
        }
    }
}

fn piece(symbol: Option<char>, expected: Expected) -> Result<Tetromino, Error> {
    symbol.and_then(Tetromino::from_letter).ok_or_else(|| unexpected(symbol, expected))
}

fn unexpected(symbol: Option<char>, expected: Expected) -> Error {
    let found = symbol.map_or("nothing".to_owned(), |symbol| format!("\"{symbol}\""));
    Error::PatternSyntax { found, expected }
}

pub(super) fn bit(piece: Tetromino) -> u8 {
    1 << piece as u8
}

//! What typed characters look like.

use unicode_width::UnicodeWidthChar;

/// Whether the character leaves no ink. Those that Unicode calls ignorable, and marks, have no width.
pub fn is_invisible(symbol: char) -> bool {
    // These have a width, but are drawn blank: a Hangul filler, empty Braille, placeholders and a null note.
    let is_blank = matches!(
        symbol,
        '\u{115f}' | '\u{2800}' | '\u{2d7f}' | '\u{fff9}'..='\u{fffc}' | '\u{13430}'..='\u{13442}' | '\u{1d159}'
    );
    is_blank || symbol.is_whitespace() || symbol.width().unwrap_or(0) == 0
}

/// A Chinese keyboard may type letters, digits and punctuation at full width.
pub fn narrow(symbol: char) -> char {
    match symbol {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        _ => symbol,
    }
}

//! The names that players, events and clubs may take.

use tetris_core::Player;

use crate::text::{is_invisible, narrow};

/// What the game's languages and their speakers call a bot.
const BOT_WORDS: [&str; 7] = ["bot", "cpu", "봇", "电脑", "電腦", "机器人", "機器人"];
/// These stand beside a bot's level or number, as in "3 级电脑".
const LEVEL_SYMBOLS: &str = "级級·–—";

/// Returns a person's typed name as it will be shown, or `None` if it is too long, has nothing visible in it,
/// or would pass for a bot's.
pub fn clean_name(typed: &str) -> Option<String> {
    clean_program_name(typed).filter(|name| !passes_for_bot(name))
}

/// Like [`clean_name`], for a program that declares itself, and so may call itself a bot.
pub fn clean_program_name(typed: &str) -> Option<String> {
    let name = Player::named(typed).name;
    (!name.chars().all(is_invisible) && typed.trim().chars().count() <= Player::MAX_NAME).then_some(name)
}

/// Returns the typed title of an event or a club as it will be shown. It has the limits of a name.
pub fn clean_title(typed: &str) -> Option<String> {
    clean_program_name(typed)
}

/// Whether the name reads as one of the server's bots, as "Bot 3" does, or as a program, as "Ann (bot)" does.
fn passes_for_bot(name: &str) -> bool {
    let read: String = name.chars().filter(|&symbol| !is_invisible(symbol)).map(plain_letter).collect();
    let read = read.replace("b0t", "bot");
    let is_level =
        |symbol: char| symbol.is_numeric() || symbol.is_ascii_punctuation() || LEVEL_SYMBOLS.contains(symbol);
    let bracketed =
        read.split(['(', '[', '【']).skip(1).filter_map(|rest| rest.split([')', ']', '】']).next());
    bracketed.chain([&*read]).any(|part| BOT_WORDS.contains(&part.trim_matches(is_level)))
}

/// Gives the small Latin letter that a character is read as. Of Greek and Cyrillic, it knows those in "bot" and "бот".
fn plain_letter(symbol: char) -> char {
    match symbol {
        '\u{392}' | '\u{411}' | '\u{431}' | '\u{412}' | '\u{42c}' => 'b',
        '\u{39f}' | '\u{3bf}' | '\u{41e}' | '\u{43e}' => 'o',
        '\u{3a4}' | '\u{422}' | '\u{442}' => 't',
        // These are whole alphabets in bold, italic and the like.
        '\u{1d400}'..='\u{1d6a3}' => char::from(b'a' + ((u32::from(symbol) - 0x1d400) % 26) as u8),
        _ => narrow(symbol).to_ascii_lowercase(),
    }
}

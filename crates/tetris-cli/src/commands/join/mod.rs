//! `fangkuai join`: seats a program that speaks the Tetris Bot Protocol in a room, or enters it in an event.

mod bot_player;
mod event;
mod guest;
mod room;

use tetris_core::Player;
use tetris_net::{Refusal, clean_program_name};

use self::bot_player::BotPlayer;
use self::guest::Guest;
use crate::failure::Failure;
use crate::online::{Link, Place};
use crate::output::Output;
use crate::referee::BotCommand;

#[derive(clap::Args)]
pub struct Args {
    /// A room's link, such as http://127.0.0.1:8080/?room=abcd, or an event's
    address: Link,
    /// A command that speaks the Tetris Bot Protocol, such as "fangkuai tbp"
    bot: BotCommand,
    /// What the room calls it [default: the name that the bot gives]
    #[arg(long, value_parser = |typed: &str| clean_program_name(typed).ok_or(Refusal::BadName))]
    name: Option<String>,
    /// The time from one piece to the next, in which the bot thinks
    #[arg(long, value_name = "MS", default_value_t = 500, value_parser = clap::value_parser!(u32).range(100..=5000))]
    pace: u32,
    /// Leave after this many matches [default: stay in a room, and play an event to its end]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
}

pub fn run(
    Args { address: Link { site, place }, bot, name, pace, matches }: Args,
    output: Output,
) -> Result<(), Failure> {
    let player = BotPlayer::new(bot, pace)?;
    let name = name.or(clean_program_name(&Player::named(player.name()).name)).unwrap_or("Bot".into());
    let mut guest = Guest::new(site, name, player, matches, output)?;
    match place {
        Place::Room(code) => room::play(&mut guest, &code),
        Place::Event(code) => event::play(&mut guest, &code),
    }
}

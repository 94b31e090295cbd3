//! The players of a round, in the present or the older layout of the file.

use crate::json::{Json, Object};
use crate::{Fault, Refusal};

const MAX_SEATS: usize = 2;

pub struct Seat<'a> {
    /// A player has the same id in every round.
    pub id: String,
    pub name: String,
    pub has_won: bool,
    /// The object that has the `events`. It is read later, so that a damaged game still has a player and a result.
    pub game: Result<Json<'a>, Refusal>,
}

/// A round of the present layout is a list of players, each with a game.
pub fn present(round: Json) -> Result<Vec<Seat>, Refusal> {
    let players = one_or_two(round)?.map(|player| {
        let player = player.object()?;
        Ok(Seat {
            id: player.get("id").map_or_else(|| player.need("username"), Ok)?.text()?,
            name: player.text("username")?,
            has_won: player.flag_or("alive", false)?,
            game: player.need("replay"),
        })
    });
    players.collect()
}

/// A round of the older layout has a list of players, and a list of games. The two may be in different orders, and the
/// seats are in that of the games.
pub fn older(round: Json) -> Result<Vec<Seat>, Refusal> {
    let round = round.object()?;
    let read_player = |player: Json| {
        let player = player.object()?;
        let user = player.get("user").map(Json::object).transpose()?;
        let name = user.as_ref().unwrap_or(&player).need("username")?.text()?;
        Ok((name, player.flag_or("success", false)?))
    };
    let mut players: Vec<_> =
        one_or_two(round.need("board")?)?.map(read_player).collect::<Result<_, Refusal>>()?;
    let games: Vec<_> = round.need("replays")?.items()?.take(MAX_SEATS).collect();
    let named = games.iter().enumerate().find_map(|(seat, &game)| Some((seat, player_of(game)?)));
    if named.is_some_and(|(seat, name)| players.iter().position(|(own, _)| *own == name) == Some(1 - seat)) {
        players.reverse();
    }
    let seat = |((name, has_won), game): ((String, bool), _)| Seat {
        id: name.clone(),
        name,
        has_won,
        game: Ok(game),
    };
    Ok(players.into_iter().zip(games).map(seat).collect())
}

/// The name in the options of an older game's last event.
fn player_of(game: Json) -> Option<String> {
    let end = game.object().ok()?.get("events")?.items().ok()?.last()?.object().ok()?;
    end.object("data").ok()?.object("export").ok()?.object("options").ok()?.get("username")?.text().ok()
}

fn one_or_two(players: Json) -> Result<impl Iterator<Item = Json>, Refusal> {
    let items = players.items()?;
    match items.len() {
        0 => Err(players.damaged()),
        1..=MAX_SEATS => Ok(items),
        count => Err(Refusal::new(Fault::TooManyPlayers, &[&count])),
    }
}

/// Returns the name of a solo game's player, or an empty string.
pub fn solo_player(file: &Object) -> Result<String, Refusal> {
    let first_of_many = file.get("users").map(Json::items).transpose()?.and_then(|mut users| users.next());
    first_of_many.or(file.get("user")).map_or(Ok(String::new()), |user| user.object()?.text("username"))
}

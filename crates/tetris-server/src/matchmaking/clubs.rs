//! A player's requests to clubs, and the games that they enter.

use tetris_net::club::{ClubAction, ClubPlace, ClubRequest, ClubView, Period, Table};
use tetris_net::{Refusal, clean_name};
use tetris_room::{SecretHash, check_entry};

use crate::clock::{today, unix_ms};
use crate::services::Services;
use crate::store::TableQuery;

pub async fn answer(
    services: &Services,
    player: SecretHash,
    request: ClubRequest,
) -> Result<ClubView, Refusal> {
    let (ClubRequest { code, organiser, action, table, period }, store) = (request, &services.store);
    let club = services.query(store.club(&code)).await?.ok_or(Refusal::NoSuchClub)?;
    let is_organiser = organiser.is_some_and(|secret| Some(SecretHash::of(secret)) == club.organiser);
    let deletes_names = matches!(action, ClubAction::Leave | ClubAction::Remove(_) | ClubAction::Delete);
    let is_gone = action == ClubAction::Delete;
    match action {
        ClubAction::View => {}
        ClubAction::Join(typed) => {
            let name = clean_name(&typed).ok_or(Refusal::BadName)?;
            services.query(store.join_club(&code, (player, &name), unix_ms())).await??;
        }
        ClubAction::Leave => services.query(store.leave_club(&code, player)).await?,
        _ if !is_organiser => return Err(Refusal::NotOrganiser),
        ClubAction::Remove(id) => services.query(store.remove_member(&code, id)).await?,
        ClubAction::Delete => services.query(store.delete_club(&code)).await?,
    }
    if deletes_names {
        services.note_deleted_names();
    }
    if is_gone {
        return Err(Refusal::NoSuchClub);
    }

    let (today, (table, period)) =
        (today(), if code.is_daily() { (Table::Daily, Period::Day) } else { (table, period) });
    let reading = async {
        let (rows, players) =
            store.table(&TableQuery { club: &code, table, period, today, own: player }).await?;
        let is_member = store.clubs_of(player).await?.iter().any(|(own, _)| *own == code);
        let members = if code.is_daily() { Vec::new() } else { store.members(&code).await? };
        let (title, events) = (club.title, store.club_events(&code).await?);
        Ok(ClubView { title, is_member, is_organiser, members, events, today, table, period, rows, players })
    };
    services.query(reading).await
}

/// Plays the replay, away from the sockets, and enters it. Returns the player's places today.
pub async fn submit(
    services: &Services,
    player: SecretHash,
    table: Table,
    replay: String,
) -> Result<Vec<ClubPlace>, Refusal> {
    let (store, today) = (&services.store, today());
    let mut clubs = services.query(store.clubs_of(player)).await?;
    clubs.retain(|(code, _)| table == Table::Daily || !code.is_daily());
    clubs.first().ok_or(Refusal::NotMember)?;
    let checked = services.replay_thread.run(move || check_entry(table, &replay, today)).await;
    let entry = checked.map_err(|_| Refusal::ForgedGame)??;
    services.query(store.enter_game(player, &entry, unix_ms())).await??;
    let mut places = Vec::new();
    for (code, title) in clubs {
        let asked = TableQuery { club: &code, table, period: Period::Day, today, own: player };
        let (rows, players) = services.query(store.table(&asked)).await?;
        let own = rows.into_iter().find(|row| row.is_own);
        places.extend(own.map(|own| ClubPlace { code, title, place: own.place, players }));
    }
    Ok(places)
}

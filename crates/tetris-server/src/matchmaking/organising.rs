//! The making of events and clubs.

use tetris_net::event::{EventInfo, NewEvent};
use tetris_net::{ClubCode, EventCode, Refusal, Secret, clean_title};
use tetris_room::SecretHash;

use crate::clock::unix_ms;
use crate::limits::Peer;
use crate::services::Services;

pub async fn make_event(services: &Services, peer: &Peer, asked: NewEvent) -> Result<EventCode, Refusal> {
    let (store, settings, date) = (&services.store, asked.checked_settings()?, unix_ms());
    if let Some((club, secret)) = &asked.club {
        let club = services.query(store.club(club)).await?.ok_or(Refusal::NoSuchClub)?;
        club.organiser.filter(|&own| own == SecretHash::of(*secret)).ok_or(Refusal::NotOrganiser)?;
    }
    services.require_storage()?;
    peer.check_making()?;
    let starts_at = asked.starts_in.map(|seconds| date + i64::from(seconds) * 1000);
    let (info, organiser) = (EventInfo { settings, starts_at, club: None }, SecretHash::of(asked.organiser));
    let (code, club) = (EventCode::new(rand::random), asked.club.as_ref().map(|(club, _)| club));
    services.query(store.make_event(&code, &info, organiser, club, date)).await?.ok_or(Refusal::NoDatabase)
}

pub async fn make_club(
    services: &Services,
    peer: &Peer,
    title: &str,
    organiser: Secret,
) -> Result<ClubCode, Refusal> {
    let (code, title) = (ClubCode::new(rand::random), clean_title(title).ok_or(Refusal::BadTitle)?);
    services.require_storage()?;
    peer.check_making()?;
    let making = services.store.make_club(&code, &title, SecretHash::of(organiser), unix_ms());
    services.query(making).await?.ok_or(Refusal::NoDatabase)
}

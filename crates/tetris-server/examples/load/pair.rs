//! Two players in a room. Each delay is from one's sending of keys to the other's reading of them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::bail;
use tetris_core::modern::Kicks;
use tetris_core::{Game, Ms, Terms};
use tetris_net::room::{FromRoom, ResumePoint, RoundSnapshot, ToRoom};
use tetris_net::{ReceivedAttacks, Refusal, RoomRules, Secret, wire};
use tokio::time::{Instant, sleep};

use crate::player::Player;
use crate::stats::Stats;

#[derive(Clone, Copy, PartialEq)]
pub enum Scenario {
    Matches,
    /// Each match is in a new room, and is lost as fast as possible.
    ShortMatches,
    /// The bare relay starts no rounds, so each player starts their own games.
    Relay,
}

/// The game's time of each of a player's batches that the other has yet to read, and when it was sent.
type InFlight = RefCell<VecDeque<(Ms, Instant)>>;

fn local_round() -> FromRoom {
    let game = Game::new(RoomRules::default().config(rand::random(), Kicks::Srs, Terms::default()));
    let (received, attacks) = (ReceivedAttacks::default(), Vec::new());
    let own = Some(ResumePoint { board: 0, epoch: rand::random(), input_count: 0, received, attacks });
    let (boards, terms) = (vec![game.replay().encode().unwrap_or_default()], vec![Terms::default()]);
    FromRoom::Round(Box::new(RoundSnapshot { number: 1, clock: 0, boards, terms, own, result: None }))
}

fn answer(message: &FromRoom, scenario: Scenario) -> anyhow::Result<Option<ToRoom>> {
    Ok(match message {
        // A second Ready may cross the start.
        FromRoom::Refused(Refusal::InPlay) => None,
        FromRoom::Refused(refusal) => bail!(*refusal),
        FromRoom::Lobby(lobby) if scenario == Scenario::ShortMatches && lobby.rules.wins > 1 => {
            lobby.is_host().then_some(ToRoom::SetRules(RoomRules { wins: 1, ..lobby.rules }))
        }
        FromRoom::Lobby(lobby) => {
            lobby.own().filter(|own| !own.is_ready && own.board.is_none()).map(|_| ToRoom::Ready(true))
        }
        FromRoom::Finished(finished) if finished.id.is_none() => None,
        FromRoom::Finished(_) => {
            Some(if scenario == Scenario::Matches { ToRoom::Ready(true) } else { ToRoom::Leave })
        }
        _ => None,
    })
}

fn note_arrival(in_flight: &InFlight, relayed: Ms, stats: &RefCell<Stats>) {
    let mut in_flight = in_flight.borrow_mut();
    // Batches come in their order, so one that is passed over will never come.
    if let Some(place) = in_flight.iter().position(|&(until, _)| until == relayed) {
        stats
            .borrow_mut()
            .delays
            .extend(in_flight.drain(..=place).next_back().map(|(_, sent)| sent.elapsed()));
    }
}

/// Returns once the player has left.
async fn play_seat(
    port: u16,
    room: &str,
    scenario: Scenario,
    [own, others]: [&InFlight; 2],
    stats: &RefCell<Stats>,
) -> anyhow::Result<()> {
    // This makes a round last a minute or two, as rounds between people do.
    let piece_limit = if scenario == Scenario::ShortMatches { 0 } else { rand::random_range(40..200) };
    let (mut player, mut has_left) =
        (Player::connect(port, room, Secret(rand::random()), piece_limit).await?, false);
    if scenario != Scenario::Relay {
        player.greet().await?;
    }
    while !has_left {
        let message = match player.next().await? {
            Some(bytes) if scenario == Scenario::Relay => {
                if let ToRoom::Input(batch) = wire::decode(&bytes)? {
                    note_arrival(others, batch.inputs.until, stats);
                }
                continue;
            }
            Some(bytes) => Some(wire::decode(&bytes)?),
            None => (scenario == Scenario::Relay && !player.is_in_play(stats)).then(local_round),
        };
        if let Some(FromRoom::Played(boards)) = &message {
            boards.iter().for_each(|(_, inputs)| note_arrival(others, inputs.until, stats));
            continue;
        }
        if let Some(message) = message {
            let answer = answer(&message, scenario)?;
            if player.receive(message, stats) {
                own.borrow_mut().clear();
            }
            has_left = answer == Some(ToRoom::Leave);
            answer.into_iter().for_each(|answer| player.client.session.send(answer));
        }
        let sending = Instant::now();
        let sent = player.flush(stats).await?;
        own.borrow_mut().extend(sent.map(|until| (until, sending)));
    }
    Ok(())
}

pub async fn play(port: u16, pair: u32, scenario: Scenario, stats: Rc<RefCell<Stats>>) {
    for number in 0.. {
        let (room, [first, second]) = (format!("load-{pair}-{number}"), &<[InFlight; 2]>::default());
        let seat = |in_flight| play_seat(port, &room, scenario, in_flight, &stats);
        if tokio::try_join!(seat([first, second]), seat([second, first])).is_ok() {
            stats.borrow_mut().stored += 1;
        } else {
            stats.borrow_mut().failures += 1;
            sleep(Duration::from_secs(1)).await;
        }
    }
}

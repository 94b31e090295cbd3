//! Fuzzes what clients send to a room. The first byte chooses a room of friends, a quick match or a fixture, and each
//! later part of the input is a sender, a wait and a message.
#![no_main]

use tetris_net::room::{RoomHello, ToRoom};
use tetris_net::{EventCode, RoomRules, Secret, wire};
use tetris_room::{
    ArrangedFixture, ConnectionId, Pairing, RatedPlayer, Room, RoomConfig, RoomOutput, SecretHash, ServerTime,
};

fn key(who: u8) -> SecretHash {
    SecretHash::of(Secret([who; 16]))
}

fn connect(room: &mut Room, who: u8, now: ServerTime) {
    let hello = RoomHello::new(Secret([who; 16]), Secret([who; 16]), "A".into());
    room.connect(ConnectionId(who.into()), &hello, now);
}

/// Answers what the room has asked, as a server would whose database is up or down.
fn answer(room: &mut Room, has_database: bool, now: ServerTime) {
    for output in room.take_output().collect::<Vec<_>>() {
        match output {
            RoomOutput::Claim(_) => room.claimed(has_database.then_some(&[]), now),
            RoomOutput::Store(report) => room.stored(&report.id, has_database.then(|| vec![(1, 2); 2]), now),
            RoomOutput::Think(task) => room.bot_moved(&task.run(), now),
            _ => {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, bytes @ ..] = bytes else { return };
    let players = [0, 1].map(|who| RatedPlayer { key: key(who), name: "A".into(), rating: 1500 });
    let fixture = (kind % 3 == 2).then(|| ArrangedFixture {
        event: EventCode::new(|| 0),
        id: 0,
        rules: RoomRules::default(),
    });
    let pair = (kind % 3 > 0).then_some(Pairing { players, begins_by: Some(20_000), fixture });
    let (mut room, mut now) = (Room::new(RoomConfig { server_run: 1, seed: [1; 32], pair }, 0), 0);
    for who in 0..2 {
        connect(&mut room, who, now);
        room.receive(ConnectionId(who.into()), ToRoom::Ready(true), now);
    }
    for part in bytes.split(|&byte| byte == 0xff).take(200) {
        let [sender, wait, message @ ..] = part else { continue };
        let (who, has_database) = (sender % 3, *sender < 200);
        answer(&mut room, has_database, now);
        now += u64::from(*wait) * 20;
        match wire::decode(message) {
            Ok(message) => room.receive(ConnectionId(who.into()), message, now),
            Err(_) if message.is_empty() => room.forget(key(who), now),
            Err(_) => {
                room.disconnect(ConnectionId(who.into()), now);
                connect(&mut room, who, now);
            }
        }
    }
});

//! Fuzzes what clients send to a room. Each part of the input is a sender, a wait and a message.
#![no_main]

use tetris_net::room::{RoomHello, ToRoom};
use tetris_net::{Secret, wire};
use tetris_room::{ConnectionId, Room, RoomConfig};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut room, mut now) = (Room::new(RoomConfig { server_run: 1, seed: [1; 32], pair: None }, 0), 0);
    let connect = |room: &mut Room, who: u8, now| {
        let (token, key, name) = (Secret([who; 16]), Secret([who; 16]), "A".into());
        let hello = RoomHello {
            token,
            key,
            name,
            is_program: false,
            has_plus_kicks: false,
            is_spectator: false,
            resumes: None,
        };
        room.connect(ConnectionId(who.into()), &hello, now);
    };
    for who in 0..2 {
        connect(&mut room, who, now);
        room.receive(ConnectionId(who.into()), ToRoom::Ready(true), now);
    }
    for part in bytes.split(|&byte| byte == 0xff).take(200) {
        let [who, wait, message @ ..] = part else { continue };
        now += u64::from(*wait) * 20;
        match wire::decode(message) {
            Ok(message) => room.receive(ConnectionId((who % 3).into()), message, now),
            Err(_) => {
                room.disconnect(ConnectionId((who % 3).into()), now);
                connect(&mut room, who % 3, now);
            }
        }
        room.take_output();
    }
});

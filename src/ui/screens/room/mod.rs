//! A room has two views: its lobby between matches, and a round while one is played.

mod connection;
mod lobby;
mod round;

use tetris_app::screens::room::Room;

use self::lobby::LobbyView;
use self::round::RoundView;
use crate::ui::mounted::{Mounted, OpenView};
use crate::ui::output::Ui;

pub struct RoomView;

impl OpenView for RoomView {
    type Screen = Room;

    fn open(ui: &Ui, room: &Room) -> Box<dyn Mounted> {
        if room.shows_round() { RoundView::open(ui, room) } else { LobbyView::open(ui, room) }
    }
}

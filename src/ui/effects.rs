//! Carries out what the app's model asks to have done.

use tetris_app::engine::DataFile;
use tetris_app::engine::upload::Upload;
use tetris_app::{Clip, Effect};
use tetris_play::game::CalloutKind;

use super::components::{notices, stage};
use super::output::Ui;
use crate::platform::sockets::Sockets;
use crate::platform::{address, download, embed, json};

pub fn carry_out(ui: &Ui, sockets: &mut Sockets, effect: Effect) {
    match effect {
        Effect::Play(sound) => ui.play(sound),
        Effect::Announce(message) => notices::announce(ui, message),
        Effect::CallOut(message) => stage::call_out(ui, vec![(CalloutKind::Advice, message)], 0),
        Effect::Ask(id, request) => {
            ui.host.ask(&json::to_text(&(id, &request)), request.needs().map(DataFile::path))
        }
        Effect::Import(Upload::Text(text)) => ui.host.send_to_importer(Some(&text)),
        Effect::Import(Upload::File { .. }) => ui.host.send_to_importer(None),
        Effect::Tell(message) => embed::post(&message),
        Effect::Copy(Clip::Text(text)) => ui.host.copy(&text),
        Effect::Copy(Clip::Link(fragment)) => ui.host.copy(&address::link(&fragment)),
        Effect::Copy(Clip::Post { words, fragment }) => {
            ui.host.copy(&format!("{words}\n{}", address::link(fragment)))
        }
        Effect::Download { name, text } => _ = download::offer(name, &text),
        Effect::FetchCatalog(language) => ui.host.fetch_catalog(language.code()),
        Effect::FetchBook => ui.host.fetch_book(DataFile::Openers.path()),
        Effect::AskToPersist => ui.host.persist(),
        Effect::Socket(id, command) => sockets.execute(id, command, &ui.host.forward()),
    }
}

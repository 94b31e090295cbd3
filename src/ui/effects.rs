//! Carries out what the app's model asks to have done.

use tetris_app::context::effect::Post;
use tetris_app::engine::upload::Upload;
use tetris_app::engine::{DataFile, Request};
use tetris_app::{Clip, Effect};
use tetris_play::game::CalloutKind;
use web_sys::File;

use super::components::{notices, stage};
use super::output::Ui;
use crate::platform::database::DatabaseClient;
use crate::platform::sockets::{self, Sockets};
use crate::platform::{address, download, embed, json};

/// What the page holds on the model's behalf.
#[derive(Default)]
pub struct Resources {
    pub sockets: Sockets,
    pub database: DatabaseClient,
    /// The files that the player has brought. The model knows each by its index.
    pub files: Vec<File>,
}

pub fn carry_out(ui: &Ui, Resources { sockets, database, files }: &mut Resources, effect: Effect) {
    let link_to = |end: &str| address::link(ui.cx().lan_address.as_deref(), end);
    let link = |fragment: &str| link_to(&format!("#{fragment}"));
    match effect {
        Effect::Play(sound) => ui.play(sound),
        Effect::Announce(message) => notices::announce(ui, message),
        Effect::CallOut(message) => stage::call_out(ui, vec![(CalloutKind::Advice, message)], 0),
        Effect::Ask(id, request @ Request::Search(_)) => ui.host.search(&json::to_text(&(id, &request))),
        Effect::StopSearch => ui.host.stop_search(),
        Effect::Ask(id, request) => {
            ui.host.ask(&json::to_text(&(id, &request)), request.needs().map(DataFile::path))
        }
        Effect::Import(Upload::Text(text)) => ui.host.import_text(&text),
        Effect::Import(Upload::File { id, .. }) => ui.host.import_file(&files[id]),
        Effect::Database(request) => database.ask(request, ui.host.notify_of_database()),
        Effect::Tell(message) => embed::post(&message),
        Effect::Copy(Clip::Text(text)) => ui.host.copy(&text),
        Effect::Copy(Clip::Link(fragment)) => ui.host.copy(&link(&fragment)),
        Effect::Copy(Clip::Query(query)) => ui.host.copy(&link_to(&query)),
        Effect::Share { post: Post { words, fragment }, card } => {
            ui.host.share(&format!("{words}\n{}", link(&fragment)), card.map(|card| json::to_text(&card)))
        }
        Effect::Copy(Clip::Embed { fragment, height }) => {
            let address = link_to(&format!("?view=board#{fragment}")).replace('&', "&amp;");
            let size = format!(r#"width="320" height="{height}" style="border: 0; max-width: 100%""#);
            ui.host.copy(&format!(
                r#"<iframe src="{address}" title="Fangkuai" {size} loading="lazy"></iframe>"#
            ));
        }
        Effect::Download(file) => _ = download::offer(&file),
        Effect::Fetch { path, body } => {
            ui.host.ask_server(&path, &sockets::address_of(&path).unwrap_or_default(), body.as_deref())
        }
        Effect::FetchCatalog(language) => ui.host.fetch_catalog(language.code()),
        Effect::FetchBook => ui.host.fetch_book(DataFile::Openers.path()),
        Effect::FetchLanAddress => {
            if let Some(address) = sockets::address_of("api/lan").filter(|_| address::is_loopback()) {
                ui.host.fetch_lan_address(&address);
            }
        }
        Effect::AskToPersist => ui.host.persist(),
        Effect::UpdatePage => ui.host.update_page(),
        Effect::Socket(id, command) => sockets.execute(id, command, ui.host),
    }
}

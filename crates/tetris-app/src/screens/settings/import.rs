//! Imports a file that the player has chosen: this game's own, or TETR.IO's. Either button takes both.

use tetris_play::model::{Notice, Offer};
use tetris_play::words::{Message, text};

use super::ttc::{self, Report};
use crate::context::Context;
use crate::store::archive::{self, FileError, Imported};
use crate::store::bin;

/// Imports the file, and returns a report if it was TETR.IO's.
pub(super) fn import(cx: &mut Context, file: Result<String, FileError>) -> Result<Option<Report>, Message> {
    let file = file?;
    let imported = archive::import(&mut cx.store, &file);
    cx.settings = cx.store.load();
    match imported {
        Ok(_) if !cx.store.is_working() => return Err(text::STORAGE_BLOCKED.into()),
        Ok(Imported { replaced_settings, write }) => {
            let offer = |id| Notice::Offer(text::IMPORT_REPLACED, Offer::BringBack(id));
            let notice = replaced_settings.map_or(Notice::Confirmation(text::IMPORT_DONE), offer);
            match write {
                Some(write) => cx.awaited_write = Some((write, notice)),
                None => cx.notify(notice),
            }
        }
        Err(FileError::Foreign) => return import_ttc(cx, &file).map(Some),
        // Collections of fonts are called `.ttc` too.
        Err(FileError::NotJson) if file.starts_with("ttcf") => return Err(FileError::Foreign.into()),
        Err(refusal) => return Err(refusal.into()),
    }
    Ok(None)
}

fn import_ttc(cx: &mut Context, file: &str) -> Result<Report, Message> {
    let config = file.parse().map_err(|_| FileError::NotJson)?;
    let (settings, report) = ttc::read(&config, &cx.settings)?;
    if settings == cx.settings {
        cx.notify(Notice::Confirmation(text::TTC_SAME));
    } else {
        let replaced = bin::replace_preferences(&mut cx.store, settings).ok_or(text::STORAGE_BLOCKED)?;
        cx.notify(Notice::Offer(text::TTC_DONE, Offer::BringBack(replaced)));
        cx.settings = cx.store.load();
    }
    Ok(report)
}

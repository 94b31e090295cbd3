//! All the stored documents as one file.

use super::coach::Coach;
use super::records::{Bests, History};
use super::saved_game::SavedGame;
use super::settings::Settings;
use super::{Document, Store, VERSION, is_newer};
use crate::app::text;
use crate::js::Js;

const APP: &str = "fangkuai";
const MAX_MEGABYTES: u32 = 20;

fn add<D: Document>(archive: Js, store: &Store) -> Js {
    archive.with(D::NAME, store.load::<D>().write())
}

fn take<D: Document>(archive: &Js) -> Result<D, String> {
    let part = Some(archive.get(D::NAME)).filter(|part| part.keys().is_some());
    part.as_ref().and_then(D::read).ok_or_else(|| text::fill("import.damaged", &[&D::NAME]))
}

pub fn export(store: &Store) -> String {
    let parts = [add::<Settings>, add::<Bests>, add::<History>, add::<Coach>, add::<SavedGame>];
    parts
        .iter()
        .fold(Js::object().with("app", APP).with("version", VERSION), |archive, add| add(archive, store))
        .to_json()
}

pub fn check_size(bytes: f64) -> Result<(), String> {
    if bytes > f64::from(MAX_MEGABYTES) * 1e6 {
        Err(text::fill("import.tooLarge", &[&MAX_MEGABYTES]))
    } else {
        Ok(())
    }
}

/// Takes the file's settings, and merges the rest. Nothing is written unless all of it can be read.
pub fn import(store: &Store, json: &str) -> Result<(), String> {
    let archive = Js::parse(json).ok_or(text::t("import.notJson"))?;
    if archive.get("app").string().as_deref() != Some(APP) {
        return Err(text::t("import.foreign").into());
    } else if is_newer(&archive) {
        return Err(text::t("import.newer").into());
    } else if archive.get("version").whole() != Some(VERSION) {
        return Err(text::fill("import.damaged", &[&"version"]));
    }
    let (settings, bests, history): (Settings, Bests, History) =
        (take(&archive)?, take(&archive)?, take(&archive)?);
    let (coach, game): (Coach, SavedGame) = (take(&archive)?, take(&archive)?);
    store.update(&|own: &mut Settings| own.clone_from(&settings));
    store.update(&|own: &mut Bests| bests.0.iter().for_each(|best| _ = own.add(best)));
    store.update(&|own: &mut History| history.0.iter().for_each(|game| own.add(game)));
    store.update(&|own: &mut Coach| own.merge(&coach));
    store.update(&|own: &mut SavedGame| own.0 = own.0.take().or(game.0.clone()));
    Ok(())
}

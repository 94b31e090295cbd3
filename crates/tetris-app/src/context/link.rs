//! What a link can carry after its `#`: a replay (`r=`), a match (`m=`) or its id on the server (`match=`), a diagram
//! (`f=`), a study or its id on the server (`study=`), a set of shapes (`s=`) or `daily`.

use tetris_core::{Error, Fault, MatchRecord, Replay};
use tetris_net::MatchId;
use tetris_play::settings::address::Parameter;
use tetris_study::{ShortId, Study};

use super::effect::Clip;
use super::place::Place;
use super::route::Route;
use crate::engine::upload::{self, ImportResult, Upload};
use crate::stats::lineup::Lineup;
use crate::store::ownership::Owner;

const REPLAY: &str = "r=";
const MATCH: &str = "m=";
const STORED_MATCH: &str = "match=";
const DIAGRAM: &str = "f=";
const STUDY: &str = "study=";
const SHAPES: &str = "s=";
pub(crate) const DAILY: &str = "daily";

pub fn to_replay(replay: &Replay) -> Result<Clip, Error> {
    Ok(Clip::Link(format!("{REPLAY}{}", replay.encode()?)))
}

pub fn to_match(record: &MatchRecord) -> Result<Clip, Error> {
    Ok(Clip::Link(format!("{MATCH}{}", record.encode()?)))
}

pub fn to_stored_match(id: &MatchId) -> Clip {
    Clip::Query(Place::Match(id.clone()).query())
}

pub fn to_shapes(code: &str) -> Clip {
    Clip::Link(format!("{SHAPES}{code}"))
}

/// Whether an address's fragment, with its `#`, is one of ours.
pub fn is_ours(fragment: &str) -> bool {
    fragment.strip_prefix('#').is_some_and(|rest| {
        [REPLAY, MATCH, STORED_MATCH, DIAGRAM, STUDY, SHAPES, DAILY].iter().any(|key| rest.starts_with(key))
    })
}

/// Imports a file's text, in the importer's worker. The file may also hold one of our own links.
pub fn read_file(text: &str) -> ImportResult {
    match tetris_import::import_text(text) {
        Err(_) if holds_code(text) => ImportResult::Link(text.to_owned()),
        outcome => outcome.into(),
    }
}

/// Whether the text holds one of our replays or matches, even a damaged one, a link to the server, a study or a diagram.
pub(crate) fn holds_code(text: &str) -> bool {
    let is_code = |error: Error| !matches!(error.fault, Fault::NotAReplay | Fault::ReplayTooLong);
    !upload::is_likely_replay(text)
        && (text.contains("v115@")
            || Study::is_in(text)
            || ShortId::in_link(text).is_some()
            || on_server(text).is_some()
            || watch(text).map_or_else(is_code, |_| true))
}

/// Returns the route to the room, study, diagram, set of shapes, match or replay in the text, bare or in an address.
pub fn follow(text: &str) -> Result<Route, Error> {
    let fragment = |key| text.split('#').skip(1).find_map(|fragment| fragment.strip_prefix(key));
    match fragment(SHAPES) {
        _ if fragment(REPLAY).or(fragment(MATCH)).is_some() => watch(text),
        _ if let Some(id) = ShortId::in_link(text) => Ok(Route::ShortLink(id, text.to_owned())),
        _ if fragment(STUDY).is_some() || Study::is_in(text) => Ok(Route::StudyLink(text.to_owned())),
        _ if let Some(route) = on_server(text) => Ok(route),
        _ if upload::is_likely_replay(text) => Ok(Route::Analysis(vec![Upload::Text(text.to_owned())])),
        _ if fragment(DAILY).is_some() => Ok(Route::Daily),
        Some(shapes) => Ok(edit_shapes(shapes)),
        None if fragment(DIAGRAM).is_some() || text.contains('@') || text.contains("%40") => {
            Ok(Route::StudyLink(text.to_owned()))
        }
        None => watch(text),
    }
}

/// Recognises a link to something on a server. Whichever host it names, that is looked for on this site's server.
pub(crate) fn on_server(text: &str) -> Option<Route> {
    let lower = text.to_ascii_lowercase();
    let has = |parameter: &Parameter| {
        ['?', '&'].iter().any(|mark| lower.contains(&format!("{mark}{}=", parameter.name())))
    };
    let in_fragment = lower.contains(&format!("#{STORED_MATCH}")).then_some(Parameter::Match);
    Some(Route::on_server(in_fragment.or(Parameter::PLACES.into_iter().find(has))?, text.to_owned()))
}

fn edit_shapes(code: &str) -> Route {
    Route::Shapes((!code.is_empty()).then(|| code.to_owned()))
}

fn watch(text: &str) -> Result<Route, Error> {
    match (Replay::decode(text), MatchRecord::decode(text)) {
        (Ok(replay), _) => Ok(Route::Watch(replay, Owner::Other)),
        (_, Ok(record)) => Ok(Route::of_match(Lineup::new(record, None))),
        (Err(as_replay), Err(as_match)) => {
            Err(if as_replay.fault == Fault::NotAReplay && as_match.fault != Fault::NotAReplay {
                as_match
            } else {
                as_replay
            })
        }
    }
}

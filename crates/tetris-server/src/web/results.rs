//! An event's results, as JSON for programs and as CSV for spreadsheets.

use std::borrow::Cow;

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;
use tetris_net::event::{Basis, Event, EventKind};
use tetris_net::{EventCode, Refusal};

use super::refused::Refused;
use super::visitor::Visitor;

#[derive(Serialize)]
struct StandingRow<'a> {
    place: usize,
    name: &'a str,
    points: u32,
    played: u32,
    won: u32,
    bot: bool,
}

#[derive(Serialize)]
struct MatchRow<'a> {
    /// It leads to the room while the match is on, and then to its report. A match that was not played has none.
    link: Option<String>,
    players: [&'a str; 2],
    winner: Option<&'a str>,
    score: Option<[u8; 2]>,
}

fn standings(event: &Event) -> impl Iterator<Item = StandingRow<'_>> {
    event.standings().into_iter().map(|own| {
        let (entrant, place) = (&event.entrants()[own.id], own.place);
        StandingRow {
            place,
            name: &entrant.name,
            points: own.points,
            played: own.played,
            won: own.won,
            bot: entrant.is_program,
        }
    })
}

fn matches<'a>(event: &'a Event, code: &EventCode, site: &str) -> Vec<MatchRow<'a>> {
    let name = |id: usize| event.entrants()[id].name.as_str();
    let fixtures = event.fixtures().iter().enumerate().filter(|(_, fixture)| !fixture.is_void());
    let rows = fixtures.map(|(id, fixture)| {
        let (link, score) = match fixture.outcome.as_ref().map(|outcome| &outcome.basis) {
            None => (Some(format!("{site}?room={}", code.room(id).as_str())), None),
            Some(Basis::Played(id, score)) => (Some(format!("{site}?match={}", id.as_str())), Some(*score)),
            Some(Basis::Absence | Basis::Ruling) => (None, None),
        };
        MatchRow { link, players: fixture.players.map(name), winner: fixture.winner().map(name), score }
    });
    rows.collect()
}

async fn read(visitor: &Visitor, code: &str) -> Result<(EventCode, Event), Refusal> {
    let code = EventCode::parse(code).ok_or(Refusal::NoSuchEvent)?;
    visitor.state.events.read(&code).await.map(|event| (code, event))
}

pub async fn json(Path(code): Path<String>, visitor: Visitor) -> Result<Response, Refused> {
    let (code, event) = read(&visitor, &code).await?;
    let results = json!({
        "title": event.info.settings.title,
        "kind": if event.kind().is_arena() { "arena" } else { "knockout" },
        "double": event.kind() == EventKind::DoubleElimination,
        "game": event.info.settings.rules.game_type.name(),
        "phase": event.phase().name(),
        "standings": standings(&event).collect::<Vec<_>>(),
        "matches": matches(&event, &code, &visitor.site),
    });
    Ok(([(CONTENT_TYPE, "application/json")], results.to_string()).into_response())
}

/// A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first.
fn as_text(name: &str) -> Cow<'_, str> {
    if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{name}").into()
    } else {
        name.into()
    }
}

fn to_csv(headings: &[&str], rows: impl Iterator<Item = impl Serialize>) -> csv::Result<Vec<u8>> {
    // Without a byte order mark, Excel would not read the names as UTF-8. Without quotes, it could split one at a
    // semicolon, and so begin a cell with what follows.
    let start = "\u{feff}".as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(start);
    writer.write_record(headings)?;
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub async fn csv(Path((code, file)): Path<(String, String)>, visitor: Visitor) -> Result<Response, Refused> {
    let (code, event) = read(&visitor, &code).await?;
    let bytes = match file.as_str() {
        "standings.csv" => {
            let rows = standings(&event)
                .map(|row| (row.place, as_text(row.name), row.points, row.played, row.won, row.bot));
            to_csv(&["place", "name", "points", "played", "won", "bot"], rows)
        }
        "matches.csv" => {
            let rows = matches(&event, &code, &visitor.site).into_iter().map(
                |MatchRow { link, players, winner, score }| {
                    (
                        players.map(as_text),
                        [0, 1].map(|side| score.map(|score| score[side])),
                        winner.map(as_text),
                        link,
                    )
                },
            );
            to_csv(&["player 1", "player 2", "rounds 1", "rounds 2", "winner", "link"], rows)
        }
        _ => {
            return Ok(
                (StatusCode::NOT_FOUND, "an event has standings.csv and matches.csv\n").into_response()
            );
        }
    };
    let attachment = format!("attachment; filename=\"{}-{file}\"", code.as_str());
    let headers = [(CONTENT_TYPE, "text/csv; charset=utf-8"), (CONTENT_DISPOSITION, &attachment)];
    Ok((headers, bytes.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)).into_response())
}

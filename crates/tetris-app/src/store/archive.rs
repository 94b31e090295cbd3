//! Exports all the stored documents as one file, and imports such a file.

use serde_json::{Value, json};
use tetris_core::{Error, MatchRecord, Replay};
use tetris_play::settings::Settings;
use tetris_play::words::{Message, Text, text};
use tetris_study::{Fault as StudyFault, Study};

use super::achievements::Achievements;
use super::bin::{self, Bin};
use super::bookmarks::Bookmarks;
use super::coach::Coach;
use super::course::Course;
use super::daily::DailyResults;
use super::document::{Document, Fields, ReadError};
use super::documents::Store;
use super::filing;
use super::library::{Entry, RequestId};
use super::matches::KeptMatch;
use super::ownership::Claims;
use super::player::Player;
use super::records::history::{self, History};
use super::records::{Bests, Record};
use super::review_summaries::{ReviewSummary, UnfiledSummaries};
use super::saved_game::{self, SavedGame, SavedGames};
use super::shape_sets::{ShapeSet, ShapeSets};
use super::studies::{ExportedStudies, KeptStudy};
use super::training::Training;

pub const FILE_NAME: &str = "fangkuai.json";
const APP: &str = "fangkuai";
/// Version 1 had one `game` in place of `games`, no `shapes` or `bin`, and no versions in its documents.
const VERSION: u64 = 2;
const GAMES: &str = "games";
/// This is room for some ten thousand matches.
const MAX_MEGABYTES: u64 = 200;
/// The longest list is that of the reviews, which has one for each round of each match.
const MOST_ENTRIES: usize = 200_000;

/// Why a file was not imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    TooLarge,
    NotJson,
    Foreign,
    Newer,
    /// The part of the file with this title is damaged.
    Damaged(Text),
}

impl From<FileError> for Message {
    fn from(refusal: FileError) -> Message {
        match refusal {
            FileError::TooLarge => text::IMPORT_TOO_LARGE.with([Message::number(MAX_MEGABYTES)]),
            FileError::NotJson => text::IMPORT_NOT_JSON.into(),
            FileError::Foreign => text::IMPORT_FOREIGN.into(),
            FileError::Newer => text::IMPORT_NEWER.into(),
            FileError::Damaged(part) => text::IMPORT_DAMAGED.with([part.into()]),
        }
    }
}

fn written<D: Document>((document, fields): (D, Fields)) -> Value {
    fields.close(document.write(), D::VERSION)
}

fn add<D: Document>(archive: &mut Value, store: &mut Store) {
    archive[D::NAME] = written(store.open::<D>(D::NAME));
}

/// All that the database has, oldest first.
#[derive(Default)]
pub struct Rows {
    pub matches: Vec<KeptMatch>,
    pub summaries: Vec<ReviewSummary>,
    pub studies: Vec<KeptStudy>,
}

pub fn export(store: &mut Store, Rows { matches, mut summaries, studies }: Rows) -> String {
    let mut archive = json!({ "app": APP, "version": VERSION });
    for add in [
        add::<Settings>,
        add::<Bests>,
        add::<Coach>,
        add::<ShapeSets>,
        add::<Bin>,
        add::<Course>,
        add::<DailyResults>,
        add::<Player>,
        add::<Training>,
        add::<Bookmarks>,
        add::<Achievements>,
    ] {
        add(&mut archive, store);
    }
    let (Claims { names, removed, .. }, fields) = store.open(Claims::NAME);
    summaries
        .retain(|summary| summary.source.as_ref().is_none_or(|source| !removed.contains(&source.match_id)));
    archive[Claims::NAME] = written((Claims { names, removed: Vec::new(), unfiled: matches }, fields));
    archive[UnfiledSummaries::NAME] =
        written((UnfiledSummaries(summaries), store.open::<UnfiledSummaries>(UnfiledSummaries::NAME).1));
    archive[ExportedStudies::NAME] = written((ExportedStudies(studies), Fields::default()));
    archive[History::NAME] = written(history::open_all(store));
    let SavedGames { offered, put_aside } = SavedGames::load(store);
    let games =
        offered.into_iter().chain(put_aside).map(|saved| written(store.open::<SavedGame>(&saved.name)));
    archive[GAMES] = games.collect();
    archive.to_string()
}

pub fn check_size(bytes: u64) -> Result<(), FileError> {
    if bytes > MAX_MEGABYTES * 1_000_000 { Err(FileError::TooLarge) } else { Ok(()) }
}

/// One of a file's documents.
struct Part<D> {
    document: D,
    fields: Fields,
}

impl<D: Document> Part<D> {
    /// Reads one document. An entry from a newer build is kept aside, but a damaged one casts doubt on the whole file.
    fn read(part: Value, title: Text) -> Result<Part<D>, FileError> {
        let damaged = FileError::Damaged(title);
        let Value::Object(mut part) = part else { return Err(damaged) };
        if part.values().filter_map(Value::as_array).any(|list| list.len() > MOST_ENTRIES) {
            return Err(damaged);
        }
        part.entry("version").or_insert(json!(1));
        let mut fields =
            Fields::open(Value::Object(part), D::VERSION, D::MIGRATIONS).map_err(|read_error| {
                match read_error {
                    ReadError::Newer => FileError::Newer,
                    ReadError::Damaged => damaged,
                }
            })?;
        let document = D::read(&mut fields);
        if fields.read_error == Some(ReadError::Damaged) {
            Err(damaged)
        } else {
            Ok(Part { document, fields })
        }
    }

    /// Reads a document that older files lack, as empty if it is missing.
    fn read_if_there(part: Value, title: Text) -> Result<Part<D>, FileError> {
        Part::read(if part.is_null() { json!({}) } else { part }, title)
    }

    fn merge_into(self, store: &mut Store, merge: impl FnOnce(&mut D, D)) {
        let (mut own, mut fields) = store.open::<D>(D::NAME);
        merge(&mut own, self.document);
        fields.adopt_aside(self.fields);
        _ = store.close(D::NAME, &own, fields);
    }
}

/// Refuses a damaged replay. One from a newer build passes, since it may well be valid.
fn check_replay<T>(decoded: Result<T, Error>, title: Text) -> Result<(), FileError> {
    if decoded.is_err_and(|error| !error.fault.is_newer()) { Err(FileError::Damaged(title)) } else { Ok(()) }
}

fn check_records(records: &[Record], title: Text) -> Result<(), FileError> {
    records
        .iter()
        .filter_map(|record| record.replay.as_deref())
        .try_for_each(|code| check_replay(Replay::decode(code), title))
}

/// A file that has been read and checked whole.
struct Archive {
    settings: Part<Settings>,
    bests: Part<Bests>,
    history: Part<History>,
    coach: Part<Coach>,
    shapes: Part<ShapeSets>,
    bin: Part<Bin>,
    course: Part<Course>,
    daily_results: Part<DailyResults>,
    matches: Part<Claims>,
    player: Part<Player>,
    summaries: Part<UnfiledSummaries>,
    training: Part<Training>,
    bookmarks: Part<Bookmarks>,
    studies: Part<ExportedStudies>,
    achievements: Part<Achievements>,
    games: Vec<Part<SavedGame>>,
}

impl Archive {
    fn read(mut archive: Value) -> Result<Archive, FileError> {
        if archive["app"] != APP {
            return Err(FileError::Foreign);
        }
        match archive["version"].as_u64() {
            Some(1) => {
                archive[GAMES] = json!([archive[SavedGame::NAME]]);
                archive[ShapeSets::NAME] = json!({});
                archive[Bin::NAME] = json!({});
            }
            Some(VERSION) => {}
            Some(0) | None => return Err(FileError::Damaged(text::PART_VERSION)),
            Some(_) => return Err(FileError::Newer),
        }
        let Value::Array(games) = archive[GAMES].take() else {
            return Err(FileError::Damaged(text::PART_GAMES));
        };
        let archive = Archive {
            settings: Part::read(archive[Settings::NAME].take(), text::PART_SETTINGS)?,
            bests: Part::read(archive[Bests::NAME].take(), text::PART_BESTS)?,
            history: Part::read(archive[History::NAME].take(), text::PART_HISTORY)?,
            coach: Part::read(archive[Coach::NAME].take(), text::PART_COACH)?,
            shapes: Part::read(archive[ShapeSets::NAME].take(), text::PART_SHAPES)?,
            bin: Part::read(archive[Bin::NAME].take(), text::PART_BIN)?,
            course: Part::read_if_there(archive[Course::NAME].take(), text::PAGE_LEARN)?,
            daily_results: Part::read_if_there(archive[DailyResults::NAME].take(), text::PAGE_DAILY)?,
            matches: Part::read_if_there(archive[Claims::NAME].take(), text::ANALYSIS_MATCHES)?,
            player: Part::read_if_there(archive[Player::NAME].take(), text::PAGE_PEOPLE)?,
            summaries: Part::read_if_there(archive[UnfiledSummaries::NAME].take(), text::PAGE_INSIGHTS)?,
            training: Part::read_if_there(archive[Training::NAME].take(), text::MENU_TRAIN)?,
            bookmarks: Part::read_if_there(archive[Bookmarks::NAME].take(), text::ONLINE_BOOKMARKS)?,
            studies: Part::read_if_there(archive[ExportedStudies::NAME].take(), text::PAGE_STUDIES)?,
            achievements: Part::read_if_there(archive[Achievements::NAME].take(), text::PAGE_GOALS)?,
            games: games
                .into_iter()
                .map(|game| Part::read(game, text::PART_GAMES))
                .collect::<Result<_, _>>()?,
        };
        check_records(&archive.bests.document.0, text::PART_BESTS)?;
        check_records(&archive.history.document.0, text::PART_HISTORY)?;
        for kept in &archive.matches.document.unfiled {
            check_replay(MatchRecord::decode(&kept.code), text::ANALYSIS_MATCHES)?;
        }
        let is_damaged = |kept: &KeptStudy| {
            Study::decode(&kept.code).is_err_and(|error| error.fault != StudyFault::StudyTooNew)
        };
        if archive.studies.document.0.iter().any(is_damaged) {
            return Err(FileError::Damaged(text::PAGE_STUDIES));
        }
        for Part { document: SavedGame(game), fields } in &archive.games {
            match game {
                Some(game) => check_replay(game.unpack(), text::PART_GAMES)?,
                None if fields.read_error.is_some() => return Err(FileError::Newer),
                None => {}
            }
        }
        Ok(archive)
    }
}

pub struct Imported {
    /// The id in the bin of the settings that the file replaced, if they were different.
    pub replaced_settings: Option<u32>,
    /// The write of its matches, reviews and studies, if it has any. They are not safe until that has been answered.
    pub write: Option<RequestId>,
}

/// Takes the file's settings, and merges the rest. Nothing is written unless the whole file is valid.
pub fn import(store: &mut Store, json: &str) -> Result<Imported, FileError> {
    let Archive {
        settings,
        bests,
        history,
        coach,
        shapes,
        bin,
        course,
        daily_results,
        matches,
        player,
        mut summaries,
        training,
        bookmarks,
        studies,
        achievements,
        games,
    } = Archive::read(json.parse().map_err(|_| FileError::NotJson)?)?;
    bests.merge_into(store, Bests::merge);
    history::merge(store, history.document, history.fields);
    coach.merge_into(store, Coach::merge);
    bin.merge_into(store, Bin::merge);
    course.merge_into(store, Course::merge);
    daily_results.merge_into(store, DailyResults::merge);
    let studies: Vec<_> = studies.document.0.iter().map(Entry::put).collect();
    let studies = (!studies.is_empty()).then(|| store.library.write(studies));
    let write = filing::file_all(store, &matches.document.unfiled, std::mem::take(&mut summaries.document.0))
        .or(studies);
    matches.merge_into(store, |own, theirs| theirs.names.iter().for_each(|name| own.add_name(name)));
    player.merge_into(store, Player::merge);
    // Only what the file had set aside is left to keep.
    summaries.merge_into(store, |_, _| {});
    training.merge_into(store, Training::merge);
    achievements.merge_into(store, Achievements::merge);
    let date = store.device().date();
    bookmarks.merge_into(store, |own, theirs| own.merge(theirs, date));
    saved_game::merge(store, games.into_iter().filter_map(|part| part.document.0).collect());

    // The set that the file's settings had in use stays a set of its own, unless there is none in use here.
    let their_set = settings.document.shapes.clone();
    let own_set = store.load::<Settings>().shapes;
    let has_set_in_use = !own_set.is_empty();
    let spare = (has_set_in_use && !their_set.is_empty() && their_set != own_set).then(|| ShapeSet {
        id: 0,
        name: String::new(),
        code: their_set.clone(),
    });
    shapes.merge_into(store, |own, theirs| {
        theirs.0.into_iter().take(ShapeSets::MOST).chain(spare).for_each(|set| own.add(set))
    });
    let replaced_settings = bin::replace_preferences(store, settings.document.clone());
    if !has_set_in_use {
        settings.merge_into(store, |own, _| own.shapes = their_set);
    }
    Ok(Imported { replaced_settings, write })
}

//! The matches and reviews in the database: many at once, removed and brought back, and moved there from documents.

use std::rc::Rc;

use serde_json::{Value, json};
use tetris_core::MatchRecord;
use tetris_play::model::Model;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use super::whole_matches::{ann_and_bo, showing, status, watch};
use crate::engine::upload::{ImportError, ImportResult};
use crate::screens::Page;
use crate::screens::analysis::{Analysis, Command};
use crate::screens::insights::Insights;
use crate::screens::moment::MomentScreen;
use crate::screens::report::{self, Report};
use crate::screens::settings::{self, SettingsScreen};
use crate::screens::trainer::Trainer;
use crate::store::database::{Row, Table};
use crate::store::library::Entry;
use crate::store::matches::KeptMatch;
use crate::store::review_summaries::ReviewSummary;
use crate::{Device, Event};

const JULY: u64 = 1_784_700_000_000;

fn matches(count: u32) -> impl Iterator<Item = MatchRecord> {
    (0..count).map(|index| ann_and_bo(2 * index))
}

fn analysis(tab: &Tab) -> &Analysis {
    tab.screen()
}

fn counts(tab: &Tab) -> (u32, u32) {
    (analysis(tab).matches.total, analysis(tab).removed.total)
}

/// Imports a match as Ann's, reviews her first round, and goes back to the analysis screen.
fn review_as_ann(tab: &mut Tab) {
    tab.drop_matches(matches(1));
    tab.command::<Report>(report::Command::Claim(Some(0)));
    tab.command::<Report>(report::Command::Review(0));
    tab.answer_all();
    tab.back();
    tab.back();
}

/// Returns whether any puzzle or lost round is waiting, and how many games Insights rests on before it reviews any more.
fn coaching(tab: &mut Tab) -> (bool, usize) {
    tab.open_page(Page::Puzzles);
    let has_puzzles = tab.app.screen::<Trainer>().is_some() || tab.app.screen::<MomentScreen>().is_some();
    if has_puzzles {
        tab.back();
    }
    tab.open_page(Page::Insights);
    let games = tab.screen::<Insights>().summaries.len();
    tab.requests.clear();
    tab.back();
    (has_puzzles, games)
}

#[test]
fn a_hundred_files_are_all_kept_and_each_is_accounted_for() {
    let mut tab = Tab::new();
    tab.drop_matches(matches(3));
    assert_eq!(status(&tab), "3 matches were imported.");
    tab.drop_files(
        (0..100).map(|index| format!("{index}.ttrm")).chain(["broken.ttrm".into(), "keys.ttc".into()]),
    );
    for (index, record) in matches(100).enumerate() {
        assert_eq!((status(&tab), tab.uploads.len()), (format!("Reading {} of 102…", index + 1), 1));
        tab.read_as(ImportResult::Match { record, date: None, left_out: Vec::new() });
    }
    tab.read_as(ImportResult::Refused(ImportError { fault: "CutShort".into(), details: Vec::new() }));
    assert_eq!(
        status(&tab),
        "97 matches were imported. 3 were here already. 2 files could not be imported whole."
    );
    let faults = tab.app.context().imports.faults();
    assert_eq!(faults.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["broken.ttrm", "keys.ttc"]);

    tab.reload();
    tab.open_page(Page::Analysis);
    assert_eq!((counts(&tab), analysis(&tab).matches.listed.len()), ((100, 0), 20));
    while analysis(&tab).matches.has_more() {
        tab.command::<Analysis>(Command::ListMoreMatches);
    }
    assert_eq!(analysis(&tab).matches.listed.len(), 100);
}

#[test]
fn an_import_goes_on_after_its_screen_is_left_and_takes_the_player_nowhere() {
    for count in [1, 3] {
        let mut tab = Tab::new();
        tab.drop_files((0..count).map(|index| index.to_string()));
        tab.back();
        matches(count)
            .for_each(|record| tab.read_as(ImportResult::Match { record, date: None, left_out: Vec::new() }));
        assert!(tab.is_at_menu() && tab.notice().contains("import has finished"), "{}", tab.notice());
        assert_eq!(tab.device.entries::<KeptMatch>().len(), count as usize);
    }
}

#[test]
fn an_imported_match_has_its_own_date_everywhere_however_often_it_is_dropped() {
    let mut tab = Tab::new();
    for date in [None, Some(JULY), Some(JULY), None] {
        tab.drop_files(["a.ttrm".into()]);
        tab.read_as(ImportResult::Match { record: ann_and_bo(1), date, left_out: Vec::new() });
    }
    tab.command::<Report>(report::Command::Claim(Some(0)));
    tab.command::<Report>(report::Command::Review(0));
    tab.answer_all();
    tab.open_page(Page::Insights);
    tab.answer_all();
    let dates: Vec<_> = tab.screen::<Insights>().summaries.iter().map(|summary| summary.at).collect();
    assert_eq!(dates, [JULY, JULY + 2]);
    tab.open_page(Page::Analysis);
    assert_eq!((counts(&tab), analysis(&tab).matches.listed[0].1.at), ((1, 0), Some(JULY)));
}

#[test]
fn the_mistakes_of_a_name_that_was_claimed_wrongly_go_with_it() {
    let mut tab = Tab::new();
    review_as_ann(&mut tab);
    for (name, expected) in [("ann", (true, 1)), ("Bo", (false, 0)), ("ANN", (true, 1))] {
        tab.command::<Analysis>(Command::SetNames(name.into()));
        assert_eq!(coaching(&mut tab), expected, "{name}");
    }
}

#[test]
fn a_removed_match_takes_its_coaching_along_and_is_brought_back_until_it_is_deleted() {
    let mut tab = Tab::new();
    review_as_ann(&mut tab);
    tab.command::<Analysis>(Command::Remove(0));
    tab.event(Event::Command(crate::Command::AcceptOffer));
    assert_eq!((counts(&tab), coaching(&mut tab)), ((1, 0), (true, 1)));

    let file = tab.export().to_string();
    tab.command::<Analysis>(Command::Remove(0));
    tab.import(&file);
    tab.reload();
    tab.open_page(Page::Analysis);
    assert_eq!((counts(&tab), coaching(&mut tab)), ((0, 1), (false, 0)));
    tab.command::<Analysis>(Command::BringBack(0));
    assert_eq!((counts(&tab), coaching(&mut tab)), ((1, 0), (true, 1)));

    tab.command::<Analysis>(Command::Remove(0));
    tab.command::<Analysis>(Command::Delete(0));
    assert_eq!((counts(&tab), coaching(&mut tab)), ((0, 0), (false, 0)));
    assert!(tab.device.database.borrow().is_empty() && tab.device.document("coach")["puzzles"] == json!([]));
    assert!(tab.device.document("coach")["lostRounds"].is_null());
}

#[test]
fn a_match_that_was_played_here_stays_the_players_own_when_its_file_or_link_is_opened() {
    let device = FakeDevice::with(&[]);
    let kept = KeptMatch { at: JULY, code: ann_and_bo(1).encode().unwrap(), borrowed: Some(0) };
    device.database.borrow_mut().insert((Table::Matches, kept.id()), kept.to_row());
    let turned = ann_and_bo(1).with_first_seat(1);
    let mut tab = Tab::open(&device, &format!("#m={}", turned.encode().unwrap()));
    assert!(!tab.screen::<Report>().asks_name);
    watch(&mut tab);
    assert_eq!(
        (showing(&tab).lineup.name(showing(&tab).seat).say(&*english()), showing(&tab).asks_name),
        ("Ann".into(), false)
    );
    tab.drop_matches([turned]);
    assert_eq!(device.entries::<KeptMatch>(), [kept]);
}

#[test]
fn what_could_not_be_stored_is_said_listed_exported_and_stored_once_there_is_room() {
    let mut tab = Tab::new();
    tab.device.is_full.set(true);
    tab.drop_matches(matches(2));
    assert!(tab.notice().contains("Could not save") && tab.app.context().imports.faults().len() == 2);
    assert_eq!((counts(&tab), tab.export()["matches"]["matches"].as_array().unwrap().len()), ((2, 0), 2));
    tab.device.is_full.set(false);
    tab.drop_matches([ann_and_bo(50)]);
    assert_eq!(tab.device.entries::<KeptMatch>().len(), 3);
}

#[test]
fn a_row_from_a_newer_version_is_said_to_be_that_and_is_never_written_over() {
    let mut tab = Tab::new();
    let kept = KeptMatch { at: JULY, code: ann_and_bo(1).encode().unwrap(), borrowed: None };
    let newer = Row { version: 2, ..kept.to_row() };
    tab.device.database.borrow_mut().insert((Table::Matches, kept.id()), newer.clone());
    tab.open_page(Page::Analysis);
    assert!(tab.notice().contains("newer version"), "{}", tab.notice());
    tab.drop_matches([ann_and_bo(1)]);
    assert_eq!(tab.device.database.borrow().values().collect::<Vec<_>>(), [&newer]);
}

#[test]
fn analysis_and_insights_read_no_more_of_two_thousand_matches_than_of_two_hundred() {
    let traffic = |count: u64| {
        let mut tab = Tab::new();
        let row = KeptMatch { at: JULY, code: ann_and_bo(1).encode().unwrap(), borrowed: None }.to_row();
        let rows = (0..count)
            .map(|at| ((Table::Matches, at.to_string()), Row { id: at.to_string(), at, ..row.clone() }));
        tab.device.database.borrow_mut().extend(rows);
        [Page::Analysis, Page::Insights].into_iter().for_each(|page| tab.open_page(page));
        tab.device.traffic.get()
    };
    assert_eq!(traffic(2000), traffic(200));
}

fn released_documents() -> Rc<FakeDevice> {
    let sample = |name| std::fs::read_to_string(format!("../../tests/samples/played-5/{name}.json")).unwrap();
    FakeDevice::with(&[("matches", &sample("matches")), ("studies", &sample("studies"))])
}

#[test]
fn matches_and_reviews_leave_their_documents_only_once_the_database_has_them() {
    let device = released_documents();
    let sizes =
        |matches: &Value, summaries: &Value| [matches, summaries].map(|list| list.as_array().unwrap().len());
    let in_documents = || sizes(&device.document("matches")["matches"], &device.document("studies")["games"]);
    let in_database = || [device.entries::<KeptMatch>().len(), device.entries::<ReviewSummary>().len()];
    let before = in_documents();
    assert!(before.iter().all(|&count| count > 0));

    device.is_full.set(true);
    let archive = Tab::open(&device, "").export();
    assert_eq!(
        [in_documents(), sizes(&archive["matches"]["matches"], &archive["studies"]["games"]), in_database()],
        [before, before, [0; 2]]
    );

    device.is_full.set(false);
    for _ in 0..2 {
        assert_eq!(Tab::open(&device, "").notice(), "");
        assert_eq!([in_documents(), in_database()], [[0; 2], before]);
    }
}

#[test]
fn a_review_that_a_release_stored_is_worked_out_again_and_takes_the_old_ones_place() {
    let mut tab = Tab::new();
    review_as_ann(&mut tab);
    let archive = tab.export();
    let mut old = archive["studies"]["games"][0].clone();
    let right = old["faults"].clone();
    old["faults"] = json!(99);
    old.as_object_mut().unwrap().retain(|name, _| !["edition", "source"].contains(&name.as_str()));
    let studies = json!({ "version": 1, "games": [old] });
    let mut tab = Tab::open(
        &FakeDevice::with(&[("matches", &archive["matches"].to_string()), ("studies", &studies.to_string())]),
        "",
    );
    assert_eq!(tab.export()["studies"]["games"][0]["source"]["name"], "Ann");
    tab.open_page(Page::Insights);
    assert_eq!((tab.screen::<Insights>().summaries.len(), tab.screen::<Insights>().games_left()), (0, 2));
    tab.answer_all();
    let summaries = tab.device.entries::<ReviewSummary>();
    assert_eq!((summaries.len(), json!(summaries[0].finesse_faults)), (2, right));
}

#[test]
fn another_tab_hears_of_a_new_match() {
    let mut first = Tab::new();
    let mut second = Tab::open(&first.device, "");
    second.open_page(Page::Analysis);
    let keys = first.device.keys();
    first.drop_matches(matches(1));
    assert_ne!(first.device.keys(), keys, "only a change in localStorage raises an event");
    second.event(Event::StorageChanged);
    assert!(counts(&second) == (1, 0) && !second.app.is_loading());
}

#[test]
fn a_file_that_is_refused_is_named_though_it_was_dropped_on_a_match() {
    let mut tab = Tab::new();
    tab.drop_matches(matches(1));
    tab.drop_files(["keys.ttc".into()]);
    assert!(status(&tab).contains("Import it in Settings"), "{}", status(&tab));
}

#[test]
fn an_exported_file_is_said_to_be_imported_only_once_it_is_stored_and_spoils_no_fuller_copy() {
    let (whole, mut elsewhere, mut tab) = (ann_and_bo(1), Tab::new(), Tab::new());
    let mut rounds = whole.rounds().to_vec();
    rounds[2].games.clear();
    elsewhere.drop_matches([MatchRecord::new(whole.players().to_vec(), rounds).unwrap()]);
    tab.drop_matches([whole.clone()]);
    tab.open_page(Page::Settings);
    tab.app.command::<SettingsScreen>(settings::Command::Import(Ok(elsewhere.export().to_string())));
    assert!(tab.app.is_importing() && tab.notice().is_empty());
    tab.elapse(100);
    assert!(!tab.app.is_importing() && tab.notice().starts_with("Imported"));
    assert_eq!(tab.device.entries::<KeptMatch>()[0].record(), Some(whole));
}

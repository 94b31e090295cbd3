//! Rooms of many: teams, targets, what a spectator sees, and the end.

use tetris_net::{Format, GameType, RoomRules, Target};

use super::club::Club;
use super::english;
use crate::context::place::Place;
use crate::screens::room::{Command, Room, RoundBoards, can_start_without_others};
use crate::stats::places::PlaceRow;

fn playing(players: u32, rules: RoomRules) -> Club {
    let mut club = Club::of(players, "room=abcd");
    club.tabs[0].command::<Room>(Command::SetRules(rules));
    club.elapse(100);
    club.tabs.iter_mut().for_each(|tab| tab.command::<Room>(Command::Ready(true)));
    club.elapse(2200);
    club
}

fn table(club: &Club, tab: usize) -> RoundBoards<'_> {
    club.tabs[tab].screen::<Room>().boards().unwrap()
}

#[test]
fn the_view_leaves_a_board_that_is_out_and_goes_to_the_one_in_danger_unless_one_is_chosen() {
    let mut club = playing(4, RoomRules::new(GameType::Versus, 1));
    club.add("room=abcd&view=screen");
    club.tabs[2].press("Space Space Space Space");
    club.tabs[0].top_out();
    club.elapse(3000);
    assert_eq!([0, 1, 4].map(|tab| table(&club, tab).middle()), [2, 1, 2]);
    club.tabs[0].command::<Room>(Command::Choose(3));
    club.elapse(10_000);
    assert_eq!([0, 4].map(|tab| table(&club, tab).middle()), [3, 2]);
    assert_eq!((club.report(4).seat, club.tabs[4].app.place().unwrap().1), (None, true));
    assert!(matches!(club.tabs[0].app.place(), Some((Place::Room(_), false))));
}

#[test]
fn a_match_of_many_ends_in_places_and_not_in_a_row_of_noughts() {
    let mut club = playing(4, RoomRules::new(GameType::Versus, 1));
    for tab in [1, 3, 0] {
        club.tabs[tab].top_out();
        club.elapse(3000);
    }
    let ending = club.tabs[3].screen::<Room>().ending.as_ref().unwrap();
    let own =
        |rows: Vec<PlaceRow>| rows.iter().map(|row| (row.place.unwrap(), row.is_own)).collect::<Vec<_>>();
    assert_eq!(own(ending.lineup.side_places()), [(1, false), (2, false), (3, true), (4, false)]);
    assert_eq!((&ending.score, ending.lineup.result().unwrap().say(&*english())), (&None, "3rd of 4".into()));
}

#[test]
fn a_team_shares_its_win_and_a_player_aims_only_at_the_other() {
    let mut club = playing(4, RoomRules { format: Format::Teams(2), ..RoomRules::new(GameType::Versus, 1) });
    for (board, aim) in [(2, Target::Next), (3, Target::Board(3)), (3, Target::Next)] {
        club.tabs[0].command::<Room>(Command::Choose(board));
        assert_eq!(club.tabs[0].screen::<Room>().aim, aim);
    }
    for tab in [0, 1, 3] {
        club.tabs[tab].top_out();
        club.elapse(3000);
    }
    let ending = club.tabs[0].screen::<Room>().ending.as_ref().unwrap();
    assert_eq!(
        (ending.has_won, ending.headline.say(&*english()), ending.score.as_deref()),
        (true, "Red team won".into(), Some("1–0"))
    );
}

#[test]
fn a_match_for_score_shows_who_leads_and_by_how_much() {
    let mut club = playing(2, RoomRules::new(GameType::Ultra, 1));
    club.tabs[1].press("Space");
    club.elapse(2000);
    let lead = |tab| {
        let (words, gap) = table(&club, tab).describe_lead(table(&club, tab).lead().unwrap());
        (words.say(&*english()), gap.unwrap().say(&*english()))
    };
    let (name, score) = (club.tabs[1].screen::<Room>().name(), club.tabs[1].state().score().to_string());
    assert_eq!([lead(0), lead(1)], [(format!("{name} leads"), score.clone()), ("You lead".into(), score)]);
}

#[test]
fn a_player_who_was_left_out_of_a_match_watches_it_and_may_leave_at_once() {
    let mut club = Club::of(3, "room=abcd");
    let can_start = |club: &Club| can_start_without_others(club.tabs[0].screen::<Room>().lobby().unwrap());
    assert!(!can_start(&club));
    club.tabs[1].command::<Room>(Command::Ready(true));
    club.elapse(100);
    assert!(can_start(&club));
    club.tabs[0].command::<Room>(Command::Start);
    club.elapse(100);
    assert!(club.tabs[2].screen::<Room>().shows_round());
    club.tabs[2].back();
    assert!(club.tabs[2].is_at_menu());
}

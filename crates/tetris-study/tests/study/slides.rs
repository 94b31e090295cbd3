//! Stepping through a study, a replay and a match.

use tetris_core::{MatchRecord, Mode, Player, Round};
use tetris_study::slides::{Slides, Unreadable};
use tetris_study::{Cursor, Fault, Study};

use crate::support::{chapter, dropped, pose};

#[test]
fn a_diagram_opens_on_its_first_page_with_its_piece() {
    let slides = Slides::read("#f=v115@vhF2OJzkBifB0sB9tBXjB").unwrap();
    assert_eq!(slides.line().len(), 6);
    assert_eq!(slides.boards()[0].piece.unwrap().kind().letter(), 'J');
}

#[test]
fn a_link_opens_in_a_variation_or_as_near_as_there_is() {
    let mut second = chapter("", "", &["IIII"]);
    second.play(0, pose("I/I/I/I/./."));
    let study = Study { title: String::new(), chapters: vec![chapter("", "", &[]).into(), second.into()] };
    let open = |chapter, step| Slides::read(&study.fragment(Cursor { chapter, step })).unwrap();
    assert_eq!((open(1, 2).line(), open(1, 0).rows(), open(0, 0).rows()), (vec![0, 2], 6, 4));
    assert_eq!(open(9, 99).at(), Cursor { chapter: 1, step: 1 });
}

#[test]
fn a_match_shows_every_board_at_the_first_ones_move() {
    let round = |queue| Round::new(vec![dropped(Mode::Versus, queue), dropped(Mode::Versus, "III")], Some(0));
    let rounds = vec![round("T"), Round::new(Vec::new(), Some(1)), round("OOO")];
    let code =
        MatchRecord::new(vec![Player::named("A"), Player::named("B")], rounds).unwrap().encode().unwrap();
    let slides = Slides::read(&format!("#m={code}&round=2&move=2")).unwrap();
    assert_eq!((slides.at(), slides.rows()), (Cursor { chapter: 2, step: 2 }, 6));
    assert_eq!(Vec::from_iter(slides.boards().iter().map(|slide| slide.height())), [4, 2]);
}

#[test]
fn what_cannot_be_shown_is_named() {
    let replay = dropped(Mode::Original, "").encode().unwrap();
    assert_eq!(Slides::read(&replay).unwrap().line(), [0]);
    assert!(matches!(Slides::read(&replay[..replay.len() - 2]), Err(Unreadable::Game(_))));
    assert_eq!(Slides::read("#f=v115@Rh").err(), Some(Unreadable::Study(Fault::DiagramCutShort.into())));
    assert_eq!(Slides::read("").err(), Some(Unreadable::Study(Fault::NotAStudy.into())));
}

//! Writing a study in Practice, keeping it, and sharing it.

use std::collections::BTreeSet;

use oorandom::Rand32;
use tetris_core::{Mode, Playback};
use tetris_study::fumen::{self, Diagram};
use tetris_study::picture::Format;
use tetris_study::{Cursor, Pieces, Study, Task};

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::effect::{FetchFailed, Fetched};
use crate::context::route::Route;
use crate::screens::practice::Command::*;
use crate::screens::practice::{Command, Practice, Question, Tool, Words};
use crate::screens::review::{self, Review};
use crate::screens::studies::{self, Studies};
use crate::screens::viewer::{self, Viewer};
use crate::screens::{Page, menu};
use crate::store::ownership::Owner;
use crate::store::studies::{KeptStudy, RemovedStudy};
use crate::{Clip, Event};

/// Six pieces, one on each page.
const DIAGRAM: &str = "v115@vhF2OJzkBifB0sB9tBXjB";

fn fetched(path: &str, answer: Result<String, FetchFailed>) -> Event {
    Event::Fetched(Fetched { path: path.into(), answer })
}

impl Tab {
    pub fn practising(queue: &str) -> Tab {
        let mut tab = Tab::new();
        tab.play(Mode::Practice);
        tab.edit([SetQueue(queue.into())]);
        tab
    }

    pub fn edit(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.command::<Practice>(command));
    }

    pub fn practice(&self) -> &Practice {
        self.screen()
    }

    pub fn comment(&mut self, words: &str) {
        self.edit([Write(Words::Comment, words.into())]);
    }

    /// Taps each cell with the brush.
    pub fn tap_cells(&mut self, cells: &[(i32, i32)]) {
        self.edit(cells.iter().flat_map(|&(x, y)| [PutBrushDown(x, y), LiftBrush]));
    }

    /// The latest copy, as an address's fragment or as text.
    pub fn take_copied(&mut self) -> String {
        match self.copied.take().expect("nothing was copied") {
            Clip::Link(fragment) => format!("#{fragment}"),
            Clip::Text(text) => text,
            other => panic!("{other:?}"),
        }
    }

    fn kept(&self) -> Vec<Study> {
        self.device.entries::<KeptStudy>().iter().map(|kept| Study::decode(&kept.code).unwrap()).collect()
    }

    fn open_latest_study(&mut self) {
        self.open_page(Page::Studies);
        self.command::<Studies>(studies::Command::Open(0));
    }
}

#[test]
fn a_board_becomes_a_study_at_its_first_comment_and_is_saved_as_it_is_typed() {
    let mut tab = Tab::practising("OIT");
    tab.press("Space");
    assert_eq!(tab.kept(), []);
    ["N", "Ne", "Neat"].into_iter().for_each(|typed| tab.comment(typed));
    assert_eq!(tab.kept(), [tab.practice().study().clone()]);
    tab.press("KeyU");
    assert_eq!(
        (tab.practice().words(Words::Comment), tab.state().pieces()),
        ("", 1),
        "a sentence is one step"
    );
    tab.press("KeyY");
    tab.reload();
    assert!(tab.screen::<menu::Menu>().saved.of(Mode::Practice).is_none());
    tab.open_latest_study();
    tab.edit([TurnPage(1)]);
    assert_eq!(
        (tab.practice().words(Words::Comment), tab.practice().known_pieces().letters().split_at(2).0),
        ("Neat", "IT")
    );
}

#[test]
fn going_back_and_playing_makes_a_variation_but_undo_takes_a_move_away() {
    let mut tab = Tab::practising("OIT");
    tab.press("Space KeyU ArrowLeft Space");
    assert_eq!((tab.practice().chapter().steps().len(), tab.kept().len()), (2, 0));
    tab.edit([TurnPage(-1)]);
    tab.press("ArrowLeft Space");
    assert_eq!(tab.practice().at().step, 1, "the same move follows the line");
    tab.edit([TurnPage(-1)]);
    tab.press("KeyC Space");
    assert_eq!(Vec::from_iter(tab.kept()[0].chapters[0].children(0)), [1, 2]);
    tab.edit([Promote, TurnVariation(1)]);
    assert_eq!(tab.state().board().rows(), ["...OO.....", "...OO....."]);
    assert_eq!(tab.practice().chapter().step(1).piece.unwrap().piece.letter(), 'I');
}

#[test]
fn four_cells_place_a_piece_and_others_are_refused() {
    let mut tab = Tab::practising("");
    tab.edit([ChooseTool(Tool::Place)]);
    tab.tap_cells(&[(0, 0), (1, 0), (5, 5), (5, 5), (2, 0), (0, 1)]);
    assert_eq!(tab.state().board().rows(), ["J.........", "JJJ......."]);
    tab.tap_cells(&[(4, 0), (5, 0), (6, 0), (8, 0)]);
    assert!(tab.notice().contains("do not make a piece") && tab.practice().chapter().steps().len() == 2);
    tab.edit([ChooseTool(Tool::Mark), PutBrushDown(0, 0), DragBrush(2, 0), LiftBrush, Mirror]);
    assert_eq!(tab.kept()[0].chapters[0].step(1).marks, [(9, 0), (8, 0), (7, 0)]);
    assert_eq!(tab.state().board().rows(), [".........L", ".......LLL"]);
}

#[test]
fn a_diagram_is_copied_as_it_came_and_its_own_piece_is_drawn() {
    let commented = Diagram::read(DIAGRAM).unwrap();
    let commented = (1..)
        .zip(commented.pages())
        .map(|(number, page)| fumen::Page { comment: format!("第 {number} 页"), ..page });
    let code = fumen::write(commented).unwrap();
    let mut tab = Tab::open(&FakeDevice::with(&[]), &format!("#f={code}"));
    let first = Diagram::read(DIAGRAM).unwrap().first_page().piece.unwrap();
    assert_eq!(
        (tab.practice().marks()[0].0, tab.state().piece().unwrap().kind()),
        (first.to_piece(), first.piece.kind())
    );
    assert_eq!((tab.practice().words(Words::Comment), tab.practice().page_numbers()), ("第 1 页", (1, 6)));
    tab.edit([TurnPage(1), CopyDiagram]);
    assert_eq!((tab.take_copied(), tab.practice().page_numbers(), tab.kept().len()), (code, (2, 6), 0));
}

#[test]
fn what_fumen_cannot_hold_is_named_before_anything_is_copied() {
    let mut tab = Tab::practising("O");
    tab.edit([Write(Words::StudyTitle, "Mine".into()), CopyDiagram]);
    assert_eq!(
        (tab.practice().losses().unwrap().say(&*english()), &tab.copied),
        ("Fumen cannot hold: titles".into(), &None)
    );
    tab.edit([CopyDiagram]);
    assert!(tab.take_copied().starts_with("v115@"));
}

#[test]
fn a_link_to_ones_own_study_is_edited_as_a_copy_and_two_tabs_keep_both_results() {
    let mut tab = Tab::practising("O");
    tab.comment("First");
    tab.edit([CopyLink]);
    let link = tab.take_copied();
    tab.comment("Second");
    let mut other = Tab::open(&tab.device, &link);
    other.press("Space");
    assert_eq!(tab.kept().len(), 1, "to play on a link keeps no study");
    other.comment("Theirs");
    let mut third = Tab::open(&tab.device, "");
    third.open_latest_study();
    third.comment("Third");
    other.comment("Fourth");
    assert_eq!(Vec::from_iter(tab.kept().iter().map(Study::name)), ["Second", "Third", "First"]);
    assert_eq!(tab.kept()[2].chapters[0].step(1).comment, "Fourth");
}

#[test]
fn what_is_deleted_or_removed_can_be_brought_back() {
    let mut tab = Tab::practising("OO");
    tab.press("Space Space");
    tab.comment("Hours of work");
    let whole = tab.practice().study().clone();
    tab.edit([DeleteChapter]);
    tab.reload();
    tab.open_page(Page::Studies);
    for command in [studies::Command::Remove(0), studies::Command::Delete(0), studies::Command::BringBack(0)]
    {
        tab.command::<Studies>(command);
    }
    assert_eq!((tab.kept(), tab.device.entries::<RemovedStudy>()), (vec![whole], vec![]));
}

#[test]
fn studies_are_exported_and_imported_once() {
    let mut tab = Tab::practising("O");
    tab.comment("Mine");
    tab.go_to_menu();
    let (file, mut other) = (tab.export().to_string(), Tab::new());
    (0..2).for_each(|_| _ = other.import(&file));
    assert_eq!(other.kept(), tab.kept());
    assert!(other.import(&file.replace("fs1-A", "fs1-B")).contains("Studies"));
}

#[test]
fn a_study_that_cannot_be_stored_is_stored_with_the_next_change_that_can() {
    let mut tab = Tab::practising("O");
    tab.comment("One");
    tab.device.is_full.set(true);
    tab.comment("Two");
    assert!(tab.notice().starts_with("Could not save") && tab.kept()[0].name() == "One");
    tab.device.is_full.set(false);
    tab.comment("Three");
    assert_eq!(Vec::from_iter(tab.kept().iter().map(Study::name)), ["Three"]);
}

#[test]
fn a_short_link_is_made_and_opened_by_way_of_the_server() {
    let mut tab = Tab::practising("OI");
    tab.device.has_server.set(true);
    tab.press("Space");
    tab.comment("Shared");
    tab.edit([CopyShortLink, CopyShortLink]);
    let [(_, Some(posted))] = &tab.fetches.clone()[..] else { panic!("one request is made") };
    tab.event(fetched("api/studies", Ok("abcdef234567".into())));
    let link = tab.take_copied();
    assert_eq!(link, "#study=abcdef234567&move=1");

    let mut reader = Tab::open(&tab.device, &link);
    assert_eq!(reader.fetches, [("api/studies/abcdef234567".into(), None)]);
    reader.event(fetched("api/studies/abcdef234567", Ok(posted.lines().nth(1).unwrap().into())));
    assert_eq!((reader.practice().words(Words::Comment), reader.app.shows_link()), ("Shared", true));
    let mut late = Tab::open(&tab.device, &link);
    late.event(fetched("api/studies/abcdef234567", Err(FetchFailed { status: Some(404) })));
    assert!(late.notice().contains("no study"));
    assert!(Tab::open(&FakeDevice::with(&[]), &link).notice().contains("only on the site"));
}

#[test]
fn a_damaged_or_newer_link_is_refused_with_its_reason() {
    let code = Study::default().encode();
    for (bad, reason) in [(code[..20].into(), "cut short"), (code.replace("fs1", "fs9"), "newer version")] {
        let tab = Tab::open(&FakeDevice::with(&[]), &format!("#study={bad}"));
        assert!(tab.is_at_menu() && tab.notice().contains(reason), "{}", tab.notice());
    }
}

#[test]
fn a_moment_of_a_replay_or_a_review_becomes_a_chapter() {
    let mut tab = Tab::new();
    tab.play(Mode::Marathon);
    tab.press("Space Space Space Space");
    let game = tab.app.top().stage().unwrap().own().replay().clone();
    let mut playback = Playback::new(game.clone());
    playback.seek_piece(2);
    tab.event(Event::Pasted(format!("#r={}&move=2", game.encode().unwrap())));
    tab.command::<Viewer>(viewer::Command::AddToStudy);
    tab.command::<Studies>(studies::Command::New);
    assert_eq!(
        (tab.state().board(), &*tab.practice().chapter().title),
        (playback.state().board(), "Marathon · piece 3")
    );

    tab.has_real_coach = true;
    tab.go(Route::Review(game, Owner::Other));
    tab.answer_all();
    let graded = tab.screen::<Review>().graded().unwrap().clone();
    tab.command::<Review>(review::Command::AddToStudy);
    tab.command::<Studies>(studies::Command::Open(0));
    let chapter = &tab.kept()[0].chapters[1];
    let moves = chapter.children(0).map(|index| chapter.step(index).piece.unwrap().to_piece());
    assert_eq!(Vec::from_iter(moves), [graded.best, graded.played]);
}

#[test]
fn any_move_can_be_graded() {
    let mut tab = Tab::practising("OOOOOOO");
    tab.press("Space ArrowLeft Space");
    tab.edit([GradeMove]);
    tab.answer();
    assert!(tab.practice().status().unwrap().message.say(&*english()).contains("hole"));
    assert_eq!(tab.practice().marks().len(), 1, "the better move is outlined");
}

#[test]
fn garbage_that_rises_is_a_page_of_its_own() {
    let mut tab = Tab::practising("OO");
    tab.edit([SetGarbage("2".into())]);
    tab.press("Space");
    let risen = tab.state().board().clone();
    tab.edit([TurnPage(-9)]);
    tab.press("Space");
    assert_eq!(
        (tab.state().board(), tab.practice().chapter().steps().len(), risen.stack_height()),
        (&risen, 3, 4)
    );
}

#[test]
fn a_shuffle_leaves_a_studys_queue_and_a_mirror_keeps_the_pieces_that_were_dealt() {
    let mut tab = Tab::practising("");
    tab.press("KeyC Space");
    let before = tab.practice().known_pieces();
    tab.edit([Mirror]);
    assert_eq!(tab.practice().known_pieces(), before.mirrored());
    tab.edit([SetQueue("OOOOOOO".into()), Keep]);
    let kept = tab.kept();
    tab.press("KeyN");
    assert!(tab.kept() == kept && tab.state().next().any(|piece| piece.kind().letter() != 'O'));
}

#[test]
fn undo_takes_a_paste_back_whole_and_a_line_played_on_one_is_kept_when_it_is_left() {
    let mut tab = Tab::practising("");
    let before = tab.practice().known_pieces();
    tab.event(Event::Pasted(DIAGRAM.into()));
    tab.press("KeyU");
    assert_eq!(tab.practice().known_pieces(), before);
    tab.event(Event::Pasted(DIAGRAM.into()));
    tab.edit([TurnPage(1)]);
    tab.press("Space");
    assert_eq!(tab.kept(), []);
    tab.edit([TurnPage(-1)]);
    assert!(tab.kept()[0].chapters[0].has_variations());
}

#[test]
fn a_copy_that_is_saved_and_edited_leaves_its_twin() {
    let mut tab = Tab::practising("O");
    tab.comment("Mine");
    tab.edit([CopyLink]);
    let mut other = Tab::open(&tab.device.clone(), &tab.take_copied());
    other.edit([Keep, Write(Words::Comment, "Changed".into())]);
    assert_eq!(Vec::from_iter(tab.kept().iter().map(Study::name)), ["Mine", "Changed"]);
}

#[test]
fn a_reload_offers_the_page_that_was_being_written_even_if_its_last_write_was_lost() {
    let mut tab = Tab::practising("OI");
    tab.press("Space");
    tab.comment("Last words");
    tab.device.database.borrow_mut().clear();
    tab.reload();
    tab.event(Event::Command(crate::Command::AcceptOffer));
    assert_eq!((tab.practice().words(Words::Comment), tab.kept().len()), ("Last words", 1));
    tab.go_to_menu();
    tab.reload();
    assert_eq!(tab.notice(), "");
}

#[test]
fn a_page_keeps_its_pieces_and_a_study_that_is_opened_again_finishes_its_bag() {
    let mut tab = Tab::new();
    tab.open_page(Page::Studies);
    tab.command::<Studies>(studies::Command::New);
    tab.press("Space Space Space");
    let in_view = Pieces::in_view(tab.state());
    tab.edit([TurnPage(-1), TurnPage(1)]);
    assert_eq!(Pieces::in_view(tab.state()), in_view);
    tab.go_to_menu();
    tab.open_latest_study();
    tab.edit([TurnPage(3)]);
    let rest_of_bag = |pieces: Pieces| BTreeSet::from_iter(pieces.queue.into_iter().take(4));
    assert_eq!(rest_of_bag(Pieces::in_view(tab.state())), rest_of_bag(in_view));
}

fn random_command(random: &mut Rand32) -> Command {
    let mut below = |end: usize| random.rand_range(0..end as u32) as usize;
    let (x, y, offset) = (below(10) as i32, below(5) as i32, below(5) as isize - 2);
    let tools = [Tool::Place, Tool::Mark, Tool::Colour(tetris_core::Kind::GREY)];
    let commands = [
        ChooseTool(tools[below(3)]),
        PutBrushDown(x, y),
        DragBrush(x, y),
        LiftBrush,
        Wipe,
        SetQueue(["", "TIO", "*p7"][below(3)].into()),
        SetHold("T".into()),
        SetGarbage(y.to_string()),
        ImportDiagram(
            [DIAGRAM, "v115@RhhlHeF8DewwIex5OvhAAAA", "v115@RhhlHeF8DewwIex5svhAAAA"][below(3)].into(),
        ),
        TurnPage(offset),
        TurnPage(offset),
        TurnVariation(offset),
        GoTo(Cursor { chapter: below(3), step: below(9) }),
        Write(Words::Comment, x.to_string()),
        AddPage,
        Promote,
        DeleteStep,
        Mirror,
        AddChapter,
        MoveChapter(offset),
        DeleteChapter,
        SetTask(Some(Task::ALL[below(2) * 5])),
        Ask([Question::Setup, Question::Triples][below(2)]),
        SetPattern("T,*".into()),
        Search,
        AddSolution(0),
        AddChance,
        CopyLink,
        CopyDiagram,
        SavePicture(Format::Svg),
    ];
    commands[below(commands.len())].clone()
}

#[test]
fn whatever_is_pressed_the_game_is_the_studys_position_and_the_study_is_stored() {
    for seed in 0..40 {
        let (mut random, mut tab) = (Rand32::new(seed), Tab::practising(""));
        for turn in 0..120 {
            const KEYS: [&str; 10] = [
                "Space",
                "Space",
                "ArrowLeft Space",
                "ArrowUp Space",
                "KeyC",
                "KeyU",
                "KeyU",
                "KeyY",
                "KeyR",
                "KeyN",
            ];
            match KEYS.get(random.rand_range(0..22) as usize) {
                Some(keys) => tab.press(keys),
                None => tab.edit([random_command(&mut random)]),
            }
            tab.answer();
            let practice = tab.practice();
            let mut board = practice.chapter().position_after(practice.at().step).board;
            board.clear_full_rows();
            assert_eq!(
                (board.rows(), practice.study().check()),
                (tab.state().board().rows(), Ok(())),
                "{seed} {turn}"
            );
            if practice.is_kept() && !practice.brush.is_down() {
                assert_eq!(tab.kept(), [practice.study().clone()], "{seed} {turn}");
            }
        }
    }
}

//! A study's code and its link: what reads back, and what is refused.

use oorandom::Rand32;
use tetris_core::envelope::{self, Label};
use tetris_study::fumen::{self, Loss};
use tetris_study::{Chapter, Cursor, Fault, ShortId, Step, Study, Task};

use crate::support::{below, chapter, pose, random_study};

const LABEL: Label = Label { name: "fs", parameter: "study=", newest: 1 };

fn fault(text: &str) -> Fault {
    Study::read(text).unwrap_err().fault
}

fn sealed(body: &[u8]) -> String {
    envelope::seal(&LABEL, 1, &miniz_oxide::deflate::compress_to_vec(body, 1))
}

#[test]
fn what_is_written_reads_back() {
    let mut random = Rand32::new(1);
    for _ in 0..300 {
        let study = random_study(&mut random);
        assert_eq!(Study::read(&study.encode()), Ok(study));
    }
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let study = Study::read(include_str!("../samples/study-1.txt")).unwrap();
    let [own, imported] = &study.chapters[..] else { panic!("it has two chapters") };
    assert_eq!((&*study.title, &*own.title, own.task), ("方块 <b>", "Spin", Some(Task::TSpin(2))));
    assert_eq!((own.answer(), Vec::from_iter(own.children(0))), (Some(vec![1]), vec![1, 2]));
    assert_eq!((&*own.step(1).comment, &own.step(0).marks[..]), ("Turn it in.", &[(2, 0)][..]));
    let start = own.position_at(0);
    assert_eq!((start.pieces.letters(), start.garbage.len(), start.chain.streak), ("TO".into(), 1, 3));
    assert_eq!(start.scoring.name(), "league");
    let diagram = fumen::export(&Chapter::clone(imported).into()).unwrap().code;
    assert_eq!(diagram, "v115@RhhlHeF8DewwIex5OvhAAAA");
}

#[test]
fn a_link_is_read_however_it_is_pasted() {
    let study = random_study(&mut Rand32::new(2));
    let (at, code) = (Cursor { chapter: 1, step: 7 }, study.encode());
    let link = format!("https://example.org/?view=board#{}", study.fragment(at));
    let wrapped = format!("Look:\r\n> {}\r\n> {}\r\nthanks", &code[..30], &code[30..]);
    for text in
        [&link, &format!(" <{link}>.\n"), &link.replace('&', "&amp;"), &link.replace('=', "%3D"), &wrapped]
    {
        assert_eq!(Study::read(text).as_ref(), Ok(&study), "{text}");
        assert_eq!(ShortId::in_link(text), None);
    }
    assert_eq!([&link, &link.replace('&', "&amp;"), "#m=x&ROUND=2&Move=7)."].map(Cursor::in_link), [at; 3]);
    assert_eq!(ShortId::in_link("see /#study=ABCdef234567&move=2"), ShortId::parse("abcdef234567"));
}

#[test]
fn a_damaged_or_newer_study_is_named() {
    let code = random_study(&mut Rand32::new(3)).encode();
    assert_eq!(fault(&code[..code.len() - 5]), Fault::StudyCutShort);
    assert_eq!(fault(&format!("{}AAAA{}", &code[..30], &code[34..])), Fault::StudyDamaged);
    assert_eq!(fault(&code.replacen("fs1", "fs2", 1)), Fault::StudyTooNew);
    assert_eq!(fault("hello"), Fault::NotAStudy);
    assert_eq!(fault(&sealed(&vec![0; 5_000_000])), Fault::StudyTooLarge);
}

#[test]
fn a_mangled_study_is_refused_or_can_be_used() {
    let (mut random, mut read) = (Rand32::new(4), 0);
    for _ in 0..3000 {
        let mut body = postcard::to_allocvec(&random_study(&mut random)).unwrap();
        let at = below(&mut random, body.len());
        body[at] = below(&mut random, 256) as u8 >> below(&mut random, 8);
        let Ok(mut study) = Study::read(&sealed(&body)) else { continue };
        _ = (fumen::export(&study), study.tasks().count());
        study.chapter_mut(0).mirror();
        assert_eq!(study.check(), Ok(()));
        read += 1;
    }
    assert!((300..2700).contains(&read), "{read} were read");
}

#[test]
fn limits_are_as_stated() {
    let mut long = Chapter::default();
    (0..Study::MAX_STEPS).for_each(|parent| _ = long.add(parent, Step::default()));
    assert_eq!(
        Study::read(&Study::from(long.clone()).encode()).unwrap().chapters[0].path(10_000).len(),
        10_001
    );
    long.add(0, Step::default());
    let mut wordy = Chapter::default();
    wordy.step_mut(0).comment = "方".repeat(Study::MAX_COMMENT + 1);
    let many =
        Study { chapters: vec![Chapter::default().into(); Study::MAX_CHAPTERS + 1], ..Study::default() };
    let titled = Study { title: "a".repeat(Study::MAX_TITLE + 1), ..Study::default() };
    assert_eq!(
        [long.into(), wordy.into(), many, titled].map(|study| fault(&study.encode())),
        [Fault::TooManySteps, Fault::CommentTooLong, Fault::TooManyChapters, Fault::TitleTooLong]
    );
}

#[test]
fn what_a_diagram_cannot_hold_is_named_and_every_page_is_kept() {
    let mut first = chapter("", "", &["IIII"]);
    let variation = first.play(0, pose("OO/OO"));
    first.step_mut(variation).comment = "Or this.".into();
    first.step_mut(0).toggle_mark((0, 0));
    first.task = Some(Task::Line);
    let study = Study { title: "Two".into(), chapters: vec![first.into(), chapter("X", "", &[]).into()] };
    let export = fumen::export(&study).unwrap();
    assert_eq!(export.losses, [Loss::Chapters, Loss::Variations, Loss::Titles, Loss::Marks, Loss::Tasks]);
    let pages = fumen::Diagram::read(&export.code).unwrap();
    let pages: Vec<_> = pages.pages().map(|page| (page.board.stack_height(), page.comment)).collect();
    assert_eq!(
        pages,
        [(0, ""), (0, ""), (0, "Or this."), (1, "")].map(|(height, words)| (height, words.into()))
    );
}

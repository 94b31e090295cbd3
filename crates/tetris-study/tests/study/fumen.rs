//! Diagrams: what they hold, the forms in which they are pasted, and what is refused.

use oorandom::Rand32;
use tetris_core::modern::{Tetromino, empty_board};
use tetris_core::{Board, Kind};
use tetris_study::fumen::{self, Diagram, Page};
use tetris_study::{Chapter, Error, Fault, PageFlags, Pieces, Pose, Position, Study};

use crate::support::pick;

/// An I that clears a row, on a page that locks, rises and mirrors; then one more page.
const EVERY_FLAG: &str = "v115@RhhlHeF8DewwIex5OvhAAAA";
/// The same, but with no lock.
const NO_LOCK: &str = "v115@RhhlHeF8DewwIex5svhAAAA";
/// A cell above the floor and one below it; a mirror, a rise, and one more page.
const MIRROR_THEN_RISE: &str = "v115@bhglIewwIeAQLvhBA4BAAA";
/// Each piece in each orientation, with the corner of its box at (3, 5).
const EVERY_PIECE: &str =
    "v115@vhbV3mtRfFSfdSfWXfuRfGSfeSfSXfqRfCSfaSfXSf?PSfHSffSfUSfsRfESf8RfRXfpMfBXf5MfzRfrRfjRf7Rf";
/// A quiz in which L, S, O (which it does not have), T and J are played.
const QUIZ: &str = "v115@vhFSQYmAFLDmClcJSAVDEHBEooRBMoAVBUtXSATDEf?EVz+2Bl/m9BYhAAAXhBTXBVSBWIBAAA";
/// A comment, and a page that keeps it.
const COMMENT: &str =
    "v115@vhBAgW5AlM/fDlsr6AQo78A13y2BPzUABFoo2AlHxR?ASoDfE2/kVBlPZOB1y78AwXf8B4cJSAVH0EBSAAAAAAA";

fn pages(text: &str) -> Vec<Page> {
    Diagram::read(text).unwrap().pages().collect()
}

fn stacks(text: &str) -> Vec<String> {
    pages(text).iter().map(|page| page.board.rows().join("/")).collect()
}

fn comments(text: &str) -> Vec<String> {
    pages(text).into_iter().map(|page| page.comment).collect()
}

fn fault(text: &str) -> Fault {
    Diagram::read(text).unwrap_err().fault
}

fn quiz(hold: Option<char>, queue: &str) -> Pieces {
    Pieces {
        hold: hold.and_then(Tetromino::from_letter),
        queue: queue.chars().filter_map(Tetromino::from_letter).collect(),
    }
}

/// Writes one position.
fn write(board: &Board, pieces: &Pieces) -> Result<String, Error> {
    let start = Position { board: board.clone(), pieces: pieces.clone(), ..Position::default() };
    Ok(fumen::export(&Chapter::new(&start).into())?.code)
}

fn through_a_link(code: &str) -> String {
    let export = fumen::export(&Study::read(&Study::read(code).unwrap().encode()).unwrap()).unwrap();
    assert_eq!(export.losses, []);
    export.code
}

#[test]
fn a_diagram_comes_out_of_a_study_as_it_went_in() {
    for code in [EVERY_FLAG, NO_LOCK, MIRROR_THEN_RISE, EVERY_PIECE, QUIZ, COMMENT] {
        assert_eq!(through_a_link(code), code);
    }
}

#[test]
fn a_quiz_gives_a_study_its_pieces_and_is_kept_out_of_its_words() {
    for (comment, letters, words) in [
        ("#Q=[](T)IO;Two words", "TIO", "Two words"),
        ("#Q=[](T)IO", "TIO", ""),
        ("#Q=[](t)io and more", "T", "#Q=[](t)io and more"),
        ("#Q=[](T)I;#Q=[](O)", "TI", "#Q=[](T)I;#Q=[](O)"),
        ("A; B 方块 🙂 100%", "", "A; B 方块 🙂 100%"),
    ] {
        let code =
            fumen::write([Page { comment: comment.into(), ..pages("v115@vhAAgH").remove(0) }]).unwrap();
        let chapter = &Study::read(&code).unwrap().chapters[0];
        assert_eq!((&*chapter.position_at(0).pieces.letters(), &*chapter.step(0).comment), (letters, words));
        assert_eq!(comments(&through_a_link(&code)), [comment]);
    }
}

#[test]
fn a_lock_puts_clears_rises_then_mirrors() {
    assert_eq!(stacks(EVERY_FLAG), ["LL......../XXXXXX....", "........LL/.........T"]);
    assert_eq!(
        pages(EVERY_FLAG)[0].piece.unwrap().to_piece().sorted_cells(),
        [(6, 0), (7, 0), (8, 0), (9, 0)]
    );
}

#[test]
fn a_page_that_does_not_lock_changes_nothing() {
    assert_eq!(stacks(NO_LOCK), ["LL......../XXXXXX...."; 2]);
}

#[test]
fn the_row_below_the_floor_is_not_mirrored() {
    assert_eq!(stacks(MIRROR_THEN_RISE), ["L.........", ".........L", ".........L/T........."]);
}

#[test]
fn a_piece_has_its_cells_in_every_orientation() {
    let found = pages(EVERY_PIECE);
    assert_eq!(found.len(), 28);
    for (index, page) in found.iter().enumerate() {
        let expected = Tetromino::ALL[index / 4].piece(index as u8 % 4, 0, 0);
        let (left, bottom) = expected.bounds().0;
        assert_eq!(
            page.piece,
            Pose::of(&expected.moved(3 - left, 5 - bottom))
                .map(|pose| Pose { orientation: index as u8 % 4, ..pose })
        );
    }
}

#[test]
fn v110_has_a_lower_field() {
    assert_eq!(stacks("v110@neF3tbA4G"), ["XXXXXX...."]);
}

#[test]
fn a_quiz_advances_through_hold_to_the_comment_after_it() {
    let expected =
        ["#Q=[](L)TSJ;完了", "#Q=[](T)SJ;完了", "#Q=[T](J);完了", "#Q=[T](J);完了", "#Q=[](J);完了", "完了"];
    assert_eq!(comments(QUIZ), expected);
    assert_eq!(pages(QUIZ)[2].quiz(), Some(quiz(Some('T'), "J")));
    assert_eq!(pages(QUIZ)[5].quiz(), None);
}

#[test]
fn a_quiz_may_be_typed_loosely() {
    let read = |comment: &str| {
        Page { board: empty_board(), piece: None, comment: comment.into(), flags: PageFlags::default() }
            .quiz()
    };
    for comment in
        ["#Q=[I](T)SZ", "#Q=[i](t)sz", "#Q= [I] (T) S Z ", "#Q=[I](T)SZ solve it", "#Q=[]();#Q=[I](T)SZ"]
    {
        assert_eq!(read(comment), Some(quiz(Some('I'), "TSZ")), "{comment}");
    }
    for comment in ["", "#Q=", "#Q=[II](T)", "#Q=[方](T)", "a #Q=[](T)"] {
        assert_eq!(read(comment), None, "{comment}");
    }
}

#[test]
fn a_comment_is_any_text_and_carries_over() {
    assert_eq!(comments(COMMENT), ["<b>100%</b> é 方块 🙂"; 2]);
}

#[test]
fn pasted_forms_read_the_same() {
    let escaped = QUIZ.replace('@', "%40").replace('/', "%2F").replace('+', "%2b").replace('?', "%3F");
    for form in [
        format!("\u{feff} {QUIZ}\r\n"),
        format!("https://example.org/fumen/?{QUIZ}#english.js"),
        format!("https://example.org/?a=1&d={QUIZ}&page=2"),
        format!("https://example.org/#f={escaped}"),
        format!("see <https://example.org/?{QUIZ}>."),
        QUIZ.replace('?', "\r\n"),
        QUIZ.replace('?', ""),
        QUIZ.replace('?', "\n> "),
        QUIZ.replace('?', "\u{200b}"),
        format!("try {QUIZ} and tell me"),
        format!("[this opener](https://example.org/?{QUIZ}) is good"),
        format!("看这个{QUIZ}，怎么样？"),
        QUIZ.replace("v115", "m115"),
        QUIZ.replace("v115", "D115"),
    ] {
        assert!(Diagram::is_in(&form));
        assert_eq!(pages(&form), pages(QUIZ), "{form}");
    }
}

#[test]
fn an_overlong_last_run_is_accepted() {
    assert_eq!(stacks("v115@bhF8TeAgH"), ["XXXXXX...."]);
}

#[test]
fn a_refusal_gives_its_reason() {
    assert_eq!(fault("XXXX....XX"), Fault::NotADiagram);
    assert_eq!(fault("v120@vhAAgH"), Fault::DiagramVersion);
    assert_eq!(fault("v115@vh方AgH"), Fault::DiagramCharacter);
    assert_eq!(fault("v115@AAuhAgH"), Fault::DiagramDamaged, "a cell below empty");
    assert_eq!(fault("v115@vhARAA"), Fault::DiagramDamaged, "a piece in the wall");
    for end in "v115@".len()..QUIZ.len() {
        assert_eq!(fault(&QUIZ[..end]), Fault::DiagramCutShort);
    }
}

#[test]
fn limits_are_as_stated() {
    let empty_pages = |count| format!("v115@{}", "vhAAgH".repeat(count));
    assert_eq!(Diagram::read(&empty_pages(Diagram::MAX_PAGES)).unwrap().page_count(), Diagram::MAX_PAGES);
    assert_eq!(fault(&empty_pages(Diagram::MAX_PAGES + 1)), Fault::DiagramTooManyPages);
    assert_eq!(fault(&empty_pages(Diagram::MAX_CHARS / 6)), Fault::DiagramTooLong);
}

#[test]
fn what_the_format_cannot_hold_is_not_written() {
    let mut board = empty_board();
    let error = write(&board, &quiz(None, &"T".repeat(10_000))).unwrap_err();
    assert_eq!(error.fault, Fault::DiagramCommentTooLong);
    let longest = quiz(None, &"T".repeat(4076));
    assert_eq!(pages(&write(&board, &longest).unwrap())[0].quiz(), Some(longest));
    board.set(0, 23, Some(Kind::GREY));
    assert_eq!(write(&board, &Pieces::default()).unwrap_err().fault, Fault::DiagramTooHigh);
}

fn random_position(random: &mut Rand32) -> (Board, Pieces) {
    let mut board = empty_board();
    for cell in 0..random.rand_range(0..231) as i32 {
        board.set(cell % 10, cell / 10, Kind::from_letter(pick(random, b"...XXTJLSZIO").into()));
    }
    let queue: String = (0..random.rand_range(0..12)).map(|_| char::from(pick(random, b"TJLSZIO"))).collect();
    (board, quiz(Some(pick(random, b"...TJLSZIO").into()), &queue))
}

#[test]
fn what_is_written_reads_back() {
    assert_eq!(write(&empty_board(), &Pieces::default()).unwrap(), "v115@vhAAgH");
    let mut random = Rand32::new(1);
    for _ in 0..500 {
        let (board, quiz) = random_position(&mut random);
        let [page] = &pages(&write(&board, &quiz).unwrap())[..] else { panic!("one page is written") };
        assert_eq!((&page.board, page.quiz().unwrap_or_default()), (&board, quiz));
    }
}

/// Set `FUZZ_ROUNDS` for a longer run.
#[test]
fn mangled_diagrams_are_refused_or_survive_a_link() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap());
    let symbols: Vec<char> = "ABHQWegvhz048+/?%&@ é方".chars().collect();
    let (mut random, mut read) = (Rand32::new(2), 0);
    for _ in 0..rounds {
        let mut text: Vec<char> =
            pick(&mut random, &[EVERY_FLAG, EVERY_PIECE, QUIZ, COMMENT]).chars().collect();
        for _ in 0..random.rand_range(1..4) {
            let at = random.rand_range(0..text.len() as u32) as usize;
            match random.rand_range(0..6) {
                0 => text.insert(at, pick(&mut random, &symbols)),
                1 => _ = text.remove(at),
                _ => text[at] = pick(&mut random, &symbols),
            }
        }
        let text = String::from_iter(text);
        let Ok(diagram) = Diagram::read(&text) else { continue };
        assert_eq!(pages(&through_a_link(&text)), Vec::from_iter(diagram.pages()), "{text}");
        read += 1;
    }
    assert!(read > rounds / 20 && read < rounds, "{read} of {rounds} were read");
}

#[test]
fn words_after_a_code_are_no_part_of_it() {
    let one_page = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH";
    let others =
        ["thanks", "Thanks, all!", "OK 100%", "谢谢", "> a quote", "https://example.org/", "v115@vhAAgH"];
    // Of these, many could be read as one more page.
    let endings = (0..26 * 26)
        .map(|n| format!("thank{}{}", (b'a' + (n / 26) as u8) as char, (b'a' + (n % 26) as u8) as char));
    for words in others.map(String::from).into_iter().chain(endings) {
        for code in [one_page, QUIZ, &QUIZ.replace('?', "\n")] {
            for gap in [" ", "\t", "\n", "\r\n\r\n", ".\n"] {
                assert_eq!(pages(&format!("{code}{gap}{words}")), pages(code), "{gap:?}{words}");
            }
        }
    }
    assert!(Diagram::read("v115@9gE8DeG8CeH8Be\nthanks").is_err());
}

#[test]
fn a_code_may_be_wrapped_at_any_width() {
    for code in [QUIZ, EVERY_PIECE, EVERY_FLAG, MIRROR_THEN_RISE] {
        let digits: Vec<char> = code.chars().skip(5).collect();
        for width in 1..80 {
            let lines: Vec<String> = digits.chunks(width).map(String::from_iter).collect();
            assert_eq!(pages(&format!("v115@{}", lines.join("\n"))), pages(code), "{width}");
        }
    }
}

#[test]
fn a_locked_page_has_its_piece_on_the_board() {
    let page = |code, index| Diagram::read(code).unwrap().locked_page(index);
    assert_eq!(page(EVERY_FLAG, 0).unwrap().board.rows(), ["LL........", "XXXXXXIIII"]);
    assert_eq!(page(NO_LOCK, 0).as_ref(), pages(NO_LOCK).first());
    assert_eq!(page(NO_LOCK, 2), None);
}

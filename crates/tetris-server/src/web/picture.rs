//! The pictures of links, made of blocks. They have no words, so they need no font and show nobody's name.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use tetris_core::{Kind, MatchRecord, Replay};
use tetris_net::{MatchId, Refusal};
use tetris_study::picture::palette::{Colour, Theme};

use super::refused::Refused;
use super::visitor::Visitor;
use crate::services::Services;

pub const WIDTH: usize = 1200;
pub const HEIGHT: usize = 630;

/// In an emblem, a letter is a block of that piece's colour, and `#` is one of ink.
const LOGO: &str = "...Z......J....O.../IIIIIII...J..OOOOO./..T......JJJ...O.O./..TTTT....J.SSSSSSS/\
    ..T..L....J....I.../.T...L....LL..I.Z../T..LLL...L...I...ZZ";
const ROOM: &str = ".TTT......I../..T.......I../..........I../..........I../Z............/ZZ..OO.J....L/\
    JZSSOO.JJJ..L/JSSLLL.OOSSLL/JJXLXX.OOXSSX";
const EVENT: &str = "SSSSSSSSSSS/S.SSSSSSS.S/S.SSSISSS.S/.SSSSSSSSS./...SSSSS.../....SSS..../.....S...../\
    ....SSS..../..IIIIIII..";
const CLUB: &str = ".....#...../....SSS..../....SSS..../.#..SSS..../ZZZ.SSS..../ZZZ.SSS..#./ZZZ.SSS.III/\
    ZZZ.SSS.III/ZZZ.SSS.III";
/// Each digit is five rows of three blocks, one octal digit a row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const DASH: u16 = 0o00700;

/// Each pixel is an index into the dark theme's palette.
struct Canvas(Vec<u8>);

impl Canvas {
    fn new() -> Canvas {
        Canvas(vec![Colour::PAPER.0; WIDTH * HEIGHT])
    }

    fn fill(&mut self, (left, top): (usize, usize), (width, height): (usize, usize), colour: Colour) {
        for row in self.0.chunks_mut(WIDTH).skip(top).take(height) {
            row.iter_mut().skip(left).take(width).for_each(|pixel| *pixel = colour.0);
        }
    }

    fn block(&mut self, (left, top): (usize, usize), (x, y): (usize, usize), side: usize, letter: char) {
        let colour =
            if letter == '#' { Some(Colour::INK) } else { Kind::from_letter(letter).map(Colour::of) };
        let Some(colour) = colour else { return };
        self.fill((left + x * side + 1, top + y * side + 1), (side - 2, side - 2), colour);
    }

    /// Draws rows of letters, which have `/` between them.
    fn blocks(&mut self, corner: (usize, usize), side: usize, rows: &str) {
        for (y, row) in rows.split('/').enumerate() {
            row.chars().enumerate().for_each(|(x, letter)| self.block(corner, (x, y), side, letter));
        }
    }

    fn score(&mut self, corner: (usize, usize), score: &str) {
        for (index, symbol) in score.chars().enumerate() {
            let bits = symbol.to_digit(10).map_or(DASH, |digit| DIGITS[digit as usize]);
            for bit in (0..15).filter(|bit| bits >> (14 - bit) & 1 == 1) {
                self.block(corner, (4 * index + bit % 3, bit / 3), 30, '#');
            }
        }
    }

    fn board(&mut self, (left, top): (usize, usize), game: &Replay) {
        let game = game.game_at(game.end());
        let (board, height) = (game.state().board(), game.state().config().height());
        let (side, rows) = (260 / board.width(), board.rows());
        let shown = &rows[rows.len().saturating_sub(height)..];
        self.fill((left, top), (side * board.width(), side * height), Colour::WELL);
        self.blocks((left, top + side * (height - shown.len())), side, &shown.join("/"));
    }

    fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Theme::Dark.palette().concat());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.0).and(writer.finish()).map(|()| bytes)
    }
}

fn draw_emblem(emblem: &str) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.blocks((70, 224), 26, LOGO);
    canvas.blocks((660, 144), 38, emblem);
    canvas
}

/// Shows the last boards of the two sides that did best, and their wins.
fn draw_match(record: &MatchRecord) -> Canvas {
    let (mut canvas, mut sides, ranking, wins) =
        (Canvas::new(), record.sides(), record.ranking(), record.wins());
    if sides.len() > 2 {
        sides.sort_by_key(|side| ranking.place(side.first()));
    }
    let seats: Vec<_> = sides.iter().take(2).map(|side| side.first()).collect();
    let score = seats.iter().map(|&seat| wins[seat].to_string()).collect::<Vec<_>>().join("-");
    canvas.blocks((410, 110), 20, LOGO);
    canvas.score(((WIDTH / 2 + 15).saturating_sub(60 * score.len()), 360), &score);
    if let Some(round) = record.rounds().iter().rfind(|round| !round.games.is_empty()) {
        seats.iter().zip([70, 870]).for_each(|(&seat, left)| canvas.board((left, 55), &round.games[seat]));
    }
    canvas
}

/// Works on a stored match, away from the sockets.
pub async fn with_record<T: Send + 'static>(
    services: &Services,
    id: &MatchId,
    work: fn(MatchRecord) -> T,
) -> Result<T, Refusal> {
    let code = services.query(services.store.record(id)).await?.ok_or(Refusal::NoSuchMatch)?;
    let done = services.replay_thread.run(move || MatchRecord::decode(&code).ok().map(work)).await;
    done.ok().flatten().ok_or(Refusal::NoSuchMatch)
}

/// Each is drawn once, when it is first asked for.
static EMBLEMS: [(&str, LazyLock<Option<Vec<u8>>>); 3] = [
    ("room", LazyLock::new(|| draw_emblem(ROOM).png().ok())),
    ("event", LazyLock::new(|| draw_emblem(EVENT).png().ok())),
    ("club", LazyLock::new(|| draw_emblem(CLUB).png().ok())),
];

pub async fn serve(Path(file): Path<String>, visitor: Visitor) -> Result<Response, Refused> {
    let (services, name) = (&visitor.state.services, file.strip_suffix(".png").unwrap_or_default());
    let emblem = EMBLEMS.iter().find(|&&(known, _)| known == name);

    let png = match (emblem, MatchId::parse(name)) {
        (Some((_, png)), _) => services.replay_thread.run(|| (*png).clone()).await.ok().flatten(),

        (None, Some(id)) => with_record(services, &id, |record| draw_match(&record).png().ok()).await?,
        (None, None) => None,
    };
    let headers = [(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "public, max-age=86400")];
    Ok(png.map(|png| (headers, png)).ok_or(StatusCode::NOT_FOUND).into_response())
}

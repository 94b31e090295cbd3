//! A console game, as NestrisChamps read it from video. It has boards and no keys, so each placement is inferred.

mod frames;
mod placements;
mod readings;
mod tracker;

use tetris_core::classic::{POINTS, level_after};
use tetris_core::{
    MatchRecord, Mode, Ms, Phase, Player, RecordedLock, Replay, Round, Setup, Transcript, TranscriptEvent,
    TranscriptStep, UnreadPart,
};

pub use self::frames::is_capture;
use self::frames::{Frame, Rows};
use self::tracker::{Lock, Stretch};
use crate::{Fault, Imported, Refusal, Source};

/// A game whose last stack has this many rows was lost. Any other capture simply stops.
const LOST_HEIGHT: usize = 17;
const MS_TO_END: Ms = 500;
/// A capture may begin or end with a few pictures of another game. That is kept only if it has this many pieces.
const LEAST_PIECES: usize = 10;

/// Each game in the file becomes a round.
pub(crate) fn import(bytes: &[u8]) -> Result<Imported, Refusal> {
    let frames = frames::read(bytes)?;
    let followed: Vec<_> = frames::games(&frames).map(|frames| (frames, tracker::follow(frames))).collect();
    let pieces = |stretches: &[Stretch]| stretches.iter().map(|stretch| stretch.locks.len()).sum::<usize>();
    let least = followed.iter().map(|(_, stretches)| pieces(stretches)).max().unwrap_or(0).min(LEAST_PIECES);
    let games = followed.iter().filter(|(_, stretches)| pieces(stretches) >= least);
    let rounds = games
        .map(|(frames, stretches)| Ok(Round::new(vec![transcribe(frames, stretches)?], None)))
        .collect::<Result<_, Refusal>>()?;
    let record = MatchRecord::new(vec![Player::named("")], rounds).map_err(|_| Fault::TooLong)?;
    Ok(Imported { source: Source::NestrisChamps, ..Imported::own(record) })
}

fn transcribe(frames: &[Frame], stretches: &[Stretch]) -> Result<Replay, Refusal> {
    let first = stretches.first().ok_or(Fault::NoPieces)?;
    if stretches.iter().map(|stretch| stretch.locks.len() + 1).sum::<usize>() > Setup::MAX_QUEUE {
        return Err(Fault::TooLong.into());
    }
    let lines = readings::lines_before(frames, first).unwrap_or(0);
    let mut game = Game {
        frames,
        start: readings::start_level(frames, stretches).ok_or(Fault::NoLevel)?,
        rows: first.rows,
        lines,
        steps: Vec::new(),
        queue: String::new(),
        preview: None,
    };
    for stretch in stretches {
        game.go_to(stretch.rows, readings::lines_before(frames, stretch), frames[stretch.first_frame].time);
        stretch.locks.iter().for_each(|lock| game.lock(lock));
    }
    let (start, (transcript, queue)) = (game.start, game.finish()?);
    let setup = Setup {
        level: Some(start),
        lines: (lines > 0).then_some(lines),
        board: picture(&first.rows),
        queue,
        transcript: Some(transcript),
        ..Setup::new(Mode::Classic, 0)
    };
    let begun = Replay::new(setup.validate().map_err(|_| Fault::TooLong)?);
    Ok(begun.game_at(Ms::MAX).replay().clone())
}

fn height(rows: &Rows) -> usize {
    rows.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1)
}

fn picture(rows: &Rows) -> Vec<String> {
    let text = |row: &u16| (0..frames::WIDTH).map(|x| if row >> x & 1 == 1 { 'X' } else { '.' }).collect();
    rows[..height(rows)].iter().rev().map(text).collect()
}

/// A transcript in the making.
struct Game<'a> {
    frames: &'a [Frame],
    start: u32,
    rows: Rows,
    lines: u32,
    /// Each step, with what its lines score.
    steps: Vec<(TranscriptStep, u32)>,
    queue: String,
    /// The piece that was in the preview at the latest lock.
    preview: Option<char>,
}

impl Game<'_> {
    fn time(&self) -> Ms {
        self.steps.last().map_or(0, |(step, _)| step.time)
    }

    fn add(&mut self, time: Ms, event: TranscriptEvent, points: u32) {
        self.steps.push((TranscriptStep { time: time.max(self.time() + 1), event }, points));
    }

    /// Passes over a part that could not be read, unless nothing changed in it, as when the game was paused.
    fn go_to(&mut self, rows: Rows, lines: Option<u32>, time: Ms) {
        let cleared = lines.map_or(0, |lines| lines.saturating_sub(self.lines)) as u16;
        if rows != self.rows || cleared > 0 {
            self.queue.push(self.preview.unwrap_or('I'));
            self.add(
                time,
                TranscriptEvent::Unread(UnreadPart { rows: rows[..height(&rows)].to_vec(), lines: cleared }),
                0,
            );
            (self.rows, self.lines) = (rows, self.lines + u32::from(cleared));
        }
    }

    fn lock(&mut self, lock: &Lock) {
        (self.rows, self.lines) = (lock.after, self.lines + lock.lines);
        self.queue.push(lock.piece.kind().letter());
        self.preview = readings::preview_at(self.frames, lock.frame);
        let points = POINTS[lock.lines as usize] * (level_after(self.start, self.lines) + 1);
        self.add(self.frames[lock.frame].time, TranscriptEvent::Lock(RecordedLock::new(&lock.piece)), points);
    }

    fn finish(mut self) -> Result<(Transcript, String), Refusal> {
        let (phase, end) = (
            if height(&self.rows) >= LOST_HEIGHT { Phase::Over } else { Phase::Done },
            self.time() + MS_TO_END,
        );
        self.go_to(self.rows, readings::last(self.frames, |frame| frame.lines), end);
        self.queue.extend(self.preview);
        self.add(end, TranscriptEvent::End(phase), 0);
        let gains = readings::gains(self.frames, &self.steps);
        let steps = self.steps.into_iter().map(|(step, _)| step).collect();
        let transcript = Transcript::new(steps).and_then(|transcript| transcript.with_points(gains));
        Ok((transcript.map_err(|_| Fault::TooLong)?, self.queue))
    }
}

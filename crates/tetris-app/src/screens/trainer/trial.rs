//! Trying a move of one's own in a reviewed game, to be told its grade.

use tetris_bot::classic::Hands;
use tetris_coach::review::Placed;
use tetris_core::{Lock, Piece, Playback, Replay, State};
use tetris_play::cells::Style;
use tetris_play::words::{Message, Text, Tone, text};

use super::drill::{Drill, Exercise};
use crate::context::Context;
use crate::context::route::Navigation;
use crate::engine::{Answer, Query, Reply, Request};
use crate::screens::review::comments::{self, CoachStyle};

pub struct Trial {
    game: Replay,
    index: u32,
    hands: Option<Hands>,
    /// The game at the moment when the piece with this index appeared.
    before: State,
    /// The move that was really made with that piece.
    played: Placed,
    best: Option<Piece>,
    query: Query,
    /// Whether the awaited grade is that of the move really played, which is asked for only to learn the best move.
    is_revealing: bool,
}

impl Trial {
    pub fn start(
        cx: &Context,
        game: Replay,
        index: u32,
        hands: Option<Hands>,
    ) -> Result<(Trial, Drill), Message> {
        let mut playback = Playback::new(game.clone());
        playback.seek_turn(index);
        let before = playback.state().clone();
        let lock = playback.place_next().ok_or(text::REVIEW_EMPTY)?;

        let waiting = before.modern().into_iter().flat_map(|modern| modern.batches());
        let drill =
            Drill::with_stepped_drop(cx, &before.puzzle_setup().validate()?)?.with_garbage(cx, waiting);
        if drill.state().piece().is_none() {
            return Err(text::TRIAL_NO_ROOM.into());
        }
        let played = Placed { piece: lock.piece, spin: lock.clear.spin };
        Ok((
            Trial {
                game,
                index,
                hands,
                before,
                played,
                best: None,
                query: Query::default(),
                is_revealing: false,
            },
            drill,
        ))
    }

    fn ask(&mut self, cx: &mut Context, drill: &mut Drill, tried: Placed) {
        self.query =
            cx.ask(Request::Try { game: self.game.clone(), index: self.index, tried, hands: self.hands });
        drill.status = Tone::Plain.of(text::ENGINE_THINKING);
    }
}

impl Exercise for Trial {
    fn title(&self) -> Text {
        text::REVIEW_TRY
    }

    fn task(&self) -> Message {
        text::TRIAL_TASK.with([Message::number(self.index + 1)])
    }

    fn next_title(&self) -> Text {
        text::TRIAL_DONE
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        (drill.is_settled, self.is_revealing) = (true, false);
        drill.marks.clear();
        self.ask(cx, drill, Placed { piece: lock.piece, spin: lock.clear.spin });
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.query.cancel();
        drill.marks.clear();
        drill.reset(cx);
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.retry(cx, drill);
        self.is_revealing = self.best.is_none();
        match self.best {
            Some(best) => {
                (drill.marks, drill.shown) = (vec![(best, Style::Suggested)], Some(best));
                drill.status = Tone::Plain.of(text::TRIAL_BEST);
            }
            None => self.ask(cx, drill, self.played),
        }
    }

    fn next(&mut self, cx: &mut Context, _drill: &mut Drill) {
        cx.go(Navigation::Back);
    }

    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.retry(cx, drill);
    }

    fn receive(&mut self, cx: &mut Context, drill: &mut Drill, reply: &Reply) {
        match self.query.receive(reply) {
            Some(Ok(Answer::Graded(graded))) => {
                self.best = self.best.or(Some(graded.best));
                drill.status =
                    comments::verdict(graded, &self.before, CoachStyle::of(&cx.settings, self.game.config()));
                if self.is_revealing {
                    self.reveal(cx, drill);
                }
            }
            Some(Ok(_)) => {
                let too_fast =
                    self.hands.map(|hands| text::TRIAL_TOO_FAST.with([comments::describe_hands(hands)]));
                drill.status = Tone::Bad.of(too_fast.unwrap_or(text::TRIAL_UNGRADED.into()));
            }
            Some(Err(_)) => drill.status = Tone::Bad.of(text::ENGINE_FAILED),
            None => {}
        }
    }
}

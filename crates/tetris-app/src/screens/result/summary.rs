//! How a game went, as its result says it.

use tetris_core::{Game, Phase, Playback, Replay};
use tetris_play::game::{Conditions, GameSpec, Tally, figures};
use tetris_play::settings::Settings;
use tetris_play::words::{Message, Text, text};

use crate::stats::medals::{Ladder, Medal};
use crate::store::records::Record;

/// How a game ended, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ToppedOut,
    /// The player chose to end the game.
    Ended,
    Finished,
    NewBest,
    Won,
    Lost,
    SeriesWatched,
}

impl Ending {
    pub fn title(self) -> Text {
        match self {
            Ending::ToppedOut => text::RESULT_OVER,
            Ending::Ended => text::RESULT_PLAYING,
            Ending::Finished => text::RESULT_DONE,
            Ending::NewBest => text::RESULT_BEST,
            Ending::Won => text::RESULT_WON,
            Ending::Lost => text::RESULT_LOST,
            Ending::SeriesWatched => text::RESULT_WATCHED,
        }
    }
}

pub struct GameResult {
    pub game: Game,
    pub tally: Tally,
    pub conditions: Conditions,
    pub record: Record,
    pub ending: Ending,
    pub title: Message,
    /// The score, the time or the rounds.
    pub headline: Message,
    /// How the game stands with the records.
    pub standing: Option<Message>,
    /// The medals of this kind of game, unless the game could set no record.
    pub ladder: Option<Ladder>,
    /// Whether a beginner has topped out. They are told so, and offered the lessons.
    pub is_beginners_loss: bool,
}

impl GameResult {
    /// `date` is in ms since 1970. `best` is the category's best game, which is named unless this game is the new best.
    pub fn new(
        replay: Replay,
        conditions: Conditions,
        date: u64,
        is_best: bool,
        best: Option<&Record>,
        settings: &Settings,
    ) -> GameResult {
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        let (record, phase) = (Record::new(playback.state(), conditions, date), playback.state().phase());
        GameResult {
            game: playback.take_over(),
            tally,
            conditions,
            ending: match phase {
                _ if is_best => Ending::NewBest,
                Phase::Over => Ending::ToppedOut,
                Phase::Playing => Ending::Ended,
                Phase::Done => Ending::Finished,
            },
            title: conditions.title(record.category()),
            headline: record.describe_result(),
            standing: if conditions.ranked {
                best.filter(|_| !is_best).map(Record::describe_as_best)
            } else {
                Some(text::RESULT_UNRANKED.into())
            },
            ladder: Ladder::of(record.category(), record.result()).filter(|_| conditions.ranked),
            is_beginners_loss: !figures::is_for_expert(playback.state().config(), settings)
                && phase == Phase::Over,
            record,
        }
    }

    /// Says why the game ended, how far short of its goal it fell, and how it stands with the records.
    pub fn note(&self) -> Message {
        let cause = self.is_beginners_loss.then(|| text::RESULT_TOPPED_OUT.into());
        Message::Joined(
            " · ",
            [cause, self.record.shortfall(), self.standing.clone()].into_iter().flatten().collect(),
        )
    }

    pub fn medal(&self) -> Option<Medal> {
        self.ladder?.won
    }

    /// What a screen reader says as the result appears.
    pub fn announcement(&self) -> Message {
        let medal = self.medal().map(|medal| medal.title().into());
        let outcome = Message::Joined(", ", [self.headline.clone()].into_iter().chain(medal).collect());
        Message::Joined(": ", vec![self.ending.title().into(), outcome])
    }

    pub fn spec(&self) -> GameSpec {
        GameSpec::resumed(self.game.replay().clone(), self.conditions)
    }
}

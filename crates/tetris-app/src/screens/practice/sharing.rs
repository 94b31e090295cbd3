//! The study as a link, an iframe, a fumen diagram, a file or a picture.

use tetris_play::settings::Theme;
use tetris_play::words::{Message, text};
use tetris_study::fumen::{self, Loss};
use tetris_study::picture::{self, Format};
use tetris_study::slides::Slides;
use tetris_study::{Cursor, Error, Fault, Pieces, ShortId, Study};

use super::Practice;
use crate::context::effect::{Clip, Effect, Fetched, File};
use crate::context::study::{Home, describe_fault, describe_fetch_failure};
use crate::context::{Context, identity};
use crate::engine::{Answer, Query, Reply, Request};

const POST_PATH: &str = "api/studies";
/// The server refuses more, and a browser that is still sending may not hear why.
const LONGEST_POST: usize = 200_000;
const LONGEST_FILE_NAME: usize = 40;

#[derive(Default)]
pub struct Sharing {
    /// What a diagram would leave out, once that has been named, and the revision of the study that it is true of.
    losses: Option<(Vec<Loss>, u32)>,
    /// Where the short link that is awaited is to open.
    short_link: Option<Cursor>,
    picture: Query,
}

impl Sharing {
    pub(super) fn receive_short_link(&mut self, cx: &mut Context, fetched: &Fetched) {
        let Some(at) = self.short_link.take_if(|_| fetched.path == POST_PATH) else { return };
        match fetched.answer.as_ref().map(|id| ShortId::parse(id.trim())) {
            Ok(Some(id)) => cx.request(Effect::Copy(Clip::Link(id.fragment(at)))),
            Ok(None) => cx.warn(text::SHORT_LINK_FAILED),
            Err(failure) => cx.warn(describe_fetch_failure(failure)),
        }
    }
}

/// Estimates the pixels that an embedded board needs at 320 wide, for the page of its chapter that has the most to show.
fn embed_height(slides: &Slides) -> usize {
    const ROW: usize = 31;
    const BUTTON: usize = 50;
    const LINE: usize = 19;
    const BYTES_A_LINE: usize = 36;
    const MOST_FOR_WORDS: usize = 300;
    let words = slides.chapter().filter(|chapter| chapter.has_words()).map_or(0, |chapter| {
        let longest = chapter.steps().iter().map(|step| step.comment.len()).max().unwrap_or(0);
        (longest / BYTES_A_LINE + 2).max(5) * LINE + if chapter.has_variations() { 2 * BUTTON } else { 0 }
    });
    ROW * slides.rows() + words.min(MOST_FOR_WORDS) + BUTTON * (2 + usize::from(slides.sections() > 1))
}

fn file_name(study: &Study, extension: &str) -> String {
    let name = study.name().to_lowercase();
    let words = name.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = ["fangkuai"]
        .into_iter()
        .chain(words)
        .collect::<Vec<_>>()
        .join("-")
        .chars()
        .take(LONGEST_FILE_NAME)
        .collect();
    format!("{stem}.{extension}")
}

impl Practice {
    /// The study to share. A board that is only played on is shared with the pieces that are in view on it.
    fn shared(&self) -> (Study, Cursor) {
        let (mut study, mut at) = (self.study().clone(), self.at());
        let (known, in_view) = (self.chapter().position_after(at.step).pieces, Pieces::in_view(self.state()));
        let is_only_played_on = match self.home {
            Home::Board => true,
            Home::Link => self.is_unsaved && !study.has_words(),
            Home::Kept(_) => false,
        };
        if is_only_played_on
            && self.chapter().next(at.step).is_none()
            && known.queue.len() < in_view.queue.len()
        {
            at.step = study
                .chapter_mut(at.chapter)
                .change_position(at.step, |step| step.pieces = Some(in_view.clone()));
        }
        (study, at)
    }

    pub(super) fn copy_link(&self, cx: &mut Context) {
        let (study, at) = self.shared();
        cx.request(Effect::Copy(Clip::Link(study.fragment(at))));
    }

    pub(super) fn copy_embed(&self, cx: &mut Context) {
        let (study, at) = self.shared();
        let fragment = study.fragment(at);
        let height = embed_height(&Slides::of_study(study, at));
        cx.request(Effect::Copy(Clip::Embed { fragment, height }));
    }

    pub(super) fn ask_for_short_link(&mut self, cx: &mut Context) {
        let (study, at) = self.shared();
        let body = format!("{}\n{}", identity::introduce(cx).0.to_hex(), study.encode());
        if body.len() > LONGEST_POST {
            cx.warn(text::SHORT_LINK_TOO_LARGE);
        } else if self.sharing.short_link.replace(at).is_none() {
            cx.request(Effect::Fetch { path: POST_PATH.into(), body: Some(body) });
        }
    }

    /// What a diagram of this chapter would leave out, once the player has asked for one.
    pub fn losses(&self) -> Option<Message> {
        let (losses, _) = self.sharing.losses.as_ref().filter(|(_, revision)| *revision == self.revision)?;
        let names = losses.iter().map(|loss| text::LOSS_GROUP.get(loss.name()));
        Some(text::SHARE_LOSSES.with([Message::Joined(" · ", names.collect())]))
    }

    /// If the diagram would leave anything out, the first press only says what.
    pub(super) fn copy_diagram(&mut self, cx: &mut Context) -> Result<(), Message> {
        let (mut study, at) = self.shared();
        study.chapters = vec![study.chapters[at.chapter].clone()];
        let export = fumen::export(&study).map_err(describe_fault)?;
        if export.losses.is_empty() || self.losses().is_some() {
            cx.request(Effect::Copy(Clip::Text(export.code)));
        } else {
            self.sharing.losses = Some((export.losses, self.revision));
        }
        Ok(())
    }

    pub(super) fn save_file(&self, cx: &mut Context) {
        let (study, _) = self.shared();
        cx.request(Effect::Download(File::of_text(file_name(&study, "txt"), study.encode())));
    }

    /// An animation is of the whole line that is in view.
    pub(super) fn ask_for_picture(&mut self, cx: &mut Context, format: Format) {
        let (mut chapter, mut step) = (self.chapter().clone(), self.at().step);
        if format == Format::Gif {
            chapter.promote(std::mem::take(&mut step));
        }
        let study = Study { title: self.study().title.clone(), chapters: vec![chapter.into()] };
        let theme =
            if cx.look().theme == Theme::Light { picture::Theme::Light } else { picture::Theme::Dark };
        self.sharing.picture =
            cx.ask(Request::Picture { link: study.fragment(Cursor { chapter: 0, step }), format, theme });
    }

    pub(super) fn receive_for_sharing(&mut self, cx: &mut Context, reply: &Reply) {
        match self.sharing.picture.receive(reply) {
            Some(Ok(Answer::Picture(picture))) => cx.request(Effect::Download(File {
                name: file_name(self.study(), picture.format.extension()),
                media_type: picture.format.media_type(),
                bytes: picture.bytes(),
            })),
            Some(Ok(_)) => cx.warn(describe_fault(Error::new(Fault::TooManyFrames, &[&picture::MAX_FRAMES]))),
            Some(Err(_)) => cx.warn(text::ENGINE_FAILED),
            None => {}
        }
    }
}

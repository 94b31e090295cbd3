use std::collections::VecDeque;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_bot::classic::Hands;
use tetris_bot::{Placement, Position, TimedMove};
use tetris_coach::book::Book;
use tetris_coach::puzzles::Puzzles;
use tetris_coach::report::Analysis;
use tetris_coach::review::{Coach, Placed, Reason, Review};
use tetris_core::modern::Spin;
use tetris_core::{Action, MatchRecord, Mode, Playback, Replay, Round, State};
use tetris_play::input::{Control, KeyPress};
use tetris_play::model::embed::HostMessage;
use tetris_play::model::{KeyboardInput, Model};
use tetris_play::settings::Environment;
use tetris_play::settings::address::Address;
use tetris_play::words::Language;

use super::device::FakeDevice;
use super::{catalog, english};
use crate::context::effect::{Card, Post, SocketCommand, SocketId};
use crate::context::route::Route;
use crate::engine::picture::Picture;
use crate::engine::search::Reached;
use crate::engine::upload::{ImportResult, Upload};
use crate::engine::{Answer, Deal, Graded, PerfectClear, Remarks, Reply, Request, RequestId};
use crate::screens::settings::{self, SettingsScreen};
use crate::screens::{Commands, Page, Screen, menu, modes};
use crate::store::choice::Choice;
use crate::store::database::{self, DatabaseFailed};
use crate::{App, Clip, Command, Effect, Event};

/// The app, with the page's part played by the test.
pub struct Tab {
    pub app: App,
    pub device: Rc<FakeDevice>,
    pub now: f64,
    /// The requests that the engine has not answered yet.
    pub requests: VecDeque<(RequestId, Request)>,
    /// The socket commands that the app has issued, and that no test has carried out yet.
    pub orders: VecDeque<(SocketId, SocketCommand)>,
    /// What has been sent to the importer, which no test has answered yet.
    pub uploads: VecDeque<Upload>,
    database_answers: VecDeque<Result<database::Answer, DatabaseFailed>>,
    pub called_out: Vec<String>,
    pub told: Vec<HostMessage>,
    pub download: String,
    /// The paths that have been asked of the server, each with what was posted there.
    pub fetches: Vec<(String, Option<String>)>,
    pub copied: Option<Clip>,
    pub shared: Option<(Post, Option<Card>)>,
    /// Whether games are graded as the worker grades them. Otherwise every move is called a blunder.
    pub has_real_coach: bool,
    reviews: Vec<(RequestId, Review, Playback)>,
}

pub fn parse_address(query: &str) -> Address {
    Address::new(|name| {
        query.split('&').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.into()))
    })
}

/// Sends a value through JSON and back, as a message to or from the worker does.
pub fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn coach(hands: Option<Hands>) -> Coach<'static> {
    Coach { hands, ..Coach::new(Book::bundled()) }
}

pub fn environment() -> Environment {
    Environment { is_framed: true, ..Environment::default() }
}

impl Tab {
    pub fn new() -> Tab {
        Tab::open(&FakeDevice::with(&[]), "")
    }

    /// `address` is a query and a fragment, such as `mode=zen&seed=1#r=…`.
    pub fn open(device: &Rc<FakeDevice>, address: &str) -> Tab {
        let (query, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
        Tab::with(
            device,
            App::new(device.clone(), environment(), parse_address(query), english(), fragment, 0.0),
        )
    }

    pub fn with(device: &Rc<FakeDevice>, app: App) -> Tab {
        let mut tab = Tab {
            now: app.now(),
            app,
            device: device.clone(),

            requests: VecDeque::new(),
            orders: VecDeque::new(),
            uploads: VecDeque::new(),
            database_answers: VecDeque::new(),
            called_out: Vec::new(),
            told: Vec::new(),
            download: String::new(),
            fetches: Vec::new(),
            copied: None,
            shared: None,
            has_real_coach: false,
            reviews: Vec::new(),
        };
        tab.happen(|_| {});
        tab
    }

    pub fn reload(&mut self) {
        self.event(Event::Unattended);
        *self = Tab::open(&self.device, "");
    }

    fn happen_alone(&mut self, action: impl FnOnce(&mut App)) {
        self.app.advance(self.now);
        action(&mut self.app);
        self.app.settle();
        self.app.take_events();
        self.app.autosave();
        for effect in self.app.take_effects() {
            match effect {
                Effect::Database(request) => self.database_answers.push_back(self.device.carry_out(request)),
                Effect::CallOut(words) => self.called_out.push(words.say(&*english())),
                Effect::Import(upload) => self.uploads.push_back(upload),
                Effect::Ask(id, request) => self.requests.push_back((id, through_json(&request))),
                Effect::Socket(id, order) => self.orders.push_back((id, order)),
                Effect::Tell(message) => self.told.push(message),
                Effect::Download(file) => self.download = String::from_utf8_lossy(&file.bytes).into(),
                Effect::Fetch { path, body } => self.fetches.push((path, body)),
                Effect::FetchCatalog(language) => self.receive_catalog(language),
                Effect::FetchBook => self.event(Event::Book(Some(Book::bundled().clone()))),
                Effect::Share { post, card } => self.shared = Some((post, card)),
                Effect::Copy(clip) => self.copied = Some(clip),
                _ => {}
            }
        }
    }

    /// Does something to the app, and then hands it the database's answers until it asks for no more.
    pub fn happen(&mut self, action: impl FnOnce(&mut App)) {
        self.happen_alone(action);
        while let Some(answer) = self.database_answers.pop_front() {
            self.happen_alone(|app| app.handle(Event::Database(answer)));
        }
    }

    pub fn event(&mut self, event: Event) {
        self.happen(|app| app.handle(event));
    }

    pub fn command<S: Commands>(&mut self, command: S::Command) {
        self.happen(|app| app.command::<S>(command));
    }

    pub fn go(&mut self, route: Route) {
        self.event(Event::Command(Command::Open(route)));
    }

    pub fn open_page(&mut self, page: Page) {
        self.event(Event::Command(Command::OpenPage(page)));
    }

    pub fn back(&mut self) {
        self.event(Event::Command(Command::Back));
    }

    pub fn is_at_menu(&self) -> bool {
        self.app.depth() == 0
    }

    pub fn go_to_menu(&mut self) {
        (0..self.app.depth()).for_each(|_| self.back());
    }

    fn receive_catalog(&mut self, language: Language) {
        self.happen(|app| app.receive_catalog(language, Some(catalog(language))));
    }

    pub fn elapse(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(100) {
            self.now += 100.0;
            self.happen(|_| {});
        }
    }

    /// Starts a mode from the menu, and waits out the countdown. A bot is given its first move.
    pub fn play(&mut self, mode: Mode) {
        self.command::<menu::Menu>(menu::Command::Play(mode));
        self.answer();
        self.elapse(1200);
    }

    /// Sets one of a mode's options, and goes back to the menu.
    pub fn choose(&mut self, mode: Mode, choice: Choice, value: u32) {
        self.open_page(Page::Modes);
        self.command::<modes::Modes>(modes::Command::Pick(mode));
        self.command::<modes::Modes>(modes::Command::Choose(choice, value));
        self.back();
    }

    /// Plays a whole game until it tops out, and goes back to the menu.
    pub fn lose(&mut self, mode: Mode) {
        self.play(mode);
        self.top_out();
        self.back();
    }

    /// Presses the menu's Continue for a mode.
    pub fn go_on(&mut self, mode: Mode) {
        let name = self.screen::<menu::Menu>().saved.of(mode).expect("none is offered").name.clone();
        self.command::<menu::Menu>(menu::Command::Continue(name));
    }

    pub fn export(&mut self) -> serde_json::Value {
        self.open_page(Page::Settings);
        self.command::<SettingsScreen>(settings::Command::Export);
        self.back();
        self.download.parse().unwrap()
    }

    /// Imports a file, and returns the notice that the app shows about it.
    pub fn import(&mut self, text: &str) -> String {
        self.open_page(Page::Settings);
        self.command::<SettingsScreen>(settings::Command::Import(Ok(text.into())));
        let words = self.notice();
        self.back();
        words
    }

    /// Drops one file for each name on the page.
    pub fn drop_files(&mut self, names: impl IntoIterator<Item = String>) {
        let files = names.into_iter().enumerate().map(|(id, name)| Upload::File { id, name, bytes: 1000 });
        self.event(Event::FilesGiven(files.collect()));
    }

    /// Answers the importer's request.
    pub fn read_as(&mut self, result: ImportResult) {
        self.uploads.pop_front().expect("the importer has been sent nothing");
        self.event(Event::Imported(Some(through_json(&result))));
    }

    /// Drops files that hold these matches, and no dates.
    pub fn drop_matches(&mut self, records: impl IntoIterator<Item = MatchRecord>) {
        let records = Vec::from_iter(records);
        self.drop_files((0..records.len()).map(|index| format!("{index}.ttrm")));
        records.into_iter().for_each(|record| {
            self.read_as(ImportResult::Match { record, date: None, left_out: Vec::new() })
        });
    }

    /// Waits for long enough that the next press is not the second of a double one.
    pub fn look(&mut self) {
        self.elapse(500);
    }

    /// Answers every request, and those that follow from them.
    pub fn answer_all(&mut self) {
        while !self.requests.is_empty() {
            self.answer();
        }
    }

    pub fn key(&mut self, code: &str, pressed: bool) {
        let key = KeyPress { code: code.into(), ..KeyPress::default() };
        self.happen(|app| _ = if pressed { app.key_down(&key) } else { app.key_up(code) });
    }

    /// Taps each key in turn. `codes` has their codes, with spaces between.
    pub fn press(&mut self, codes: &str) {
        for code in codes.split(' ') {
            self.key(code, true);
            self.now += 10.0;
            self.key(code, false);
        }
    }

    /// Makes a move with the default keys.
    pub fn place(&mut self, placement: Placement) {
        let taps =
            Position::of(self.state()).unwrap().taps(self.state(), placement).expect("it is out of reach");
        for tap in taps {
            let code =
                self.app.context().settings.bindings.codes(Control::Action(tap)).next().unwrap().to_owned();
            self.press(&code);
        }
    }

    pub fn top_out(&mut self) {
        while self.state().is_playing() {
            self.press("Space");
        }
    }

    pub fn screen<S: Screen>(&self) -> &S {
        self.app.screen().expect("another screen is on top")
    }

    pub fn state(&self) -> &State {
        self.app.top().on_view().expect("no game is on view").state
    }

    /// Returns the current notice in English, or an empty string if there is none.
    pub fn notice(&self) -> String {
        self.app
            .context()
            .notices
            .current
            .as_ref()
            .map(|notice| notice.message().say(&*english()))
            .unwrap_or_default()
    }

    /// Answers the oldest request, as an engine that drops each piece where it is and calls every move a blunder.
    pub fn answer(&mut self) {
        let Some((id, request)) = self.requests.pop_front() else { return };
        let answer = match request {
            Request::Plan { game, .. } => {
                Answer::Plan(TimedMove { taps: vec![Action::HardDrop], time: game.end() + 500, gap: 0 })
            }
            Request::Hint(game) if self.has_real_coach => {
                coach(None).hint(&game).map_or(Answer::Nothing, Answer::Hint)
            }
            Request::Hint(game) => {
                game.game_at(game.end()).state().piece().copied().map_or(Answer::Nothing, Answer::Hint)
            }
            Request::PerfectClear { .. } => Answer::PerfectClear(PerfectClear::Impossible),
            Request::Deal { .. } => {
                Answer::Deal(Deal { board: vec!["XXX....XXX".into()], queue: "I".into(), hold: None })
            }
            Request::Demonstrate(game) => {
                coach(None).demonstrate(game.config().clone()).map_or(Answer::Nothing, Answer::Game)
            }
            Request::Try { game, index, tried, hands } => Graded::of_try(&game, index, tried, coach(hands))
                .map_or(Answer::Nothing, |graded| Answer::Graded(graded.into())),
            Request::Puzzle { theme, rating, skipped, roll } => {
                Answer::Puzzle(Puzzles::bundled().pick(theme, rating, &skipped, roll).unwrap().clone())
            }
            Request::StartReview(game, hands) => self.start_review(id, game, hands),
            Request::StartQuickReview(game) => self.start_review(id, game, None),
            Request::Analyse { games, winner } => {
                Answer::Analysis(Analysis::of(&Round::new(games, winner), Book::bundled()).unwrap().into())
            }
            Request::Search(search) => Answer::Findings(search.run(drop)),
            Request::Reach { stack, pieces, task } => Answer::Reached(Reached::find(&stack, &pieces, task)),
            Request::CountBags(opener) => Answer::Opener(opener.counted()),
            Request::Picture { link, format, theme } => {
                Picture::draw(&link, format, theme).map_or(Answer::Nothing, Answer::Picture)
            }
            Request::ContinueReview(started_by) => self.grade_next(started_by),
        };
        self.event(Event::Engine(Reply::Answer(id, through_json(&answer))));
    }

    fn start_review(&mut self, id: RequestId, game: Replay, hands: Option<Hands>) -> Answer {
        self.reviews.push((id, coach(hands).review(game.clone()).unwrap(), Playback::new(game)));
        self.grade_next(id)
    }

    fn grade_next(&mut self, started_by: RequestId) -> Answer {
        let (_, review, playback) = self.reviews.iter_mut().find(|(id, ..)| *id == started_by).unwrap();
        if self.has_real_coach {
            return Answer::Graded(Graded::next_of(review).unwrap().into());
        }
        assert!(playback.next_lock());
        let piece = playback.state().last_lock().unwrap().piece;
        Answer::Graded(Box::new(Graded {
            played: piece,
            best: piece,
            remarks: Remarks::default(),
            loss: 500,
            reasons: vec![Reason::Rough],
            solutions: vec![Placed { piece, spin: Spin::None }],
            accuracy: 100,
            worst: (0..playback.state().pieces().min(3)).collect(),
        }))
    }
}

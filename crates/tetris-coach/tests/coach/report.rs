//! A match's figures, its chances and the causes of its losses.

use tetris_bot::Level;
use tetris_coach::book::Book;
use tetris_coach::report::{Analysis, Cause, CauseKind, Chances, Ending, Figures, Lack, Moment, Timeline};
use tetris_coach::review::{Grade, Reason, Review};
use tetris_core::modern::Duel;
use tetris_core::{Action, Game, Mode, Ms, Replay, Round, Setup};

use crate::support::setup;

fn start(board: &[&str], queue: &str) -> Game {
    Game::new(setup(Mode::Versus, board, queue).validate().unwrap())
}

fn play_one(game: &mut Game, level: Level, time: Ms) {
    game.tick(time);
    level.plan(game.state(), 1).into_iter().for_each(|tap| game.tap(tap, time));
}

/// Plays soundly, at two pieces a second.
fn play_well(game: &mut Game, pieces: u32) {
    (0..pieces).for_each(|_| play_one(game, Level::ALL[6], game.state().time() + 500));
}

fn pile_up(game: &mut Game) {
    while game.state().is_playing() {
        game.tap(Action::HardDrop, game.state().time() + 500);
    }
}

fn receive(game: &mut Game, batches: &[(u32, u32)]) {
    batches.iter().for_each(|&(lines, hole)| game.receive(lines, hole, game.state().time() + 10).unwrap());
}

/// A round between two of the bot's levels, played until one tops out.
fn duel(seed: u32) -> Round {
    let config = Setup::new(Mode::Versus, seed).validate().unwrap();
    let (mut duel, levels) = (Duel::new([config.clone(), config]), [Level::ALL[2], Level::ALL[4]]);
    let mut due = levels.map(|level| level.pace);
    while !duel.is_over() {
        let seat = usize::from(due[1] < due[0]);
        duel.tick(due[seat]);
        if !duel.is_over() {
            duel.act(|games| play_one(&mut games[seat], levels[seat], due[seat]));
        }
        due[seat] += levels[seat].pace;
    }
    let winner = duel.games().iter().position(|game| game.state().is_playing());
    Round::new(duel.games().iter().map(|game| game.replay().clone()).collect(), winner)
}

/// Why a game was lost, against an opponent who only stacked.
fn cause(lost: &Game) -> Cause {
    let mut rival = start(&[], "");
    while rival.state().time() < lost.state().time() {
        let time = rival.state().time() + 2000;
        play_one(&mut rival, Level::ALL[1], time);
    }
    let round = Round::new(vec![lost.replay().clone(), rival.replay().clone()], Some(1));
    Analysis::of(&round, Book::bundled()).unwrap().cause.unwrap()
}

#[test]
fn figures_count_what_was_cancelled_sent_taken_and_dug() {
    let mut game = start(&[".XXXXXXXXX"; 5], "IOI");
    receive(&mut game, &[(3, 5)]);
    let upright_at_the_wall =
        [[Action::RotateCw].as_slice(), &[Action::Left; 5], &[Action::HardDrop]].concat();
    upright_at_the_wall.iter().for_each(|&tap| game.tap(tap, 1000));
    receive(&mut game, &[(2, 5)]);
    game.tap(Action::HardDrop, 2000);
    let figures = Figures::of(&Timeline::of(game.replay()));
    let counts = [
        figures.attack(),
        figures.cancelled(),
        figures.sent,
        figures.taken,
        figures.dug,
        figures.largest_spike,
    ];
    assert_eq!((counts, figures.attack_by_kind), ([4, 3, 1, 2, 4, 1], [4, 0, 0, 0, 0]));
    assert_eq!([figures.pace(), figures.vs(), figures.digging_efficiency()], [100, 40_000, 200].map(Some));
    let twice: Figures = [figures; 2].into_iter().sum();
    assert_eq!((twice.attack(), twice.largest_spike, twice.vs()), (8, 1, figures.vs()));
}

#[test]
fn every_row_that_one_side_sends_the_other_cancels_takes_or_has_waiting() {
    for round in (0..4).map(duel) {
        let [lost, won] = [0, 1].map(|seat| Figures::of(&Timeline::of(&round.games[seat])));
        let waiting = round.games[0].game_at(round.games[0].end()).state().modern().unwrap().incoming();
        assert_eq!(won.sent, lost.cancelled() + lost.taken + u64::from(waiting));
    }
}

#[test]
fn a_chance_is_the_same_if_the_round_is_cut_short_and_its_seats_are_swapped() {
    for round in (0..3).map(duel) {
        let whole = Chances::of([&round.games[0], &round.games[1]]);
        for time in [700, round.games[0].end() / 2, round.games[0].end() - 1] {
            let cut: Vec<Replay> =
                round.games.iter().map(|game| game.game_at(time).replay().clone()).collect();
            let points: Vec<_> = Chances::of([&cut[1], &cut[0]]).swapped().points().collect();
            assert_eq!(
                points,
                whole.points().take_while(|&(sampled, _)| sampled <= time).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn chances_begin_even_favour_the_stronger_and_end_certain() {
    let mut late = Vec::new();
    for round in (0..4).map(duel) {
        let points: Vec<_> = Chances::of([&round.games[0], &round.games[1]]).points().collect();
        assert_eq!((points[0], points[points.len() - 1]), ((0, 500), (round.games[0].end(), 0)));
        late.push(points[points.len() - 5].1);
    }
    assert!(late.iter().all(|&chance| chance < 300), "{late:?}");
}

#[test]
fn a_spike_that_nothing_meets_is_nobodys_fault() {
    let mut game = start(&[], "");
    play_one(&mut game, Level::ALL[6], 500);
    receive(&mut game, &[(20, 0), (20, 5), (20, 2)]);
    pile_up(&mut game);
    let cause = cause(&game);
    assert_eq!(
        (cause.kind, cause.time, cause.is_blameless),
        (CauseKind::Unstoppable { rows: 60, ms: 20 }, 510, true)
    );
    assert!(!cause.is_worth_playing_again());
}

#[test]
fn a_long_wait_under_threat_is_a_fault_and_the_cause() {
    let mut game = start(&["XXXXXXXXX."; 6], "");
    (0..6).for_each(|piece| play_one(&mut game, Level::ALL[2], 500 + 500 * piece));
    let (index, quick) = (game.state().pieces(), game.clone());
    receive(&mut game, &[(5, 9), (5, 9)]);
    let mut prompt = game.clone();
    play_one(&mut game, Level::ALL[6], 6000);
    let grade = |game: &Game| {
        Review::new(game.replay().clone(), &Book::default()).unwrap().starting_at(index).next().unwrap()
    };
    let stalled = grade(&game);
    assert!(
        stalled.grade >= Grade::Inaccuracy && stalled.reasons.contains(&Reason::Stalled),
        "{:?}",
        stalled.reasons
    );
    assert_eq!(stalled.stall.map(|stall| (stall.ms, stall.usual, stall.waiting)), Some((3000, 500, 10)));

    // Neither the same wait with no threat, nor a quick move under it, is a stall.
    let mut unthreatened = quick;
    play_one(&mut unthreatened, Level::ALL[6], 6000);
    play_one(&mut prompt, Level::ALL[6], 3600);
    assert_eq!((grade(&unthreatened).stall, grade(&prompt).stall), (None, None));

    pile_up(&mut game);
    assert_eq!((cause(&game).kind, cause(&game).piece), (CauseKind::Stall { ms: 3000, waiting: 10 }, index));
}

#[test]
fn a_piece_on_the_well_of_a_high_stack_is_a_misdrop() {
    let mut game = start(&["XXXX.XXXXX"; 13], "OIJLSZT");
    pile_up(&mut game);
    assert_eq!((cause(&game).kind.name(), cause(&game).is_blameless), ("misdrop", false));
}

#[test]
fn every_lost_round_has_a_cause_that_its_timeline_bears_out() {
    for round in (0..8).map(duel) {
        let (cause, timeline) =
            (Analysis::of(&round, Book::bundled()).unwrap().cause.unwrap(), Timeline::of(&round.games[0]));
        let came = |from: Ms, to: Ms| {
            timeline
                .received
                .iter()
                .filter(|batch| (from..=to).contains(&batch.received))
                .map(|batch| u32::from(batch.lines))
                .sum::<u32>()
        };
        let turn = timeline.turns[cause.piece as usize];
        let holds = match cause.kind {
            CauseKind::Spike { rows, ms } | CauseKind::Unstoppable { rows, ms } => {
                came(cause.time, cause.time + ms) == rows
            }
            CauseKind::Outpaced { ms, rows, answered } => {
                came(timeline.end - ms, timeline.end) == rows && rows > answered
            }
            CauseKind::Stall { ms, waiting } => (turn.duration(), turn.waiting) == (ms, waiting),
            CauseKind::Misdrop { height } | CauseKind::TooHigh { height, .. } => turn.height == height,
            CauseKind::LeftHigh { height, .. } => turn.height >= height,
            CauseKind::MessyGarbage { rows, moves } => turn.grey_rows == rows && moves < rows,
        };
        assert!(holds && cause.time <= timeline.end, "{cause:?} {turn:?}");
    }
}

#[test]
fn a_moment_played_by_the_same_keys_meets_the_same_garbage() {
    let lost = &duel(1).games[0];
    let moment = Moment::at(lost, lost.end() - 10_000);
    let (mut game, mut garbage) = (moment.first_position(), moment.garbage().peekable());
    assert!(garbage.peek().is_some());
    for input in lost.inputs().iter().filter(|input| input.time > moment.start) {
        match input.event {
            tetris_core::Event::Key { action, pressed } => game.key(action, pressed, input.time),
            _ => garbage.next().into_iter().for_each(|batch| {
                game.receive(batch.lines.into(), batch.hole.into(), batch.received).unwrap()
            }),
        }
    }
    game.tick(lost.end());
    assert_eq!(game.state().snapshot(), lost.game_at(lost.end()).state().snapshot());
    assert!(!moment.is_survived(game.state()));
}

#[test]
fn a_round_says_how_it_ended_and_what_it_lacks() {
    let (mut lost, mut alive) = (start(&[], ""), start(&[], ""));
    pile_up(&mut lost);
    play_well(&mut alive, 3);
    let (lost, alive) = (lost.replay().clone(), alive.replay().clone());
    let race = Replay::new(Setup::new(Mode::Sprint, 1).validate().unwrap());
    let cases = [
        (vec![&lost, &alive], Some(1), Ending::Decided, Ok(true)),
        (vec![&lost, &lost], None, Ending::Drawn, Ok(false)),
        (vec![&alive, &alive], Some(0), Ending::Abandoned, Ok(false)),
        (vec![], Some(0), Ending::LeftOut, Err(Lack::LeftOut)),
        (vec![&lost, &lost, &alive], Some(2), Ending::Decided, Err(Lack::NotTwo)),
        (vec![&race, &race], Some(0), Ending::Decided, Err(Lack::NotVersus)),
    ];
    for (games, winner, ending, has_cause) in cases {
        let round = Round::new(games.into_iter().cloned().collect(), winner);
        let timelines: Vec<_> = round.games.iter().map(Timeline::of).collect();
        let analysis = Analysis::of(&round, Book::bundled());
        assert_eq!(
            (Ending::of(&round, &timelines), analysis.map(|analysis| analysis.cause.is_some())),
            (ending, has_cause)
        );
    }
}

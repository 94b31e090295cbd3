//! Thousands of seeded matches, over a network that delays, stalls and cuts, with clients that cheat. Some
//! have teams, and some handicaps.

use oorandom::Rand32;
use tetris_core::{Action, Handling, Phase, Replay, Round};
use tetris_net::room::{self, ToRoom};
use tetris_net::{ClientInput, Contest, Format, GameType, RoomRules, Target};
use tetris_room::{GarbageTotals, SimpleBot};

use crate::simulation::{Simulation, hello};

const MATCHES: u64 = 10_000;
const PARTS: u64 = 4;

fn cheat(random: &mut Rand32, messages: &mut Vec<ToRoom>) {
    let roll = random.rand_range(0..60);
    match (roll, &mut messages[0]) {
        (0, ToRoom::Input(batch)) => batch.inputs.until += random.rand_range(1..100_000),
        (1, ToRoom::Input(batch)) => batch.inputs.until /= 2,
        (2, ToRoom::Input(batch)) => batch.inputs.items.push((0, ClientInput::ReceiveAttack)),
        (3, ToRoom::Input(batch)) => batch.inputs.items.reverse(),
        (4, ToRoom::Input(batch)) => batch.inputs.items.push((0, ClientInput::key(Action::HardDrop, true))),
        (5, ToRoom::Input(batch)) => batch.inputs.until = u32::MAX,
        (6, ToRoom::Input(batch)) => batch.epoch += 1,
        (7, ToRoom::Input(batch)) => batch
            .inputs
            .items
            .push((0, ClientInput::Handling(Handling { das: u16::MAX, ..Handling::default() }))),
        (8, first) => {
            let again = first.clone();
            messages.push(again)
        }
        (9, _) => messages.clear(),
        (10, _) => messages.push(ToRoom::Sit(false)),
        (30, _) => messages.push(ToRoom::SetHandicap(1, 95)),
        (31, _) => messages.push(ToRoom::SetTeam(1, 1)),
        (32, _) => messages.push(ToRoom::Aim(Target::Board(200))),
        (11..30, ToRoom::Input(batch)) => {
            batch.inputs.items.retain(|(_, input)| *input != ClientInput::ReceiveAttack)
        }
        _ => {}
    }
}

fn set_up(seed: u64) -> Simulation {
    let mut sim = Simulation::new(seed, None);
    let players = if seed % 500 == 499 {
        32
    } else {
        [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 8][seed as usize % 16]
    };
    (0..players).for_each(|number| _ = sim.join(hello(number)));
    let mut roll = |below| sim.random.rand_range(0..below);
    let game_type = GameType::ALL[[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5][roll(16) as usize]];
    let (wins, has_bot) = (if players == 2 && roll(3) == 0 { 2 } else { 1 }, players < 8 && roll(40) == 0);
    let format =
        if roll(u32::from(players)) > 0 { Format::Teams(2 + roll(3) as u8) } else { Format::FreeForAll };
    let handicaps: Vec<_> = (1..=u32::from(players))
        .filter_map(|id| if roll(4) == 0 { Some((id, roll(96) as u8)) } else { None })
        .collect();
    sim.send(0, ToRoom::SetRules(RoomRules { format, ..RoomRules::new(game_type, wins) }));
    handicaps.into_iter().for_each(|(id, handicap)| sim.send(0, ToRoom::SetHandicap(id, handicap)));
    if has_bot {
        sim.send(0, ToRoom::AddBot(2));
    }
    for peer in &mut sim.peers {
        let mut roll = |below| sim.random.rand_range(0..below);
        peer.bot = SimpleBot::new(if roll(30) == 0 { 150 } else { 10 + roll(35) });
        (peer.key_interval, peer.delay) = (Some(15 + roll(25)), roll(501));
        peer.cheat = (roll(8) == 0).then_some(cheat);
        peer.client.session.send(ToRoom::Ready(true));
    }
    sim
}

fn cause_trouble(sim: &mut Simulation) {
    let mut roll = |below| sim.random.rand_range(0..below);
    let (peer, length, is_noticed) = (roll(sim.peers.len() as u32) as usize, roll(6000).into(), roll(2) == 0);
    match roll(100) {
        _ if sim.peers[peer].connection.is_none()
            || sim.peers[peer].phase() != Some(room::RoomPhase::Playing) => {}
        0..8 => sim.peers[peer].stalled_until = sim.now + length,
        8..14 => sim.cut(peer, is_noticed, Some(length)),
        14..17 => sim.reload(peer, is_noticed, length),
        17 if length < 1500 => sim.send(peer, ToRoom::Leave),
        18 if length < 1500 => sim.cut(peer, is_noticed, None),
        22..30 => sim.send(
            peer,
            ToRoom::Aim(
                [Target::Strongest, Target::Weakest, Target::Board(length as u8 % 4)][length as usize % 3],
            ),
        ),
        19..22 if sim.peers.len() < 10 => {
            let spectator = sim.join(hello(sim.peers.len() as u8));
            sim.peers[spectator].delay = length as u32 / 12;
        }
        _ => {}
    }
}

fn play(seed: u64) -> Simulation {
    let mut sim = set_up(seed);
    while sim.reports.is_empty() {
        assert!(sim.now < 3_600_000, "match {seed} does not end");
        sim.run(1000);
        if sim.peers.iter().all(|peer| peer.phase() == Some(room::RoomPhase::Waiting)) {
            // A cheating client may have dropped these messages, so they are sent again.
            (0..sim.peers.len()).for_each(|peer| sim.send(peer, ToRoom::Sit(true)));
            (0..sim.peers.len()).for_each(|peer| sim.send(peer, ToRoom::Ready(true)));
        }
        cause_trouble(&mut sim);
    }
    sim.run(16_000);
    sim
}

/// Checks, from the boards alone, that nobody did better than the winner.
fn check_winner(Round { games, ranking }: &Round, seed: u64) {
    let Some(winner) = ranking
        .winner()
        .filter(|_| games.first().is_some_and(|game| Contest::of(game.config().mode()) != Contest::Score))
    else {
        return;
    };
    let end_of = |game: &Replay| (game.game_at(game.end()).state().phase(), game.end());
    let ends: Vec<_> = games.iter().map(end_of).collect();
    let outlasts = |(phase, end)| phase != Phase::Over && ends.iter().all(|&(_, other)| other <= end);
    let is_first = |phase| phase == Phase::Done || ends.iter().all(|&(other, _)| other != Phase::Done);
    assert!(
        winner.seats().any(|seat| outlasts(ends[seat]) && is_first(ends[seat].0)),
        "match {seed}: {ends:?}"
    );
}

#[derive(Debug, Default)]
struct Coverage {
    boards_compared: usize,
    rows_landed: u32,
    rows_crossed: u32,
    corrections: u32,
    refusals: usize,
    team_matches: usize,
    handicapped_matches: usize,
}

fn check(sim: &Simulation, seed: u64, coverage: &mut Coverage) {
    let (record, report) = (sim.record(), &sim.reports[0]);
    record.rounds().iter().for_each(|round| check_winner(round, seed));
    coverage.team_matches += usize::from(record.sides().len() < record.players().len());
    coverage.handicapped_matches +=
        usize::from(record.players().iter().any(|player| player.terms.handicap > 0));
    let most_wins = record.wins().into_iter().max();
    assert!(
        report.winner.is_none_or(|winner| Some(record.wins()[usize::from(winner)]) == most_wins),
        "match {seed}"
    );
    for &GarbageTotals { sent, crossed, landed, waiting, untargeted } in &sim.garbage_totals {
        assert_eq!(sent, crossed + landed + waiting + untargeted, "match {seed}");
        (coverage.rows_landed, coverage.rows_crossed) =
            (coverage.rows_landed + landed, coverage.rows_crossed + crossed);
    }
    for peer in &sim.peers {
        coverage.refusals += peer.refusals.len();
        if peer.cheat.is_some() {
            continue;
        }
        coverage.corrections += peer.corrections;
        for (number, boards, ranking) in &peer.rounds {
            let stored = &record.rounds()[*number as usize - 1];
            let own: Vec<_> = boards.iter().map(|board| board.replay().clone()).collect();
            assert_eq!((&own, ranking), (&stored.games, &stored.ranking), "match {seed}");
            assert!(
                boards
                    .iter()
                    .zip(&own)
                    .all(|(board, game)| game.game_at(game.end()).state().board() == board.state().board())
            );
            coverage.boards_compared += boards.len();
        }
        if peer.connection.is_some() {
            let finished = peer.client.session.finished.as_ref().unwrap_or_else(|| panic!("match {seed}"));
            let winner = finished.ranking.winner().map(|side| side.first() as u8);
            assert_eq!((&finished.record, winner), (&report.record, report.winner), "match {seed}");
        }
    }
}

fn play_part(part: u64) {
    let (mut coverage, count) = (Coverage::default(), MATCHES / PARTS);
    (part * count..(part + 1) * count).for_each(|seed| check(&play(seed), seed, &mut coverage));
    // The matches prove little unless garbage, corrections and refusals really occurred in them.
    assert!(
        coverage.boards_compared > 10_000 && coverage.rows_landed > 10_000 && coverage.rows_crossed > 1000,
        "{coverage:?}"
    );
    assert!(coverage.team_matches > 200 && coverage.handicapped_matches > 800, "{coverage:?}");
    assert!(coverage.corrections > 300 && coverage.refusals > 1000, "{coverage:?}");
}

#[test]
fn everyone_agrees_on_the_first_quarter() {
    play_part(0);
}

#[test]
fn everyone_agrees_on_the_second_quarter() {
    play_part(1);
}

#[test]
fn everyone_agrees_on_the_third_quarter() {
    play_part(2);
}

#[test]
fn everyone_agrees_on_the_last_quarter() {
    play_part(3);
}

#[test]
fn delay_alone_never_changes_a_players_board() {
    for seed in 0..100 {
        let mut sim = set_up(seed);
        sim.peers.iter_mut().for_each(|peer| (peer.cheat, peer.delay) = (None, 500));
        while sim.reports.is_empty() {
            sim.run(1000);
        }
        assert!(
            sim.peers.iter().all(|peer| peer.corrections == 0 && peer.refusals.is_empty()),
            "match {seed}"
        );
    }
}

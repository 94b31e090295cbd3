//! Teams, handicaps, targets, matches for score, and who plays next.

use tetris_core::{Action, Event, Replay, Side};
use tetris_net::room::{RoomHello, RoomPhase, ToRoom};
use tetris_net::{Format, GameType, Refusal, RoomRules, Target};
use tetris_room::SimpleBot;

use crate::simulation::{Simulation, hello};

const TEAMS: RoomRules = RoomRules { format: Format::Teams(2), ..RoomRules::new(GameType::Versus, 1) };

fn id(sim: &Simulation, peer: usize) -> u32 {
    sim.peers[peer].lobby().you
}

fn play(sim: &mut Simulation, peer: usize, pieces: u32, key_interval: u32) {
    (sim.peers[peer].bot, sim.peers[peer].key_interval) = (SimpleBot::new(pieces), Some(key_interval));
}

fn finish(sim: &mut Simulation) {
    while sim.room.is_playing() {
        assert!(sim.now < 1_000_000, "the match does not end");
        sim.run(1000);
    }
    sim.peers.iter_mut().for_each(|peer| peer.key_interval = None);
    sim.run(1000);
}

fn garbage(game: &Replay) -> u32 {
    game.inputs()
        .iter()
        .map(|input| if let Event::Garbage { lines, .. } = input.event { lines.into() } else { 0 })
        .sum()
}

/// The first peer attacks for a while and the others do nothing. Returns the rows that each board was given.
fn rows_given(mut sim: Simulation, target: Target) -> Vec<u32> {
    sim.begin();
    sim.send(0, ToRoom::Aim(target));
    play(&mut sim, 0, u32::MAX, 15);
    while sim.game(0).state().modern().unwrap().sent() < 4 {
        sim.run(20);
    }
    sim.peers[0].key_interval = None;
    sim.run(2000);
    assert_eq!(sim.game(0).state().modern().unwrap().sent(), 4);
    let boards = sim.peers[0].round().boards.iter();
    boards.map(|board| garbage(board.game().replay())).collect()
}

#[test]
fn a_team_wins_together_though_one_of_it_is_out() {
    let mut sim = Simulation::playing(4, TEAMS);
    [0, 1].into_iter().for_each(|peer| play(&mut sim, peer, 0, 20));
    sim.run(5000);
    assert_eq!(sim.peers[0].phase(), Some(RoomPhase::Playing));
    play(&mut sim, 3, 0, 20);
    finish(&mut sim);
    assert_eq!(sim.record().wins(), [1, 0, 1, 0]);
    assert!(sim.peers.iter().all(|peer| peer.client.session.finished.as_ref().unwrap().ranking.is_won_by(0)));
}

#[test]
fn nobody_moves_another_but_the_host_and_one_team_alone_does_not_begin() {
    let mut sim = Simulation::with(2);
    sim.send(0, ToRoom::SetRules(TEAMS));
    for message in
        [ToRoom::SetTeam(id(&sim, 0), 1), ToRoom::SetTeam(id(&sim, 1), 2), ToRoom::SetTeam(id(&sim, 1), 0)]
    {
        sim.send(1, message);
    }
    sim.begin();
    assert_eq!(
        (sim.peers[1].phase(), &sim.peers[1].refusals[..]),
        (Some(RoomPhase::Waiting), &[Refusal::NotHost, Refusal::OutOfRange][..])
    );
}

#[test]
fn an_attack_goes_to_the_chosen_opponent_and_never_to_a_teammate() {
    let teams = || {
        let mut sim = Simulation::with(4);
        sim.send(0, ToRoom::SetRules(TEAMS));
        sim
    };
    assert_eq!(rows_given(teams(), Target::Next), [0, 4, 0, 0]);
    assert_eq!(rows_given(teams(), Target::Board(3)), [0, 0, 0, 4]);
    assert_eq!(rows_given(teams(), Target::Board(2)), [0, 4, 0, 0]);
}

#[test]
fn a_handicap_shrinks_what_its_player_sends_and_swells_what_they_get() {
    for (handicaps, rows) in [([50, 0], 2), ([0, 50], 8), ([50, 50], 4)] {
        let mut sim = Simulation::with(2);
        (0..2).for_each(|peer| sim.send(0, ToRoom::SetHandicap(id(&sim, peer), handicaps[peer])));
        assert_eq!(rows_given(sim, Target::Next), [0, rows], "{handicaps:?}");
    }
}

#[test]
fn a_suggestion_needs_a_round_and_makes_the_faster_players_race_longer() {
    let mut sim = Simulation::with(2);
    sim.send(0, ToRoom::SetRules(RoomRules::new(GameType::Sprint, 1)));
    sim.send(0, ToRoom::SuggestHandicaps);
    assert_eq!(sim.peers[0].refusals, [Refusal::NoRounds]);
    sim.begin();
    [(0, 20), (1, 40)].into_iter().for_each(|(peer, interval)| play(&mut sim, peer, u32::MAX, interval));
    finish(&mut sim);
    sim.send(1, ToRoom::Ready(true));
    sim.send(0, ToRoom::SuggestHandicaps);
    let seats = &sim.peers[1].lobby().seats;
    assert!(
        (35..=65).contains(&seats[0].terms.handicap) && seats[1].terms.handicap == 0 && !seats[1].is_ready,
        "{seats:?}"
    );
    sim.begin();
    let goals = [0, 1].map(|peer| sim.game(peer).state().config().setup().goal.unwrap());
    assert!(goals[0] > 60 && goals[1] == 40, "{goals:?}");
}

#[test]
fn a_match_for_score_goes_to_the_points_that_count_and_not_to_who_lasts() {
    for (handicap, winner) in [(0, 0), (95, 1)] {
        let mut sim = Simulation::with(2);
        sim.send(0, ToRoom::SetRules(RoomRules::new(GameType::Ultra, 1)));
        sim.send(0, ToRoom::SetHandicap(id(&sim, 0), handicap));
        sim.begin();
        [(0, 60, 15), (1, 25, 100)]
            .into_iter()
            .for_each(|(peer, pieces, interval)| play(&mut sim, peer, pieces, interval));
        finish(&mut sim);
        let record = sim.record();
        assert_eq!(
            (record.rounds()[0].winner(), record.players()[0].terms.handicap),
            (Some(winner), handicap)
        );
    }
}

#[test]
fn classic_and_original_are_played_on_the_same_pieces_and_take_no_bot() {
    for game_type in [GameType::Classic, GameType::Original] {
        let mut sim = Simulation::with(2);
        sim.send(0, ToRoom::SetRules(RoomRules::new(game_type, 1)));
        sim.send(0, ToRoom::AddBot(1));
        sim.begin();
        sim.run(100);
        let time = sim.game(1).state().time();
        sim.game(1).key(Action::SoftDrop, true, time);
        sim.run(300_000);
        let games = &sim.peers[0].rounds[0].1.iter().map(|board| board.replay().clone()).collect::<Vec<_>>();
        assert_eq!(
            (games[0].config().mode(), games[0].config().setup().seed),
            (game_type.mode(), games[1].config().setup().seed)
        );
        assert_eq!(
            (&sim.peers[0].refusals[..], &sim.peers[1].refusals[..]),
            (&[Refusal::NoBotForGame][..], &[][..])
        );
    }
}

#[test]
fn the_host_starts_without_the_unready_who_keep_their_seats() {
    let mut sim = Simulation::with(3);
    sim.send(0, ToRoom::Start);
    sim.send(2, ToRoom::Ready(true));
    sim.send(2, ToRoom::Start);
    sim.send(0, ToRoom::Start);
    assert_eq!(
        [sim.peers[0].refusals[0], sim.peers[2].refusals[0]],
        [Refusal::TooFewReady, Refusal::NotHost]
    );
    let boards: Vec<_> = sim.peers[1].lobby().seats.iter().map(|seat| seat.board).collect();
    assert_eq!((boards, sim.peers[1].round().own()), (vec![Some(0), None, Some(1)], None));
}

#[test]
fn the_winner_stays_on_and_the_loser_goes_to_the_back() {
    let mut sim = Simulation::playing(
        4,
        RoomRules { format: Format::WinnerStays, ..RoomRules::new(GameType::Versus, 1) },
    );
    let mut pairs = Vec::new();
    for loser in [0, 2, 1, 3] {
        pairs.push((0..4).filter(|&peer| sim.peers[peer].lobby().is_in_match()).collect::<Vec<_>>());
        play(&mut sim, loser, 0, 20);
        finish(&mut sim);
        sim.begin();
    }
    assert_eq!(pairs, [[0, 1], [1, 2], [1, 3], [0, 3]]);
}

#[test]
fn a_seated_player_becomes_host_before_a_spectator() {
    let mut sim = Simulation::with(1);
    let (spectator, seated) = (sim.join(RoomHello { is_spectator: true, ..hello(1) }), sim.join(hello(2)));
    sim.send(0, ToRoom::Leave);
    assert_eq!([spectator, seated].map(|peer| sim.peers[peer].lobby().is_host()), [false, true]);
}

#[test]
fn a_match_of_thirty_two_has_a_place_for_each() {
    let mut sim = Simulation::playing(32, RoomRules::new(GameType::Versus, 1));
    for peer in 0..31 {
        play(&mut sim, peer, 0, 5);
        sim.run(700);
    }
    finish(&mut sim);
    let ranking = sim.record().ranking();
    assert_eq!(ranking.winner(), Some(Side::alone(31)));
    assert!((0..32).map(|seat| ranking.place(seat)).eq((0..32).rev()));
}

#[test]
fn a_team_gains_nothing_when_its_weakest_player_leaves() {
    let mut sim = Simulation::with(3);
    sim.send(0, ToRoom::SetRules(RoomRules { game_type: GameType::Ultra, ..TEAMS }));
    sim.begin();
    [(0, 70), (1, 60)].into_iter().for_each(|(peer, pieces)| play(&mut sim, peer, pieces, 30));
    sim.send(2, ToRoom::Leave);
    finish(&mut sim);
    let record = sim.record();
    let score = |seat: usize| {
        let game = &record.rounds()[0].games[seat];
        game.game_at(game.end()).state().score()
    };
    assert!(score(0) > score(1) && record.ranking().is_won_by(1), "{} {}", score(0), score(1));
}

//! A diagnosis's figures, from games whose surveys are given.

use plytale_chess::{EngineId, Score, Side, motifs::Theme};
use plytale_story::{
    diagnosis::{Baseline, Comebacks, Diagnosis, Outcome, Played, Sighting, Summary, Survey},
    tags::{self, GameResult, Speed, Tags},
};

fn game(id: usize, outcomes: &[(Outcome, usize)]) -> Played {
    let sighting = |outcome| Sighting {
        outcome,
        themes: vec![Theme::Fork],
        played: String::new(),
        ply: 1,
        fen: String::new(),
        line: Vec::new(),
        refutation: Vec::new(),
        last_move: Vec::new(),
    };
    let sightings = outcomes.iter().flat_map(|(outcome, count)| vec![sighting(*outcome); *count]);
    Played {
        id: id.to_string(),
        engine: EngineId::new("Stockfish 17.1", &[]),
        time: Some(format!("{id:04}")),
        opponent: None,
        rating: Some(1500),
        on_lichess: true,
        fate: GameResult::Won,
        survey: Survey {
            side: Side::White,
            moves: 200,
            first_behind: None,
            sightings: sightings.collect(),
            course: None,
        },
    }
}

fn baseline() -> Baseline {
    Baseline::new(game(0, &[]).engine, &[game(0, &[]), game(0, &[])], Vec::new())
}

fn tags_of(result: &str, termination: &str) -> Tags {
    [("Result", result), ("Termination", termination)]
        .map(|(name, value)| (name.into(), value.into()))
        .into()
}

#[test]
fn a_rate_comes_at_97_judged_and_a_frequency_at_97_events() {
    use Outcome::*;
    let fork = |outcomes: &[_]| Summary::of([game(1, outcomes), game(2, &[])].iter()).tactics[0];
    let few = fork(&[(Spotted, 72), (Missed, 24), (Excluded, 50), (Allowed, 96)]);
    assert_eq!((few.discovery_rate, few.allowed_per_100_moves), (None, None));
    assert_eq!((few.allowed.scenes, few.allowed.games), (96, 1));

    let enough = fork(&[(Spotted, 73), (Missed, 24), (Excluded, 50), (Allowed, 97)]);
    assert_eq!((enough.discovery_rate, enough.allowed_per_100_moves), (Some(75.26), Some(24.25)));
    assert_eq!(
        [96, 97].map(|count| fork(&[(Missed, count)]).missed_per_100_moves),
        [None, Some(24.25)]
    );
}

#[test]
fn colours_losses_and_the_first_fall_are_counted_apart() {
    let rows = [
        (Side::White, Some(8), GameResult::LostOnTime),
        (Side::White, Some(11), GameResult::LostOnTime),
        (Side::White, None, GameResult::LostOnTime),
        (Side::Black, Some(30), GameResult::Abandoned),
        (Side::Black, None, GameResult::Lost),
        (Side::Black, None, GameResult::Drew),
    ];
    let games = rows.into_iter().enumerate().map(|(id, (side, first_behind, fate))| {
        let game = game(id, &[(Outcome::Allowed, id % 2)]);
        Played { fate, survey: Survey { side, first_behind, ..game.survey.clone() }, ..game }
    });
    let Diagnosis { all, white, black, advice, .. } =
        Diagnosis::new("A".into(), Speed::Rapid, 12, games.collect(), &baseline());
    assert_eq!(
        [&all, &white, &black].map(|own| own.first_behind),
        [Some(11.0), Some(9.5), Some(30.0)]
    );
    assert_eq!((all.losses, all.lost_on_time, all.abandoned, black.lost_on_time), (5, 3, 1, 0));
    assert!(advice[0].starts_with("Forks: you allowed 3 in 3 games."), "{advice:?}");
    assert_eq!(advice[1], "The clock: 3 of your 5 losses were on time.");

    for (termination, fate) in [
        ("Time forfeit", GameResult::LostOnTime),
        ("B won on time", GameResult::LostOnTime),
        ("Abandoned", GameResult::Abandoned),
        ("B won - game abandoned", GameResult::Abandoned),
        ("Normal", GameResult::Lost),
    ] {
        assert_eq!(
            [Side::White, Side::Black].map(|side| tags::fate(&tags_of("0-1", termination), side)),
            [fate, GameResult::Won]
        );
    }
}

#[test]
fn the_latest_500_games_are_kept_each_once() {
    let games = (0..510).chain(505..510).map(|id| game(id, &[])).collect();
    let games = Diagnosis::new("A".into(), Speed::Rapid, 12, games, &baseline()).games;
    assert_eq!((games.len(), &*games[0].id, &*games[499].id), (500, "509", "10"));
}

#[test]
fn peers_need_each_condition_and_the_failed_one_is_named() {
    let why = |speed, depth, change: fn(&mut Played)| {
        let mut games = vec![game(1, &[])];
        change(&mut games[0]);
        let diagnosis = Diagnosis::new("A".into(), speed, depth, games, &baseline());
        assert_eq!(diagnosis.peers.is_some(), diagnosis.no_peers.is_none());
        diagnosis.no_peers.unwrap_or_default()
    };
    assert_eq!(why(Speed::Rapid, 12, |_| ()), "");
    assert!(why(Speed::Blitz, 12, |_| ()).ends_with("as these games are blitz and not rapid."));
    assert!(why(Speed::Rapid, 16, |_| ()).ends_with("as the depth is 16 and not 12."));
    assert!(why(Speed::Rapid, 12, |game| game.on_lichess = false).contains("not from Lichess"));
    assert!(why(Speed::Rapid, 12, |game| game.rating = Some(2200)).contains("2200 is outside"));
    assert!(why(Speed::Rapid, 12, |game| game.rating = Some(799)).contains("799 is outside"));
    assert!(
        why(Speed::Rapid, 12, |game| game.engine = EngineId::new("Old", &[]))
            .contains("baseline's Stockfish 17.1")
    );
}

#[test]
fn a_comeback_counts_the_side_that_fell_behind_first_with_time_left() {
    let mut table = Comebacks::default();
    let scores = [(10, Score::Cp(-150)), (20, Score::Cp(600)), (21, Score::Mates(9))];
    table.count(&tags_of("1-0", "Normal"), 40, &scores);
    table.count(&tags_of("1-0", "Time forfeit"), 40, &scores);
    table.count(&tags_of("*", "Normal"), 40, &scores);
    assert_eq!(
        table.0.map(|row| (row.games, row.not_lost)),
        [(1, 1), (1, 0), (1, 0), (0, 0), (0, 0)]
    );
}

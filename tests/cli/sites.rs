//! Lichess and Chess.com, played by a server on loopback.

use serde_json::{Value, json};

use crate::{
    desk::{Desk, Ran},
    web::{Request, Web, reply},
};

const OPENINGS: [&str; 5] = ["e4", "d4", "c4", "Nf3", "g3"];

fn run(desk: &Desk, web: &Web, arguments: &str) -> Ran {
    let mut command = desk.command(arguments);
    command
        .env("PLYTALE_SITES__LICHESS_URL", &web.url)
        .env("PLYTALE_SITES__CHESSCOM_URL", &web.url);
    command.env("PLYTALE_SITES__WAIT_SECONDS", "1").env("PLYTALE_SITES__ATTEMPTS", "2");
    Ran::of(&mut command)
}

/// Newest first. The second is against the computer.
fn lichess_games() -> Vec<String> {
    let game = |(index, first): (usize, &str)| {
        let other = if index == 1 {
            json!({"aiLevel": 3})
        } else {
            json!({"user": {"name": "other"}, "rating": 1500})
        };
        json!({
            "id": format!("game000{index}"), "rated": true, "variant": "standard", "speed": "blitz",
            "createdAt": 1_767_000_000_000 - 1000 * index, "status": "resign", "winner": "black",
            "players": {"white": other, "black": {"user": {"name": "Reader"}, "rating": 1400}},
            "moves": format!("{first} Nf6"), "clock": {"initial": 300, "increment": 3},
        })
        .to_string()
            + "\n"
    };
    OPENINGS.into_iter().enumerate().map(game).collect()
}

fn chesscom_game(day: u64, first: &str, control: &str) -> Value {
    let pgn = format!(
        "[Site \"Chess.com\"]\n[White \"Reader\"]\n[Black \"other\"]\n\n1. {first} {{[%clk 0:09:59]}} 1... d5 1-0\n"
    );
    json!({
        "pgn": pgn, "time_control": control, "time_class": "rapid", "end_time": 1_767_225_600 + 86_400 * day,
        "rated": true, "rules": "chess", "white": {"username": "Reader"}, "black": {"username": "other"},
    })
}

/// January has three games, February none, March is gone, and April ends with one of bughouse.
fn chesscom(request: &Request) -> Vec<u8> {
    let mut bughouse = chesscom_game(95, "e4", "600");
    (bughouse["pgn"], bughouse["rules"]) = (Value::Null, "bughouse".into());
    let body = match request.path.strip_prefix("/pub/player/reader/games/") {
        Some("archives") => {
            let months = ["2025/12", "2026/01", "2026/02", "2026/03", "2026/04"];
            json!({"archives": months.map(|month| format!("https://chess.invalid/pub/player/reader/games/{month}"))})
        }
        Some("2025/12" | "2026/02") => json!({"games": []}),
        Some("2026/01") => {
            json!({"games": [chesscom_game(1, "e4", "600"), chesscom_game(2, "d4", "300"), chesscom_game(3, "c4", "600")]})
        }
        Some("2026/04") => json!({"games": [chesscom_game(94, "Nf3", "600"), bughouse]}),
        _ => return reply("404 Not Found", "{}"),
    };
    reply("200 OK", &body.to_string())
}

fn first_moves(desk: &Desk) -> Vec<String> {
    let first =
        |line| serde_json::from_str::<Value>(line).expect("JSON")["game"]["moves"][0].to_string();
    desk.stories("out").lines().map(|line| first(line).replace('"', "")).collect()
}

#[test]
fn lichess_is_asked_politely_and_its_games_are_told_to_the_user() {
    let (desk, web) = (Desk::new(), Web::serve(|_, _| reply("200 OK", &lichess_games().concat())));
    desk.set("[sites]\ncontact = 'me@example.org'\nlichess_token = 'lip_secret'");
    let ran = run(
        &desk,
        &web,
        "tell --lichess reader --out out --latest 3 --rated --speed blitz --since 2025-01-01",
    );
    assert!(ran.exits(0).stdout.contains("lichess AI level 3 - Reader"));
    assert_eq!(first_moves(&desk), OPENINGS[..3]);
    assert_eq!(desk.stories("out").matches(r#""user":"black""#).count(), 3);
    assert!(!desk.read("out/run.json").contains("lip_secret"));

    let [request] = &web.requests()[..] else { panic!("{:?}", web.requests()) };
    assert_eq!(
        request.path,
        "/api/games/user/reader?max=3&opening=true&clocks=true&rated=true&perfType=blitz&since=1735689600000"
    );
    for header in [
        "user-agent: plytale/",
        "me@example.org",
        "bearer lip_secret",
        "accept: application/x-ndjson",
    ] {
        assert!(request.headers.contains(header), "{header}");
    }
}

#[test]
fn a_broken_stream_is_resumed_without_repeats_after_a_wait() {
    let web = Web::serve(|_, earlier| {
        let games = lichess_games();
        let whole = reply("200 OK", &games.concat());
        match earlier {
            0 => reply("429 Too Many Requests", ""),
            1 => whole[..whole.len() - games[2..].concat().len() + 40].to_vec(),
            // With no length given, only the half line shows that it was cut.
            2 => {
                format!("HTTP/1.1 200 OK\r\n\r\n{}{}", games[1..3].concat(), &games[3][..40]).into()
            }
            _ => reply("200 OK", &games[2..].concat()),
        }
    });
    let desk = Desk::new();
    run(&desk, &web, "tell --lichess Reader --out out").exits(0).warns("waiting 1 s");
    assert_eq!(first_moves(&desk), OPENINGS);
    assert_eq!(desk.record("out")["duplicates"], 0);
    assert!(
        web.requests()[2].path.ends_with("max=10&opening=true&clocks=true&until=1766999999001")
    );
}

#[test]
fn chesscom_is_read_back_month_by_month_until_there_are_enough() {
    let web = Web::serve(|request, earlier| match earlier {
        1 => reply("429 Too Many Requests\r\nRetry-After: 0", ""),
        2 => chesscom(request)[..300].to_vec(),
        _ => chesscom(request),
    });
    let desk = Desk::new();
    run(&desk, &web, "tell --chesscom Reader --out out --latest 4 --speed rapid")
        .exits(3)
        .warns("waiting 0 s")
        .warns("chesscom/Reader/2026/04:1: the variant \"bughouse\"");
    assert_eq!(first_moves(&desk), ["e4", "c4", "Nf3"]);
    assert!(web.requests().last().unwrap().path.ends_with("2026/01"));
}

#[test]
fn an_unknown_user_a_refusal_and_no_games_are_three_messages() {
    let desk = Desk::new();
    for (flag, site, nothing) in
        [("lichess", "Lichess", ""), ("chesscom", "Chess.com", r#"{"archives": []}"#)]
    {
        for (status, body, said) in [
            ("404 Not Found", "", format!("{site} has no user \"reader\"")),
            (
                "403 Forbidden",
                "<html>Blocked</html>",
                format!("{site} refused the request (HTTP 403): give it"),
            ),
            ("200 OK", nothing, format!("\"reader\" has no games on {site}")),
            ("429 Too Many Requests\r\nRetry-After: 0", "", "too many requests".to_owned()),
            ("200 OK", "<html>Sign in</html>", format!("cannot get the games from {site}")),
            ("503 Unavailable", "", "HTTP 503".to_owned()),
        ] {
            let web = Web::serve(move |_, _| reply(status, body));
            let ran = run(&desk, &web, &format!("check --{flag} reader")).exits(1).warns(&said);
            assert!(!ran.stderr.contains("<html>"));
        }
    }
}

#[test]
fn neither_a_name_nor_a_reply_can_send_a_request_elsewhere() {
    let (desk, other) = (Desk::new(), Web::serve(|_, _| reply("200 OK", "")));
    let moved = format!("301 Moved\r\nLocation: {}/x", other.url);
    let web = Web::serve(move |_, _| reply(&moved, ""));
    run(&desk, &web, "check --lichess ../account").exits(2).warns("a user name has");
    run(&desk, &web, "check --lichess reader").exits(1).warns("HTTP 301");
    assert_eq!((web.requests().len(), other.requests().len()), (1, 0));
}

#[test]
fn a_reply_past_its_limit_is_refused() {
    let web = Web::serve(|_, _| reply("200 OK", &" ".repeat(2 << 20)));
    run(&Desk::new(), &web, "check --chesscom reader").exits(1).warns("larger than 1 MiB");
}

#[test]
fn an_internal_error_of_chesscom_is_no_missing_month_and_no_unknown_user() {
    let error = || {
        reply(
            "404 Not Found",
            r#"{"code":0,"message":"An internal error has occurred. Please try again."}"#,
        )
    };
    let desk = Desk::new();
    let once =
        Web::serve(move |request, earlier| if earlier == 1 { error() } else { chesscom(request) });
    let ran = run(&desk, &once, "check --chesscom reader --json").exits(3);
    assert_eq!(ran.json()["items"], 4);
    assert!(
        ran.stdout.contains("Chess.com lists this month, and does not send it"),
        "March is gone"
    );

    let always = Web::serve(move |_, _| error());
    run(&desk, &always, "check --chesscom reader").exits(1).warns("an internal error");
}

#[test]
fn a_filtered_stream_is_resumed_by_the_last_move() {
    let web = Web::serve(|request, earlier| {
        let until =
            request.path.split("until=").nth(1).map_or(u64::MAX, |time| time.parse().unwrap());
        let games = lichess_games().into_iter().zip(0..).filter_map(|(line, index)| {
            let (mut game, last_move) =
                (serde_json::from_str::<Value>(&line).unwrap(), 1_767_000_900_000 - 5000 * index);
            // The game that ended last began long before the others.
            game["createdAt"] =
                (if index == 0 { 1_766_000_000_000 } else { last_move - 4000 }).into();
            game["lastMoveAt"] = last_move.into();
            (last_move <= until).then(|| format!("{game}\n"))
        });
        let games: Vec<String> = games.collect();
        let whole = reply("200 OK", &games.concat());
        let lost = if earlier == 0 { games[1..].concat().len() } else { 0 };
        whole[..whole.len() - lost].to_vec()
    });
    assert_eq!(
        run(&Desk::new(), &web, "check --lichess reader --rated --json").exits(0).json()["items"],
        5
    );
}

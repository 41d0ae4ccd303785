//! What a game's page shows.

use plytale_chess::{Line, Placed, Position, Side, motifs::Motif};
use plytale_story::{
    claim::{Claim, Defence, Headline, People, Point, Purpose, ThreatLine},
    format::{Moment, RoadOutcome, Scene, Story},
    judge::Label,
    tags, words,
};
use serde_json::{Value, json};

use crate::frames::{self, arrow};

/// Its row in the index, and its page's heading.
pub fn summary(story: &Story) -> Value {
    let none = tags::Tags::new();
    let tags = story.game.as_ref().map_or(&none, |game| &game.tags);
    let side = |side: Side| {
        let labelled = |label| story.labelled(side, label);
        json!({
            "side": side,
            "name": tags::known(tags, &side.to_string()),
            "rating": tags::rating(tags, side),
            "accuracy": story.accuracy.and_then(|both| if side == Side::White { both.white } else { both.black }),
            "blunders": labelled(Label::Blunder),
            "mistakes": labelled(Label::Mistake),
            "inaccuracies": labelled(Label::Inaccuracy),
        })
    };
    let names = tags::known(tags, "White").zip(tags::known(tags, "Black"));
    let themes: std::collections::BTreeSet<_> =
        story.moments.iter().flat_map(|moment| &moment.themes).collect();
    json!({
        "title": names.map_or(story.id.clone(), |(white, black)| format!("{white} – {black}")),
        "user": story.user,
        "sides": [side(Side::White), side(Side::Black)],
        "result": tags::known(tags, "Result").filter(|result| *result != "*"),
        "day": tags::played_at(tags).map(|time| time.date().to_string()),
        "speed": tags::speed(tags),
        "opening": tags::known(tags, "Opening"),
        "moments": story.moments.len(),
        "themes": themes.into_iter().map(|theme| words::diagnosis::theme(*theme)).collect::<Vec<_>>(),
    })
}

pub fn data(story: &Story, summary: &Value) -> Value {
    let game = story.game.as_ref().and_then(|game| {
        frames::read(&game.fen.clone().unwrap_or_else(|| Position::default().fen()), &game.moves)
    });
    let moves = story.moves.iter().map(|played| {
        json!({"label": played.label, "score": played.score.to_string(), "win": played.score.win_percent().round()})
    });
    json!({
        "summary": summary,
        "frames": game.as_ref().map(frames::of).unwrap_or_default(),
        "moves": moves.collect::<Vec<_>>(),
        "moments": story.moments.iter().filter_map(|each| moment(story, each)).collect::<Vec<_>>(),
    })
}

fn moment(story: &Story, moment: &Moment) -> Option<Value> {
    let mistake = moment.fen.as_ref().and_then(|fen| frames::read(fen, [&moment.played]));
    let in_game = moment.in_game.iter().map(|in_game| in_game.text.as_str()).collect();
    Some(json!({
        // A FEN that says move 1 with White to play has no ply before it.
        "title": frames::numbered(moment.ply.max(if moment.side == Side::Black { 2 } else { 1 }), &moment.played),
        "frame": story.index_of(moment).map(|index| index + 1),
        "side": moment.side,
        "label": moment.label,
        "summary": moment.summary,
        "key": moment.key || moment.named,
        "mistake": mistake.as_ref().and_then(|line| frames::of(line).pop()),
        "themes": moment.themes.iter().map(|theme| words::diagnosis::theme(*theme)).collect::<Vec<_>>(),
        "consequence": scene(&moment.consequence, in_game)?,
        "correct": moment.correct.as_ref().and_then(|correct| scene(correct, Vec::new())),
    }))
}

pub fn scene(scene: &Scene, notes: Vec<&str>) -> Option<Value> {
    let sans = || scene.steps.iter().map(|step| &step.san);
    let line = frames::read(&scene.fen, sans())?;
    let mut boards = frames::of(&line);
    for claim in &scene.claims {
        if let Claim::Step { ply, purpose } = claim
            && let Some(frame) = boards.get_mut(*ply)
        {
            frame.arrows.extend(arrows(purpose, &line, *ply).unwrap_or_default());
        }
    }
    let side_line = |kind: &str, ply: usize, moves: &[String], note: String| {
        let whole = frames::read(
            &scene.fen,
            scene.steps.iter().map(|step| &step.san).take(ply.checked_sub(1)?).chain(moves),
        )?;
        (whole.len() >= ply)
            .then(|| json!({"kind": kind, "ply": ply, "note": note, "frames": frames::of(&whole)}))
    };
    let roads =
        scene.roads.iter().filter(|road| !road.told || road.ply > line.len()).filter_map(|road| {
            let note = match (road.outcome, road.net) {
                (RoadOutcome::Mate, _) => "is mated".to_owned(),
                (RoadOutcome::Loses, Some(net)) => format!("loses at least {net}"),
                _ => "may avoid the loss".to_owned(),
            };
            side_line("road", road.ply, &road.line, note)
        });
    let branches = scene.claims.iter().filter_map(|claim| match claim {
        Claim::People(People::Branch(branch)) => side_line(
            "branch",
            branch.ply,
            &branch.line,
            format!("about {}% play it", branch.percent),
        ),
        Claim::Refuted(refuted) => side_line("refuted", refuted.ply, &refuted.line, String::new()),
        Claim::Headline(Headline::Meets { by: Defence::Answers { line, .. }, .. }) => {
            side_line("refuted", 2, line, String::new())
        }
        _ => None,
    });
    let engine = side_line("engine", 1, &scene.engine_line, String::new());
    Some(json!({
        "mover": Side::from(line.mover()),
        "headline": scene.headline,
        "steps": scene.steps.iter().map(|step| &step.text).collect::<Vec<_>>(),
        "closing": scene.closing,
        "notes": notes.into_iter().chain(scene.likely.iter().map(String::as_str)).collect::<Vec<_>>(),
        "frames": boards,
        "lines": roads.chain(branches).chain(engine).collect::<Vec<_>>(),
    }))
}

/// What a ply aims at.
fn arrows(purpose: &Purpose, line: &Line, ply: usize) -> Option<Vec<String>> {
    let (to, after) = (line.played(ply)?.to(), line.position(ply));
    let at = |targets: &[Placed]| targets.iter().map(|target| arrow(to, target.square)).collect();
    let king = after.board().king_of(after.turn())?;
    // From the piece that moved, or else from one that it uncovered.
    let aimed = |square| {
        let attackers = after.board().attacks_to(square, !after.turn(), after.board().occupied());
        Some(to)
            .filter(|to| attackers.contains(*to))
            .or(attackers.first())
            .map(|by| arrow(by, square))
    };
    // The line piece that a pin or a skewer comes from.
    let through = |front: &Placed, behind| {
        let attackers =
            after.board().attacks_to(front.square, !after.turn(), after.board().occupied());
        let mut aligned = attackers
            .into_iter()
            .filter(|by| shakmaty::attacks::between(*by, behind).contains(front.square));
        aligned.next().map(|by| vec![arrow(by, behind)])
    };
    Some(match purpose {
        Purpose::Fork { targets } => at(targets),
        Purpose::Point(Point::Attacks { targets }) => {
            targets.iter().filter_map(|t| aimed(t.square)).collect()
        }
        Purpose::Point(
            Point::Traps { target }
            | Point::Presses { target }
            | Point::AttacksPinned { pinned: target, .. },
        ) => vec![aimed(target.square)?],
        Purpose::Point(Point::AimsAt { square }) => vec![aimed(square.0)?],
        Purpose::Attack { by, target, .. } | Purpose::Tactic(Motif::Discovered { by, target }) => {
            vec![arrow(by.square, target.square)]
        }
        Purpose::Check | Purpose::Checkmate => shakmaty::Position::checkers(after.chess())
            .into_iter()
            .map(|by| arrow(by, king))
            .collect(),
        Purpose::Tactic(Motif::Pin { pinned, .. }) => through(pinned, king)?,
        Purpose::Tactic(
            Motif::RelativePin { pinned: front, behind } | Motif::Skewer { front, behind },
        )
        | Purpose::Point(
            Point::Pins { pinned: front, behind }
            | Point::Skewers { front, behind }
            | Point::GuardIsPinned { guard: front, behind },
        ) => through(front, behind.square)?,
        Purpose::Threatens(ThreatLine { line, .. }) => {
            let threat = after.passed()?.read_move(line.first()?).ok()?;
            vec![arrow(threat.from()?, threat.to())]
        }
        _ => return None,
    })
}

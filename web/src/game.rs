//! What a game's page shows.

use plytale_chess::{Position, Side};
use plytale_story::{
    claim::{Claim, Defence, Headline, People},
    format::{ArrowKind, Merit, Moment, Scene, Story},
    marks, tags,
    words::Language,
};
use serde_json::{Value, json};

use crate::frames::{self, arrow};

/// Its row in the index, and its page's heading.
pub fn summary(story: &Story, language: Language) -> Value {
    let none = tags::Tags::new();
    let tags = story.game.as_ref().map_or(&none, |game| &game.tags);
    let side = |side: Side| {
        let name = tags::known(tags, &side.to_string());
        json!({
            "side": side,
            "name": language.player(name, side, story.user),
            "rating": tags::rating(tags, side),
            "accuracy": story.accuracy.and_then(|both| if side == Side::White { both.white } else { both.black }),
            "errors": language.errors(story, side),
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
        "opening": tags::known(tags, "Opening").or(story.opening.as_ref().map(|it| it.name.as_str())),
        "moments": story.moments.len(),
        "themes": themes.into_iter().map(|theme| language.theme(*theme)).collect::<Vec<_>>(),
    })
}

pub fn data(story: &Story, summary: &Value, language: Language) -> Value {
    let game = story.game.as_ref().and_then(|game| {
        frames::read(&game.fen.clone().unwrap_or_else(|| Position::default().fen()), &game.moves)
    });
    let moves = story.moves.iter().map(|played| {
        json!({"label": played.label, "score": played.score.to_string(), "win": played.score.win_percent().round()})
    });
    json!({
        "summary": summary,
        "frames": game.as_ref().map(|game| frames::worded(game, language)).unwrap_or_default(),
        "moves": moves.collect::<Vec<_>>(),
        "moments": story.moments.iter().filter_map(|each| moment(story, each, language)).collect::<Vec<_>>(),
        "highlights": story.highlights.iter().filter_map(|each| highlight(story, each, language)).collect::<Vec<_>>(),
        "overview": story.summary.iter().chain(story.opening.iter().map(|it| &it.text)).collect::<Vec<_>>(),
    })
}

fn moment(story: &Story, moment: &Moment, language: Language) -> Option<Value> {
    let reader = Reader { user: story.user, language };
    let mistake = moment.fen.as_ref().and_then(|fen| frames::read(fen, [&moment.played]));
    let in_game = moment.in_game.iter().map(|in_game| in_game.text.as_str()).collect();
    Some(json!({
        // A FEN that says move 1 with White to play has no ply before it.
        "title": language.moves(&frames::numbered(moment.ply.max(if moment.side == Side::Black { 2 } else { 1 }), &moment.played)),
        "frame": story.index_of(moment).map(|index| index + 1),
        "side": moment.side,
        "label": moment.label,
        "summary": moment.summary,
        "key": moment.key || moment.named,
        "mistake": mistake.as_ref().and_then(|line| frames::worded(line, language).pop()),
        "themes": moment.themes.iter().map(|theme| language.theme(*theme)).collect::<Vec<_>>(),
        "consequence": scene(&moment.consequence, in_game, reader)?,
        "correct": moment.correct.as_ref().and_then(|correct| scene(correct, Vec::new(), reader)),
    }))
}

/// In the form of a moment, whose two scenes are the move's own and its alternative's.
fn highlight(story: &Story, merit: &Merit, language: Language) -> Option<Value> {
    let reader = Reader { user: story.user, language };
    let alternative = merit.alternative.as_ref().and_then(|other| {
        let played = frames::worded(&frames::read(&merit.fen, [&other.played])?, language).pop();
        let mut scene = scene(&other.scene, Vec::new(), reader)?;
        scene["start"] = json!(played);
        Some(scene)
    });
    Some(json!({
        "title": language.moves(&frames::numbered(merit.ply, &merit.played)),
        "frame": story.moves.iter().position(|own| own.ply == merit.ply).map(|index| index + 1),
        "side": merit.side,
        "label": "good",
        "summary": merit.summary,
        "themes": merit.scene.themes.iter().map(|theme| language.theme(*theme)).collect::<Vec<_>>(),
        "consequence": scene(&merit.scene, Vec::new(), reader)?,
        "correct": alternative,
    }))
}

#[derive(Clone, Copy, Default)]
pub struct Reader {
    user: Option<Side>,
    language: Language,
}

pub fn scene(scene: &Scene, notes: Vec<&str>, reader: Reader) -> Option<Value> {
    let Reader { user, language } = reader;
    let line = frames::read(&scene.fen, scene.steps.iter().map(|step| &step.san))?;
    // An older story has no marks of its own.
    let mut marked = scene.clone();
    marks::add(&mut marked);
    let mut boards = frames::counted(&line, user, language);
    for (frame, step) in boards.iter_mut().skip(1).zip(marked.steps) {
        let aims = step.marks.into_iter().flat_map(|marks| marks.arrows);
        let aims = aims.filter(|own| own.kind != ArrowKind::Move);
        frame.arrows = aims.map(|own| arrow(own.from.0, own.to.0)).collect();
    }
    let side_line = |kind: &str, ply: usize, moves: &[String], note: String| {
        let whole = frames::read(
            &scene.fen,
            scene.steps.iter().map(|step| &step.san).take(ply.checked_sub(1)?).chain(moves),
        )?;
        (whole.len() >= ply)
            .then(|| json!({"kind": kind, "ply": ply, "note": note, "frames": frames::counted(&whole, user, language)}))
    };
    let roads = scene
        .roads
        .iter()
        .filter(|road| !road.told || road.ply > line.len())
        .filter_map(|road| side_line("road", road.ply, &road.line, language.road(road)));
    let branches = scene.claims.iter().filter_map(|claim| match claim {
        Claim::People(People::Branch(branch)) => {
            side_line("branch", branch.ply, &branch.line, language.share_of_players(branch.percent))
        }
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

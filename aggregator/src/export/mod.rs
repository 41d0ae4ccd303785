//! Annotated PGN: glyphs, scores, and the stories as comments and variations.

pub(crate) mod puzzles;
mod tree;

use plytale_chess::{FenError, Position, Score};
use plytale_story::{
    diagnosis::{Diagnosis, Outcome},
    format::{Alternative, Merit, Moment, Scene, Story},
    judge::Label,
    tags::{self, Tags},
    words,
};
use tree::Node;

/// As many chapters as a Lichess study takes.
const STUDY_CHAPTERS: usize = 64;
/// The glyph that is shown as "!".
const GOOD_MOVE: u8 = 1;

/// A story's game, and a game of its own for each moment that is not part of it.
pub fn story(story: &Story) -> Result<String, FenError> {
    let (mut text, mut apart) = (String::new(), story.moments.iter().collect::<Vec<_>>());
    if let Some(game) = &story.game {
        let start = game.fen.as_deref().map_or(Ok(Position::default()), str::parse)?;
        let mut moves = Node::line(&game.moves);
        for (node, judged) in moves.iter_mut().zip(&story.moves) {
            node.glyph = judged.label.map(glyph);
            let is_over = matches!(judged.score, Score::Mates(0) | Score::Mated(0));
            node.comments.extend((!is_over).then(|| format!("[%eval {}]", judged.score)));
        }
        for (index, node) in moves.iter_mut().enumerate() {
            node.comments.extend(tags::clock(&game.tags, index).map(clock));
        }
        for merit in &story.highlights {
            let index = story.moves.iter().position(|own| own.ply == merit.ply);
            index
                .and_then(|index| moves.get_mut(index))
                .into_iter()
                .for_each(|node| praise(node, merit));
        }
        apart.retain(|moment| {
            let index = story.index_of(moment).filter(|index| *index < moves.len());
            index.inspect(|index| annotate(&mut moves, *index, moment)).is_none()
        });
        let overview = story.summary.iter().chain(story.opening.iter().map(|it| &it.text));
        text += &tree::game(&game.tags, &start, &overview.cloned().collect::<Vec<_>>(), &moves);
    }
    for (moment, round) in apart.into_iter().zip(1..) {
        let tags =
            Tags::from([("Event".into(), story.id.clone()), ("Round".into(), format!("{round}"))]);
        let (start, opening, moves) = match &moment.fen {
            Some(fen) => {
                let mut moves = Node::line([&moment.played]);
                moves[0].comments = opening(moment);
                moves[0].glyph = moment.label.map(glyph);
                moves[0].variations.extend(moment.correct.iter().map(correct));
                (fen, Vec::new(), [moves, steps(&moment.consequence)].concat())
            }
            None => (&moment.fen_after, opening(moment), steps(&moment.consequence)),
        };
        text += &tree::game(&tags, &start.parse()?, &opening, &moves);
    }
    Ok(text)
}

fn clock(seconds: u32) -> String {
    format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn praise(node: &mut Node, merit: &Merit) {
    node.glyph = Some(GOOD_MOVE);
    node.comments.push(merit.summary.clone());
    let other = |it: &Alternative| [Node::line([&it.played]), steps(&it.scene)].concat();
    node.variations.extend(merit.alternative.iter().map(other));
}

fn annotate(moves: &mut [Node], index: usize, moment: &Moment) {
    let (node, consequence) = (&mut moves[index], steps(&moment.consequence));
    node.comments.extend(opening(moment));
    node.comments.extend(moment.in_game.iter().map(|in_game| in_game.text.clone()));
    node.variations.extend(moment.correct.iter().map(correct));
    match moves.get_mut(index + 1) {
        Some(reply) => reply.variations.push(consequence),
        // A variation stands in for a move, so after the game's last one it repeats that.
        None if consequence.is_empty() => (),
        None => moves[index].variations.push([Node::line([&moment.played]), consequence].concat()),
    }
}

/// The summary and the headline, and the closing too if there is no step for it to follow.
fn opening(moment: &Moment) -> Vec<String> {
    let scene = &moment.consequence;
    let closing = scene.closing.iter().filter(|_| scene.steps.is_empty());
    moment.summary.iter().chain([&scene.headline]).chain(closing).cloned().collect()
}

fn correct(scene: &Scene) -> Vec<Node> {
    let mut line = steps(scene);
    line.iter_mut().take(1).for_each(|first| first.comments.insert(0, scene.headline.clone()));
    line
}

fn steps(scene: &Scene) -> Vec<Node> {
    let mut line = Node::line(scene.steps.iter().map(|step| &step.san));
    for ((node, step), ply) in line.iter_mut().zip(&scene.steps).zip(1..) {
        node.comments.push(step.text.clone());
        let others = scene.roads.iter().filter(|road| road.ply == ply && !road.told);
        node.variations.extend(others.map(|road| Node::line(&road.line)));
    }
    if let Some(last) = line.last_mut() {
        last.comments.extend(scene.closing.iter().chain(&scene.likely).cloned());
    }
    line
}

fn glyph(label: Label) -> u8 {
    match label {
        Label::Inaccuracy => 6,
        Label::Mistake => 2,
        Label::Blunder => 4,
    }
}

/// The latest missed and allowed tactics, a chapter each.
pub fn practice(diagnosis: &Diagnosis) -> Result<String, FenError> {
    let all = diagnosis
        .games
        .iter()
        .flat_map(|game| game.survey.sightings.iter().map(move |seen| (game, seen)));
    let slips = all.filter(|(_, seen)| matches!(seen.outcome, Outcome::Missed | Outcome::Allowed));
    let chapters = slips.take(STUDY_CHAPTERS).map(|(game, seen)| {
        let theme = seen.themes.first().map_or("", |theme| words::diagnosis::theme(*theme));
        let opponent = game.opponent.as_deref().unwrap_or("?");
        let tags = Tags::from([("Event".into(), format!("{theme}, against {opponent}"))]);
        Ok(tree::game(
            &tags,
            &seen.fen.parse()?,
            &[words::diagnosis::task(seen)],
            &Node::line(&seen.line),
        ))
    });
    chapters.collect()
}

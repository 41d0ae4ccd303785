//! A story as plain text.

use plytale_chess::Side;
use plytale_story::{
    format::{Moment, Scene, Story},
    judge::Label,
    recheck::{Part, Recheck},
};

use super::count;

const WIDTH: usize = 96;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moments {
    /// With the ones that a story set named.
    Key,
    All,
}

pub fn text(story: &Story, which: Moments) -> String {
    let is_shown = |moment: &&Moment| which == Moments::All || moment.key || moment.named;
    let mut parts = vec![heading(story)];
    parts.extend(story.moments.iter().filter(is_shown).map(|each| moment(each, story.user)));
    match (story.moments.len() + 1 - parts.len()) as u64 {
        0 if story.moments.is_empty() && !has_mistakes(story) => {
            parts.push("No mistakes to tell.".to_owned());
        }
        0 => (),
        more => parts.push(format!("--all shows {}.", count(more, "more moment", "more moments"))),
    }
    parts.join("\n\n") + "\n\n"
}

/// A game that was only judged has its labels, and no moments.
fn has_mistakes(story: &Story) -> bool {
    let count = |side| story.labelled(side, Label::Mistake) + story.labelled(side, Label::Blunder);
    count(Side::White) + count(Side::Black) > 0
}

/// Each re-checked moment as it is told now, and what became of its claims.
pub fn findings(story: &Story) -> String {
    let checked = story.moments.iter().filter_map(|each| Some((each, each.recheck.as_ref()?)));
    let text = |(each, recheck): (&Moment, &Recheck)| {
        let lines = recheck.findings.iter().map(|finding| {
            let scene = if finding.scene == Part::Correct { "correct move, " } else { "" };
            let ply = finding.ply.map_or(String::new(), |ply| format!(" at ply {ply}"));
            let gaps = [("as told", finding.told_gap_cp), ("now", finding.gap_cp)];
            let gaps =
                gaps.into_iter().filter_map(|(when, gap)| Some(format!("{} cp {when}", gap?)));
            let details: Vec<String> =
                gaps.chain(finding.depth.map(|depth| format!("depth {depth}"))).collect();
            let details = if details.is_empty() {
                String::new()
            } else {
                format!(" ({})", details.join(", "))
            };
            format!(
                "  {:<10}{scene}{}{ply}: {}{details}\n",
                finding.verdict, finding.claim, finding.text
            )
        });
        format!(
            "== {} ==\n{}\n\n{}\n",
            story.id,
            moment(each, story.user),
            lines.collect::<String>()
        )
    };
    checked.map(text).collect()
}

fn heading(story: &Story) -> String {
    let tag = |name: &str| {
        story.game.as_ref()?.tags.get(name).filter(|value| !value.contains(['?', '*']))
    };
    let title = match (tag("White"), tag("Black")) {
        (Some(white), Some(black)) => format!("{white} - {black}"),
        _ => story.id.clone(),
    };
    let details = [tag("Result"), tag("Date")].into_iter().flatten();
    let mut lines = vec![format!(
        "== {} ==",
        details.fold(title, |title, detail| format!("{title}, {detail}"))
    )];
    let accuracies = story
        .accuracy
        .iter()
        .flat_map(|both| [(Side::White, both.white), (Side::Black, both.black)]);
    lines.extend(accuracies.filter_map(|(side, accuracy)| {
        let labelled = |label| story.labelled(side, label) as u64;
        Some(format!(
            "{}: {:.0}% accuracy, {}, {}, {}",
            name(side, story.user),
            accuracy?,
            count(labelled(Label::Blunder), "blunder", "blunders"),
            count(labelled(Label::Mistake), "mistake", "mistakes"),
            count(labelled(Label::Inaccuracy), "inaccuracy", "inaccuracies"),
        ))
    }));
    lines.join("\n")
}

fn name(side: Side, user: Option<Side>) -> String {
    if user == Some(side) { format!("{side} (you)") } else { side.to_string() }
}

fn moment(moment: &Moment, user: Option<Side>) -> String {
    let dots = if moment.side == Side::White { "." } else { "..." };
    let mark = match moment.label {
        Some(Label::Blunder) => "??",
        Some(Label::Mistake) => "?",
        Some(Label::Inaccuracy) => "?!",
        None => "",
    };
    let title = format!(
        "{}{dots} {}{mark}  {}",
        moment.ply.div_ceil(2),
        moment.played,
        name(moment.side, user)
    );
    let mut lines = vec![title];
    // A blank line sets the summary off from the scenes that prove it.
    lines.extend(moment.summary.iter().map(|summary| wrapped(summary, "  ", "  ") + "\n"));
    lines.extend(scene(&moment.consequence));
    lines.extend(moment.in_game.iter().map(|in_game| wrapped(&in_game.text, "  ", "  ")));
    lines.extend(moment.correct.iter().flat_map(scene));
    lines.join("\n")
}

fn scene(scene: &Scene) -> Vec<String> {
    // "Better was a5. It defends the b4 bishop." needs no step under it that says the same.
    let says_more = scene.steps.len() > 1 || !scene.step_repeats_headline();
    let steps = scene
        .steps
        .iter()
        .filter(|_| says_more)
        .map(|step| wrapped(&step.text, "    - ", "      "));
    let closing =
        scene.closing.iter().chain(&scene.likely).map(|closing| wrapped(closing, "  ", "  "));
    std::iter::once(wrapped(&scene.headline, "  ", "  ")).chain(steps).chain(closing).collect()
}

pub fn wrapped(text: &str, first: &str, later: &str) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(later),
    )
}

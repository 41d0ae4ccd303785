//! A story as plain text.

use plytale_chess::Side;
use plytale_story::{
    format::{Merit, Moment, Scene, Story},
    judge::Label,
    recheck::{Part, Recheck},
    words::{self, Language},
};

const WIDTH: usize = 96;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moments {
    /// With the ones that a story set named.
    Key,
    All,
}

pub fn text(story: &Story, which: Moments, language: Language) -> String {
    let story = &*words::worded(story, language);
    let is_shown = |moment: &&Moment| which == Moments::All || moment.key || moment.named;
    let shown = story.moments.iter().filter(is_shown);
    let mut parts = vec![heading(story, language)];
    parts.extend(story.summary.iter().map(|summary| wrapped(summary, "", "")));
    parts.extend(shown.clone().map(|each| moment(each, story.user, language)));
    parts.extend(story.highlights.first().map(|_| language.page_labels()["highlights"].to_owned()));
    parts.extend(story.highlights.iter().map(|each| highlight(each, which, story.user, language)));
    match story.moments.len() - shown.count() {
        0 if story.moments.is_empty() && !has_mistakes(story) => parts.push(language.no_moments()),
        0 => (),
        more => parts.push(language.more_moments(more)),
    }
    parts.join("\n\n") + "\n\n"
}

/// A game that was only judged has its labels, and no moments.
fn has_mistakes(story: &Story) -> bool {
    let count = |side| story.labelled(side, Label::Mistake) + story.labelled(side, Label::Blunder);
    count(Side::White) + count(Side::Black) > 0
}

/// Each re-checked moment as it is told now, and what became of its claims.
pub fn findings(story: &Story, moments: &[&Moment]) -> String {
    let checked = moments.iter().filter_map(|each| Some((*each, each.recheck.as_ref()?)));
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
            moment(each, story.user, Language::ENGLISH),
            lines.collect::<String>()
        )
    };
    checked.map(text).collect()
}

fn heading(story: &Story, language: Language) -> String {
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
    let performance =
        |(side, accuracy): (Side, Option<f64>)| Some(language.performance(story, side, accuracy?));
    lines.extend(accuracies.filter_map(performance));
    lines.extend(story.opening.iter().map(|opening| wrapped(&opening.text, "", "")));
    lines.join("\n")
}

/// "12... Nf6?  Black".
fn title(ply: u32, side: Side, marked: &str, user: Option<Side>, language: Language) -> String {
    let dots = if side == Side::White { "." } else { "..." };
    let (played, player) = (language.moves(marked), language.player(None, side, user));
    format!("{}{dots} {played}  {player}", ply.div_ceil(2))
}

fn moment(moment: &Moment, user: Option<Side>, language: Language) -> String {
    let mark = match moment.label {
        Some(Label::Blunder) => "??",
        Some(Label::Mistake) => "?",
        Some(Label::Inaccuracy) => "?!",
        None => "",
    };
    let marked = format!("{}{mark}", moment.played);
    let mut lines = vec![title(moment.ply, moment.side, &marked, user, language)];
    // A blank line sets the summary off from the scenes that prove it.
    lines.extend(moment.summary.iter().map(|summary| wrapped(summary, "  ", "  ") + "\n"));
    lines.extend(proof_of_moment(moment));
    lines.join("\n")
}

fn highlight(merit: &Merit, which: Moments, user: Option<Side>, language: Language) -> String {
    let title = title(merit.ply, merit.side, &format!("{}!", merit.played), user, language);
    let text = format!("{title}\n{}", wrapped(&merit.summary, "  ", "  "));
    match which {
        Moments::Key => text,
        Moments::All => format!("{text}\n\n{}", proof_of_merit(merit).join("\n")),
    }
}

pub fn proof_of_moment(moment: &Moment) -> Vec<String> {
    let in_game = moment.in_game.iter().map(|in_game| wrapped(&in_game.text, "  ", "  "));
    let better = moment.correct.iter().flat_map(scene);
    scene(&moment.consequence).into_iter().chain(in_game).chain(better).collect()
}

pub fn proof_of_merit(merit: &Merit) -> Vec<String> {
    let alternative = merit.alternative.iter().map(|it| &it.scene);
    [&merit.scene].into_iter().chain(alternative).flat_map(scene).collect()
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

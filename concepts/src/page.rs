//! An explanation as a web page, with no script and nothing to fetch.

use crate::{
    explanation::{Explanation, Reason},
    picture::Diagram,
};

const STYLE: &str = "body{font:1.05rem/1.5 system-ui,sans-serif;max-width:42rem;margin:2rem auto;\
    padding:0 1rem;color:#222;background:#fff}h2{font-size:1.2rem;margin-top:2rem}figure{margin:0}\
    svg{width:100%;max-width:30rem}";

/// The whole page.
pub fn page(explanation: &Explanation) -> String {
    let title = escaped(&format!("{} beside the engine's move", explanation.played));
    let sections: String = explanation.concepts.iter().map(section).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\"><title>{title}</title>\
         <style>{STYLE}</style>\n<main><h1>{title}</h1><p>{}</p>\n{sections}</main></html>\n",
        escaped(&explanation.summary)
    )
}

fn section(reason: &Reason) -> String {
    let key = |colour: &str, frames: &str, side: &str, squares: &[String]| match squares {
        [] => String::new(),
        _ => {
            format!(" <b style=\"color:{colour}\">{frames} frames</b> mark what counts for {side}.")
        }
    };
    let own = key(Diagram::OWN_COLOUR, "Solid", reason.sides.own, &reason.squares);
    let their = key(Diagram::THEIR_COLOUR, "Dashed", reason.sides.their, &reason.opponent_squares);
    let [name, description, evidence, line, caption, note] = [
        &reason.name,
        &reason.description,
        &reason.evidence,
        &reason.line.join(" "),
        &reason.caption,
        &reason.diagram.note,
    ]
    .map(|text| escaped(text));
    format!(
        "<h2>{name}</h2><p>{description} {evidence}</p><figure>{}\
         <figcaption>After {line}. {caption}{own}{their} {note}</figcaption></figure>\n",
        reason.diagram.svg(reason.marks)
    )
}

/// A concept's name is its author's text.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

//! An explanation as plain text.

use plytale_story::{format::Explanation, words::Language};

use super::story::{proof_of_merit, proof_of_moment, wrapped};

pub fn text(answer: &Explanation, language: Language) -> String {
    let proof = (answer.moment.iter().map(proof_of_moment))
        .chain(answer.merit.iter().map(proof_of_merit))
        .map(|lines| lines.join("\n"));
    let questions: Vec<&str> = answer.follow_ups.iter().map(|it| it.text.as_str()).collect();
    let next = (!questions.is_empty()).then(|| {
        format!(
            "{}\n{}",
            language.page_labels()["ask-next"],
            wrapped(&questions.join(" "), "  ", "  ")
        )
    });
    let parts = [wrapped(&answer.summary, "", "")].into_iter().chain(proof).chain(next);
    parts.chain([language.depth(answer.depth)]).collect::<Vec<_>>().join("\n\n") + "\n"
}

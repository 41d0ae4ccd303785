//! What a re-check claimed and found, for an operator.

use crate::claim::{Evidence, RoadNow, SumNow};

pub fn finding(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Illegal { line } => format!("{} is not a legal line", line.join(" ")),
        Evidence::Road { san, now } => match now {
            RoadNow::CrowdedOut => format!("{san} is not among the best roads at depth"),
            RoadNow::NoRoad => format!("{san} is no road at depth"),
            RoadNow::Road { loses: None } => format!("{san} is a road"),
            RoadNow::Road { loses: Some(loses) } => {
                format!("{san} is a road, and {}", fate(*loses))
            }
        },
        Evidence::NewRoad { san, loses } => {
            format!("{san} is a road at depth, and {}", fate(*loses))
        }
        Evidence::Forced { san, other: None } => format!("{san} is forced"),
        Evidence::Forced { san, other: Some(other) } => {
            format!("{san} is not forced: there is {other}")
        }
        Evidence::Sum { claimed, now } => format!("net {claimed:+}: {}", sum(now)),
        Evidence::Closing { claimed, becomes: None } => format!("\"{claimed}\""),
        Evidence::Closing { claimed, becomes: Some(now) } => {
            format!("\"{claimed}\" becomes \"{now}\"")
        }
        Evidence::Mate { claimed, now: None } => format!("mate within {claimed}: none is found"),
        Evidence::Mate { claimed, now: Some(moves) } => {
            format!("mate within {claimed}: there is one within {moves}")
        }
    }
}

fn fate(loses: bool) -> &'static str {
    if loses { "loses" } else { "is not shown to lose" }
}

fn sum(now: &SumNow) -> String {
    match now {
        SumNow::Miscounted(net) => format!("the line itself comes to {net:+}"),
        SumNow::Proved(net) => format!("every road loses {net:+}"),
        SumNow::Possible(net) => format!("{net:+} is possible, but a road avoids it"),
        SumNow::Gone => "the line does not hold".to_owned(),
    }
}

//! The fifth stage: a scene's claims. A mate or a gain of material is proved first. The reason
//! then says which line each scene shows.

mod draft;
mod forced;
mod insight;
mod mate;
mod material;
mod people;
mod solution;
mod told_line;

use draft::Draft;
pub use forced::Proved;
use plytale_chess::{Band, Line, Position, Score};
use shakmaty::Move;
pub use solution::solution;
pub use told_line::ToldLine;

use crate::{
    claim::{Closing, Headline},
    format::{Category, Rung, Scene},
    lines::{LeadIn, point},
    reason::{Account, IdeaKind},
    search::{Asked, Candidate, Oracle, Ranking},
};

/// Where a scene starts, and what it is compared with.
#[derive(Clone)]
pub struct Setup<'a> {
    pub start: &'a Position,
    /// The moves that may open the scene, best first.
    pub candidates: Vec<&'a Candidate>,
    pub score: Score,
    pub lead_in: &'a LeadIn,
    /// The known moves up to `start`.
    pub earlier: &'a Line,
    /// The claims that every headline of this scene starts with.
    pub opening: Vec<Headline>,
    pub shows: Shows<'a>,
    /// The engine's first line, which need not be among the candidates.
    pub best: &'a Line,
    pub told_line: Option<&'a ToldLine<'a>>,
}

#[derive(Clone, Copy)]
pub enum Shows<'a> {
    /// What follows the mistake.
    Consequence {
        /// The mistake and the moves there were in its place, where they are known.
        choice: Option<(Move, &'a Ranking)>,
    },
    /// What should have been played.
    Correct {
        /// The mistake, and then the best reply's line.
        played: &'a Line,
        /// The mover's, after the mistake.
        score: Score,
    },
    /// A good move, with no other beside it.
    Choice,
}

/// Ways to tell one scene, for the audit to choose from.
pub struct Versions {
    /// The fullest first.
    pub wanted: Vec<Scene>,
    /// It claims next to nothing, and stands if all of those fail.
    pub least: Scene,
}

/// The scene that tells one side of an explanation.
pub fn of_account(
    setup: &Setup,
    account: &Account,
    proved: Option<&Proved>,
    oracle: &Oracle,
) -> Asked<Scene> {
    let mut draft = match proved.filter(|_| account.idea.is_forced) {
        Some(proved) => proved.draft.clone(),
        None => sketch(setup, account),
    };
    draft.headline = [account.before.as_slice(), &draft.headline, &account.after].concat();
    if let Some(exact) = setup.exact(oracle)?.filter(|_| !draft.mates()) {
        draft.headline.push(exact);
        draft
            .closing
            .retain(|closing| matches!(closing, Closing::Final { .. } | Closing::WayOut { .. }));
        draft.rung = draft.rung.min(Rung::Fact);
    }
    draft.refuted = account.refuted.clone();
    let (insight, people) =
        (insight::add(&mut draft, setup, oracle), people::add(&mut draft, setup, oracle));
    insight.and(people)?;
    Ok(draft.into_scene(setup))
}

/// A line that proves nothing by itself: what its moves do, and how the game stands.
fn sketch(setup: &Setup, account: &Account) -> Draft {
    let idea = &account.idea;
    let says_nothing =
        idea.claims.is_empty() && account.before.is_empty() && account.after.is_empty();
    let rung = if says_nothing { Rung::Score } else { Rung::Fact };
    let mut draft = Draft::new(setup, rung, &idea.line, idea.shown);
    draft.headline.clone_from(&idea.claims);
    if idea.theme == IdeaKind::Material && !idea.claims.contains(&Headline::Regains) {
        draft.category = Category::MaterialLong;
    }
    let is_whole = |claim: &Headline| matches!(claim, Headline::LongGain { line, .. } if line.len() == idea.shown);
    if idea.claims.iter().any(is_whole) && draft.category == Category::MaterialLong {
        draft.headline.extend(material::overall(setup, &draft.line));
    }
    draft.closing.extend(setup.standing().filter(|_| idea.theme != IdeaKind::Draw));
    draft
}

/// A scene that says nothing but the score. If even that fails the audit, it keeps its opening alone.
pub fn bare(setup: &Setup) -> Versions {
    let empty = Draft::new(setup, Rung::Score, &Line::new(setup.start.clone()), 0);
    let headline = vec![Headline::Score { score: setup.score, was: setup.was() }];
    let with_score = Draft { headline, ..empty.clone() };
    Versions { wanted: vec![with_score.into_scene(setup)], least: empty.into_scene(setup) }
}

impl Setup<'_> {
    /// The mover's score before the mistake, in a consequence, if the mistake raised it.
    fn was(&self) -> Option<Score> {
        let Shows::Consequence { choice: Some((_, choices)) } = self.shows else { return None };
        Some(-choices.score()).filter(|was| *was < self.score)
    }

    /// How the game stands, for a scene with no gain to close on. The consequence has said what
    /// the correct move keeps, so that needs a word only in an ending, or if it leaves the mover worse.
    fn standing(&self) -> Option<Closing> {
        let (score, is_ending) = (self.score, point::is_ending(self.start.board()));
        match (self.shows, self.was()) {
            (_, Some(was)) => Some(Closing::Swing { score, was }),
            (Shows::Correct { .. } | Shows::Choice, _)
                if Band::from(score) > Band::ClearlyWorse && !is_ending =>
            {
                None
            }
            _ => Some(Closing::Standing { score }),
        }
    }

    /// The result by the tablebases, and what it was before the mistake.
    fn exact(&self, oracle: &Oracle) -> Asked<Option<Headline>> {
        let was = match self.shows {
            Shows::Consequence { choice: Some((_, choices)) } => {
                oracle.outcome(choices.best.line.start())
            }
            _ => Ok(None),
        };
        let (result, was) = (oracle.outcome(self.start)?, was?.map(|was| -was));
        Ok(result.map(|result| Headline::Exact { result, was }))
    }
}

//! The findings of one re-check, apart from those that its stories had before.

use std::collections::{BTreeMap, HashMap};

use plytale_story::{
    format::{Moment, Story},
    recheck::{Check, Ruling, Subject},
};

#[derive(Default)]
pub struct OwnChecks {
    /// By story: the position and the move of each moment that is to be checked.
    moments: HashMap<String, Vec<(String, String)>>,
    pub findings: BTreeMap<Subject, BTreeMap<Ruling, u64>>,
}

impl OwnChecks {
    pub fn add(&mut self, id: &str, check: &Check) {
        let own = self.moments.entry(id.to_owned()).or_default();
        own.push((check.fen_after.clone(), check.played.clone()));
    }

    /// Counts the findings of a story's newly checked moments, and returns those.
    pub fn take_in<'a>(&mut self, story: &'a Story) -> Vec<&'a Moment> {
        let own = self.moments.remove(&story.id).unwrap_or_default();
        let is_own =
            |moment: &&Moment| own.contains(&(moment.fen_after.clone(), moment.played.clone()));
        let checked: Vec<&Moment> = story.moments.iter().filter(is_own).collect();
        for finding in checked.iter().flat_map(|it| &it.recheck).flat_map(|it| &it.findings) {
            *self.findings.entry(finding.claim).or_default().entry(finding.verdict).or_default() +=
                1;
        }
        checked
    }
}

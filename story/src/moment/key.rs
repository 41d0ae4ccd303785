//! The few moments that tell a game.

use plytale_chess::Side;

use crate::{format::Moment, reason::idea_numbers};

const KEY_MOMENTS: usize = 3;

/// Marks the moments that lost the most, the user's worst always among them. Each has an idea of
/// its own. Two moves in a row are mostly one episode, so the lesser is taken only when nothing else is left.
pub fn mark_key(moments: &mut [Moment], user: Option<Side>) {
    let is_users = |index: usize| Some(moments[index].side) == user;
    let lost = |index: usize| moments[index].lost.unwrap_or(100.0);
    let mut order: Vec<usize> = (0..moments.len()).collect();
    order.sort_by(|&a, &b| lost(b).total_cmp(&lost(a)).then(is_users(b).cmp(&is_users(a))));

    let ideas = idea_numbers(moments);
    let mut chosen: Vec<usize> =
        order.iter().copied().find(|&index| is_users(index)).into_iter().collect();
    for least_distance in [2, 0] {
        for &index in &order {
            let apart = |&other: &usize| {
                ideas[other] != ideas[index]
                    && moments[other].ply.abs_diff(moments[index].ply) >= least_distance
            };
            if chosen.len() < KEY_MOMENTS && chosen.iter().all(apart) {
                chosen.push(index);
            }
        }
    }
    for (index, moment) in moments.iter_mut().enumerate() {
        moment.key = chosen.contains(&index);
    }
}

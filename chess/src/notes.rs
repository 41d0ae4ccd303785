//! What a task has worked out in its earlier steps.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

/// Where a task leaves finished parts of its work for its next step, one value of each type.
///
/// Notes only save time: a step gives the same result without them. They belong to one task and
/// its settings, and must not be given to another.
#[derive(Default)]
pub struct Notes(Mutex<HashMap<TypeId, Box<dyn Any + Send>>>);

impl Notes {
    /// Goes on with the work that was left in `notes`, or else with what `start` gives. If `go_on`
    /// cannot finish it, it is left there for the next step.
    pub fn resume<Work: Any + Send, T, E>(
        notes: Option<&Notes>,
        start: impl FnOnce() -> Result<Work, E>,
        go_on: impl FnOnce(&mut Work) -> Result<T, E>,
    ) -> Result<(Work, T), E> {
        let mut work = notes.and_then(Notes::take).map_or_else(start, Ok)?;
        match (go_on(&mut work), notes) {
            (Ok(output), _) => Ok((work, output)),
            (Err(unfinished), Some(notes)) => {
                notes.leave(work);
                Err(unfinished)
            }
            (Err(unfinished), None) => Err(unfinished),
        }
    }

    /// Takes out the value of this type, if one was left.
    pub fn take<T: Any>(&self) -> Option<T> {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Some(*notes.remove(&TypeId::of::<T>())?.downcast().ok()?)
    }

    /// Leaves a value, in place of any other of its type.
    pub fn leave<T: Any + Send>(&self, value: T) {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        notes.insert(TypeId::of::<T>(), Box::new(value));
    }
}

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

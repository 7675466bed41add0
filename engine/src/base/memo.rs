//! Values that are made once and found by their type.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

/// A list that only grows. It holds few values, and resolvers read it so often that a lock would show.
#[derive(Debug, Default)]
pub struct Memo(OnceLock<Box<Slot>>);

#[derive(Debug)]
struct Slot {
    key: TypeId,
    value: OnceLock<Box<dyn Any + Send + Sync>>,
    rest: Memo,
}

impl Memo {
    /// Other threads wait while `make` runs, so it must not use rayon from inside a parallel loop:
    /// make such a value in [`Rule::prepare`](crate::Rule::prepare).
    pub fn get_or_init<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        let key = TypeId::of::<T>();
        let new = || Box::new(Slot { key, value: OnceLock::new(), rest: Self::default() });
        let mut slot = self.0.get_or_init(new);
        while slot.key != key {
            slot = slot.rest.0.get_or_init(new);
        }
        slot.value.get_or_init(|| Box::new(make())).downcast_ref().expect("a slot holds the type of its key")
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    pub fn get<T: 'static>(&self) -> Option<&T> {
        let mut slots = std::iter::successors(self.0.get(), |slot| slot.rest.0.get());
        slots.find(|slot| slot.key == TypeId::of::<T>())?.value.get()?.downcast_ref()
    }
}

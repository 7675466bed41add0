//! Values that are made once and found by their type.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

type Slot = OnceLock<Box<dyn Any + Send + Sync>>;

#[derive(Default)]
pub struct Memo(elsa::sync::FrozenMap<TypeId, Box<Slot>>);

impl Memo {
    /// Other threads wait while `make` runs, so it must not use rayon from inside a parallel loop:
    /// make such a value in [`Rule::prepare`](crate::Rule::prepare).
    pub fn get_or_init<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        let key = TypeId::of::<T>();
        let slot = self.0.get(&key).unwrap_or_else(|| self.0.insert(key, Box::default()));
        slot.get_or_init(|| Box::new(make())).downcast_ref().expect("a slot holds the type of its key")
    }

    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.0.get(&TypeId::of::<T>())?.get()?.downcast_ref()
    }
}

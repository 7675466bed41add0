//! What the resolver remembers: of classes for a snapshot, and of nodes for the tree that a thread is at.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Resolver;
use super::calls::Call;
use super::hierarchy::Lineage;
use super::lookup::{Era, Members};
use crate::base::FileId;
use crate::language::java::model::declaration::Origin;
use crate::language::java::model::{Class, Member, MemberKind, Name, Resolved, Type};
use crate::syntax::{Node, NodeId, Tree};

/// Questions that lead to further questions end at this depth, which a 2 MB stack can hold.
const MAX_DEPTH: usize = 96;
const SHARDS: usize = 16;

#[derive(Default)]
pub(super) struct Tables {
    serial: Serial,
    pub file_scope: Cache<(FileId, Name), Resolved<Option<Class>>>,
    pub compiled: Cache<Name, Option<Class>>,
    pub modules: Cache<FileId, Option<FileId>>,
    pub jar_classes: Cache<(FileId, Name), Option<Class>>,
    pub parents: ClassCache<(), Arc<[Resolved<Class>]>>,
    pub lineages: ClassCache<(), Arc<Lineage>>,
    pub ancestries: ClassCache<(), Arc<[Type]>>,
    pub members: ClassCache<usize, Member>,
    pub named_members: ClassCache<(Name, MemberKind, Era), Members>,
    pub functions: ClassCache<(), Resolved<Option<Member>>>,
}

/// Tells snapshots apart.
struct Serial(u64);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// No lock is held while a value is made, so making one may ask for others, and two threads may both make it.
pub(super) struct Cache<K, V>([RwLock<FxHashMap<K, V>>; SHARDS]);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn get_or(&self, key: K, make: impl FnOnce() -> V) -> V {
        let shard = &self.0[(FxBuildHasher.hash_one(&key) >> 32) as usize % SHARDS];
        if let Some(value) = shard.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return value.clone();
        }
        let (value, is_final) = watching_cuts(make);
        if is_final {
            shard.write().unwrap_or_else(PoisonError::into_inner).insert(key, value.clone());
        }
        value
    }
}

pub(super) struct ClassCache<K, V>(Cache<(Identity, K), V>);

impl<K, V> Default for ClassCache<K, V> {
    fn default() -> Self {
        Self(Cache::default())
    }
}

impl<K: Hash + Eq, V: Clone> ClassCache<K, V> {
    pub fn get_or(&self, class: &Class, key: K, make: impl FnOnce() -> V) -> V {
        match class.0.origin {
            // To remember a local class would keep its tree alive.
            Origin::Node(..) | Origin::Missing => make(),
            _ => self.0.get_or((Identity(class.clone()), key), make),
        }
    }
}

struct Identity(Class);

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.0, &other.0.0)
    }
}

impl Eq for Identity {}

impl Hash for Identity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0.0).hash(state);
    }
}

/// A question that is being answered.
#[derive(PartialEq)]
pub(super) enum Pending {
    Parents(Class),
    Node(FileId, NodeId, usize),
}

thread_local! {
    static PENDING: RefCell<Vec<Pending>> = const { RefCell::new(Vec::new()) };
    /// The depth of the outermost pending question whose answer was asked for before it was there.
    static CUT_AT: Cell<usize> = const { Cell::new(usize::MAX) };
    static NOTES: RefCell<Option<Rc<Notes>>> = const { RefCell::new(None) };
}

/// Runs `answer`, unless the question depends on itself or lies too deep.
pub(super) fn unless_circular<V>(question: Pending, answer: impl FnOnce() -> V) -> Option<V> {
    struct Entered;
    impl Drop for Entered {
        fn drop(&mut self) {
            PENDING.with_borrow_mut(Vec::pop);
        }
    }
    let cut = PENDING.with_borrow(|pending| {
        pending.iter().position(|it| *it == question).or((pending.len() >= MAX_DEPTH).then_some(0))
    });
    if let Some(depth) = cut {
        CUT_AT.set(CUT_AT.get().min(depth));
        return None;
    }
    PENDING.with_borrow_mut(|pending| pending.push(question));
    let _entered = Entered;
    Some(answer())
}

/// Also tells whether the value may be remembered: not if it lacks the answer of a question that is still pending.
fn watching_cuts<V>(make: impl FnOnce() -> V) -> (V, bool) {
    let before = CUT_AT.replace(usize::MAX);
    let value = make();
    let is_final = CUT_AT.get() >= PENDING.with_borrow(Vec::len);
    CUT_AT.set(if is_final { before } else { before.min(CUT_AT.get()) });
    (value, is_final)
}

pub(super) type ByNode<V> = RefCell<FxHashMap<NodeId, V>>;

/// Answers about one tree's nodes. Without them, chains of calls with lambdas would take exponential time.
pub(super) struct Notes {
    serial: u64,
    tree: Tree,
    pub classes: ByNode<Class>,
    pub parents: ByNode<Arc<[Resolved<Class>]>>,
    pub types: ByNode<Type>,
    pub standalone_types: ByNode<Type>,
    pub expected_types: ByNode<Option<Type>>,
    pub calls: ByNode<Resolved<Rc<Call>>>,
}

impl Resolver<'_> {
    pub(super) fn notes(self, node: Node) -> Rc<Notes> {
        let serial = self.tables.serial.0;
        NOTES.with_borrow_mut(|slot| {
            slot.take_if(|notes| notes.serial != serial || notes.tree.root() != node.tree().root());
            let fresh = || {
                let (classes, parents, types, standalone_types, expected_types, calls) = Default::default();
                Rc::new(Notes {
                    serial,
                    tree: node.tree().clone(),
                    classes,
                    parents,
                    types,
                    standalone_types,
                    expected_types,
                    calls,
                })
            };
            slot.get_or_insert_with(fresh).clone()
        })
    }

    /// What `make` says of `node`, made once; `None` if that is circular or too deep.
    pub(super) fn noted<V: Clone>(
        self,
        node: Node,
        table: fn(&Notes) -> &ByNode<V>,
        make: impl FnOnce() -> V,
    ) -> Option<V> {
        let notes = self.notes(node);
        let table = table(&notes);
        if let Some(value) = table.borrow().get(&node.id()) {
            return Some(value.clone());
        }
        let question = Pending::Node(node.file(), node.id(), std::ptr::from_ref(table).addr());
        // An answer that was cut short is unknown, never wrong, and is kept so that the work stays linear.
        let value = unless_circular(question, make)?;
        table.borrow_mut().insert(node.id(), value.clone());
        Some(value)
    }
}

//! Infers a type on demand, by following the flow of values backwards.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bytes::Plan;
use super::graph::{Callees, Caller, Edge, Family, Inflow};
use super::index::Index;
use super::path::Path;
use super::{Kinds, Observed, Place, Type};
use crate::language::python::Resolver;
use crate::project::Project;
use crate::syntax::Node;

/// How far one question is followed. Past these the answer is unknown.
const MAX_DEPTH: usize = 48;
const MAX_STEPS: usize = 1500;

/// A part of the value of a node.
pub(super) type Slot = (Place, Path);

/// Results that hold for good, and those that lean on a question which is still open.
pub(super) struct Table<K, V> {
    settled: FxHashMap<K, V>,
    /// With the depth of the outermost question that they lean on.
    provisional: FxHashMap<K, (V, usize)>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { settled: FxHashMap::default(), provisional: FxHashMap::default() }
    }
}

/// What has been worked out so far. Each file has its own, so that answers do not depend on the order of threads.
#[derive(Default)]
pub(super) struct Session {
    types: Table<Slot, Type>,
    inflows: Table<Place, Arc<Inflow>>,
    pub callers: Table<Place, Arc<[Caller]>>,
    pub callees: Table<Place, Callees>,
    pub stores: FxHashMap<Place, Arc<[Edge]>>,
    /// Whether a rule can make a node give bytes in place of text.
    pub convertible: FxHashMap<Place, bool>,
    /// By binding and the number of hops that led to it: what its uses ask of it.
    pub needs_int: FxHashMap<(Place, usize), bool>,
    pub demands: FxHashMap<(Place, usize), super::Demand>,
    pub families: FxHashMap<Place, Arc<Family>>,
}

pub(super) struct Inference<'p, 's> {
    pub resolver: Resolver<'p>,
    pub session: &'s mut Session,
    /// Which strings become bytes, once that is decided.
    plan: Option<&'p Plan>,
    observed: Option<&'p Observed>,
    open: Vec<Slot>,
    /// The depth of the outermost open question that the present work has run into.
    leans_on: usize,
    steps: usize,
}

impl<'p, 's> Inference<'p, 's> {
    pub fn new(project: &'p Project, session: &'s mut Session, plan: Option<&'p Plan>) -> Self {
        let (resolver, observed) = (Resolver::new(project), project.supplied());
        Self { resolver, session, plan, observed, open: Vec::new(), leans_on: usize::MAX, steps: 0 }
    }

    pub fn project(&self) -> &'p Project {
        self.resolver.project()
    }

    pub fn index(&self) -> Index<'p> {
        Index::of(self.project())
    }

    pub fn node(&self, place: Place) -> Node<'p> {
        place.node(self.project())
    }

    pub fn type_of(&mut self, node: Node) -> Type {
        self.type_at((node.into(), Path::WHOLE))
    }

    pub fn inflow(&mut self, place: Place) -> Arc<Inflow> {
        self.remembered(|session| &mut session.inflows, place, |this| Arc::new(this.find_inflow(this.node(place))))
    }

    pub fn remembered<K: std::hash::Hash + Eq, V: Clone>(
        &mut self,
        table: fn(&mut Session) -> &mut Table<K, V>,
        key: K,
        make: impl FnOnce(&mut Self) -> V,
    ) -> V {
        if let Some(value) = table(self.session).settled.get(&key) {
            return value.clone();
        }
        if let Some((value, depth)) = table(self.session).provisional.get(&key) {
            self.leans_on = self.leans_on.min(*depth);
            return value.clone();
        }
        let outer = std::mem::replace(&mut self.leans_on, usize::MAX);
        let value = make(self);
        if self.leans_on < self.open.len() {
            table(self.session).provisional.insert(key, (value.clone(), self.leans_on));
        } else {
            table(self.session).settled.insert(key, value.clone());
            self.leans_on = usize::MAX;
        }
        self.leans_on = self.leans_on.min(outer);
        value
    }

    pub fn type_at(&mut self, slot: Slot) -> Type {
        // Most questions were answered before, which spares the search below.
        if let Some(found) = self.session.types.settled.get(&slot) {
            return found.clone();
        }
        // A cycle adds nothing to what enters it from outside.
        if let Some(depth) = self.open.iter().position(|open| *open == slot) {
            self.leans_on = self.leans_on.min(depth);
            return Type::default();
        }
        let found = self.remembered(
            |session| &mut session.types,
            slot,
            |this| {
                this.steps += 1;
                if this.open.len() >= MAX_DEPTH || this.steps > MAX_STEPS {
                    this.leans_on = 0;
                    return Kinds::UNKNOWN.into();
                }
                this.open.push(slot);
                let found = this.find_type(slot);
                this.open.pop();
                found
            },
        );
        if self.open.is_empty() {
            self.steps = 0;
            self.session.types.provisional.clear();
            self.session.inflows.provisional.clear();
            self.session.callers.provisional.clear();
            self.session.callees.provisional.clear();
        }
        found
    }

    fn find_type(&mut self, (place, path): Slot) -> Type {
        let inflow = self.inflow(place);
        let mut found = Type { is_presumed: inflow.is_presumed, ..Type::default() };
        for (at, made) in &inflow.made {
            match path.after(*at) {
                Some(Path::WHOLE) => found.add(made),
                Some(rest) => found.kinds |= parts_of(made.kinds, rest),
                None => {}
            }
        }
        if let Some(plan) = self.plan {
            found.kinds = plan.recolour(place, found.kinds);
        }
        let stores = if path.is_whole() { Arc::default() } else { self.stores(place) };
        for edge in inflow.edges.iter().chain(&*stores) {
            let Some(rest) = path.after(edge.at) else { continue };
            let part = edge.within.then(rest).map_or(Kinds::UNKNOWN.into(), |path| self.type_at((edge.from, path)));
            let part = if rest.is_whole() { part.filtered(edge.filter) } else { part };
            let kinds = self.plan.map_or(part.kinds, |plan| plan.converted(edge.from, part.kinds));
            found.add(&Type { kinds, ..part });
        }
        if path.is_whole() { self.with_observed(found, self.node(place)) } else { found }
    }

    /// Puts what was seen on a run in place of what is unknown.
    pub fn with_observed(&self, mut found: Type, node: Node) -> Type {
        let vague = Kinds::UNKNOWN | Kinds::STRING;
        let observed = self.observed.filter(|_| found.kinds.is_empty() || found.may_be(vague));
        if let Some(seen) = observed.and_then(|observed| observed.type_of(self.project(), node)) {
            found.kinds = found.kinds & !vague;
            found.add(&seen);
        }
        found
    }
}

/// What lies at `path` in a value of which only the kinds are known.
fn parts_of(kinds: Kinds, path: Path) -> Kinds {
    let characters = if path.picks_character() { kinds & Kinds::STRINGS } else { Kinds::EMPTY };
    if kinds.meets(Kinds::UNKNOWN | Kinds::OBJECT) { characters | Kinds::UNKNOWN } else { characters }
}

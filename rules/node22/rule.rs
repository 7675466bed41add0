//! Rules that are one function, for JavaScript, TypeScript and TSX alike.

use std::sync::Arc;

use portwright_engine::language::JAVASCRIPT;
use portwright_engine::syntax::javascript::LANGUAGES;
use portwright_engine::{Context, Lang, Literals, Meta, Node, Reach, Rule, Trigger};

pub(super) struct ScriptRule {
    meta: Meta,
    kinds: &'static [&'static str],
    literals: Literals,
    check: fn(Node, &mut Context),
}

impl ScriptRule {
    pub fn shared(
        meta: Meta,
        kinds: &'static [&'static str],
        literals: Literals,
        check: fn(Node, &mut Context),
    ) -> Arc<dyn Rule> {
        Arc::new(Self { meta: meta.language(JAVASCRIPT), kinds, literals, check })
    }

    fn trigger_for(&self, language: Lang) -> Trigger {
        Trigger::Nodes { language, kinds: self.kinds.to_vec(), literals: self.literals.clone(), reach: Reach::File }
    }
}

impl Rule for ScriptRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        self.trigger_for(JAVASCRIPT)
    }

    fn triggers(&self) -> Vec<Trigger> {
        LANGUAGES.map(|language| self.trigger_for(language)).into()
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        (self.check)(node, context);
    }
}

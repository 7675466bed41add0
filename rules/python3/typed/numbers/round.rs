use std::sync::Arc;

use indoc::indoc;
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Meta, Node, Rule, Safety};

use crate::python3::doctests::OfExamples;
use crate::python3::typed::helper;
use crate::python3::typed::rule::{Outcome, View, change, leftover, on_names};
use crate::python3::writing::{arguments, call_of, rename};

const NAME: &str = "_round_half_up";
const SOURCE: &str = indoc! {r#"
    def _round_half_up(number, ndigits=0):
        """Round to a float, with halves away from zero, as Python 2 did."""
        import decimal

        exact = decimal.Decimal(float(number))
        with decimal.localcontext(prec=decimal.MAX_PREC, rounding=decimal.ROUND_HALF_UP):
            return float(round(exact, ndigits) if exact.is_finite() else exact)
"#};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "`round` takes halves to the even neighbour and may give an int, so a function keeps the old results.";
    let meta = Meta::new("round", Safety::Safe, message)
        .example(Example::rewrites("a = round(2.5)\n", &format!("{SOURCE}\n\na = {NAME}(2.5)\n")))
        .example(Example::unchanged("def round(n):\n    pass\nround(2.5)\n"));
    on_names(meta, &["round"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if !view.resolver.is_builtin(name) {
        return None;
    }
    if view.context.project().supplied::<OfExamples>().is_some() {
        // With digits it still gives a float, and the example shows whether that is the same.
        let has_digits = call_of(name).is_some_and(|call| arguments(call).len() == 2);
        return if has_digits { None } else { leftover("round", "`round` now gives an int, and takes halves to even") };
    }
    let taken = view.resolver.scopes(name)?.scope_at(name).lookup(NAME);
    match taken.map(|variable| view.context.written_by(variable.first_binding().name)) {
        Some(None) => leftover("name-clash", format!("`{NAME}` is needed, but its name means something else here")),
        Some(Some(_)) => change(rename(name, NAME)),
        None => change(Change::from_iter([helper::define(view, name, "round", SOURCE), rename(name, NAME)])),
    }
}

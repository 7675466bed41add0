use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::python::types::{Kinds, Types};
use portwright_engine::{Change, Context, Meta, Node, Rule, Safety};

use super::{example, line_repair};
use crate::python3::typed::{conditional, is_simple, suffixed, with_lengths};

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |before, after| example("needs-bytes", &[], before, after);
    let meta = Meta::new("repair-encoding", Safety::Review, "Encode the text that reaches a function for bytes.")
        .corner("Text is encoded as UTF-8.")
        .on(On::code("needs-bytes"))
        .example(failing(
            "import zlib; zlib.compress(a.b, 9)\n",
            "import zlib; zlib.compress(a.b.encode() if isinstance(a.b, str) else a.b, 9)\n",
        ))
        .example(failing(
            "def f(a): import zlib; return len(a), zlib.compress(a)\n",
            "def f(a): import zlib; return len(a.encode() if isinstance(a, str) else a), zlib.compress(a.encode() if isinstance(a, str) else a)\n",
        ))
        .example(failing("import zlib; zlib.compress(repr(a))\n", "import zlib; zlib.compress(repr(a).encode())\n"))
        .example(failing("import hmac; hmac.new(a, b)\n", "import hmac; hmac.new(a, b)\n"));
    line_repair(meta, mend)
}

fn mend<'p>(value: Node<'p>, _: &Diagnostic, context: &Context<'p>) -> Option<Change> {
    let types = Types::new(context.project());
    let found = types.must_be_bytes(value).then(|| types.of(value))?;
    let name = value.text();
    match () {
        () if found.is(Kinds::BYTES | Kinds::BYTEARRAY) || name.contains(".encode(") => None,
        () if is_simple(value) => {
            let encoding = conditional(value, format!(".encode() if isinstance({name}, str) else {name}"));
            Some(with_lengths(encoding.into(), value))
                .filter(|_| matches!(value.kind(), "identifier" | "attribute" | "subscript"))
        }
        () => found.is(Kinds::TEXT).then(|| suffixed(value, ".encode()").into()),
    }
}

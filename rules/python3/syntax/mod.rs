//! What Python 3 does not compile, or reads in another way.

mod backticks;
mod bare_operands;
mod constants_as_names;
mod escapes;
mod except;
mod exec;
mod keywords_as_names;
mod late_global;
mod local_star_import;
mod metaclass;
mod not_equal;
mod numbers;
mod print;
mod raise;
mod remains;
mod string_prefixes;
mod tabs;
mod tuple_parameters;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) use string_prefixes::ascii_bytes;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        tabs::rule(),
        print::rule(),
        exec::rule(),
        backticks::rule(),
        not_equal::rule(),
        numbers::rule(),
        string_prefixes::rule(),
        escapes::rule(),
        raise::rule(),
        except::rule(),
        tuple_parameters::rule(),
        bare_operands::rule(),
        late_global::rule(),
        local_star_import::rule(),
        metaclass::rule(),
        constants_as_names::rule(),
        keywords_as_names::rule(),
        remains::rule(),
    ]
}

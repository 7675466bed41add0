//! The rules of the `java17` pack that apply again to the step from 17 to 21.

use std::sync::Arc;

use portwright_engine::rule::example::Example;
use portwright_engine::{Literals, Meta, Rule, Safety};

use crate::java17::common::Step;
use crate::java17::{internal, names};

/// The public classes that Java 18 to 21 added to packages that Java 17 had.
const NEW_CLASSES: &str = "AccessFlag ClassFileFormatVersion FormatProcessor InetAddressResolver \
    InetAddressResolverProvider MatchException ModuleDesc PackageDesc ScopedValue \
    SequencedCollection SequencedMap SequencedSet StringTemplate StructureViolationException \
    StructuredTaskScope TemplateRuntime WrongThreadException";

pub fn wildcard_clash() -> Arc<dyn Rule> {
    let message =
        "Java 21 has a class of this name too, such as java.lang.StringTemplate, so the wildcard import is ambiguous.";
    let meta = Meta::new("wildcard-clash-21", Safety::Safe, message).example(
        Example::rewrites(
            "import text.*;\n\nclass Example { StringTemplate page; }",
            "import text.*;\nimport text.StringTemplate;\n\nclass Example { StringTemplate page; }",
        )
        .beside("text/StringTemplate.java", "package text; public class StringTemplate {}"),
    );
    names::wildcard_clash::for_step(meta, Step::TO_21, NEW_CLASSES)
}

pub fn removed_type() -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-type-21", "Java 21 has removed this class.")
        .example(Example::leftover("import javax.management.remote.rmi.RMIIIOPServerImpl;\n\nclass Example {}"));
    internal::removed_type::for_step(meta, Step::TO_21, Literals::any_word(["RMIIIOPServerImpl", "incubator"]))
}

pub fn removed_member() -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-member-21", "Java 21 has removed this method.").example(Example::leftover(
        "class Example { boolean allow(ThreadGroup group) { return group.allowThreadSuspension(true); } }",
    ));
    internal::removed_member::for_step(meta, Step::TO_21, "allowThreadSuspension")
}

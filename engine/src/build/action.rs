//! What can be asked of a build.

use std::sync::Arc;

use super::{Coordinates, Platform, Scope};

/// An action does nothing where the build is as wanted already, so it can be asked for again and again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// One that is declared already keeps its version, and only has its scope widened.
    /// The version is left out where the build manages one.
    AddDependency(Coordinates, Scope),
    /// Removes the declaration, wherever in the project the module has it from.
    RemoveDependency(Coordinates),
    /// Turns the first into the second wherever it is declared or managed, and keeps its scope.
    ReplaceDependency(Coordinates, Coordinates),
    /// Raises a version that is lower, a parent pom's too, where it is defined. A range is the user's pin, and a refusal.
    RaiseDependency(Coordinates),
    /// Raises only the versions that the module's own build file states. The artifact may end in `*`.
    RaiseStated(Coordinates),
    /// Drops or raises each version that is below the platform's, and states those that it no longer manages.
    FollowPlatform(Arc<Platform>),
    /// Raises one that other dependencies bring, too.
    ManageDependency(Coordinates),
    /// Declares the second wherever the first is a dependency or an annotation processor, and in the same way.
    AddBeside(Coordinates, Coordinates),
    /// Declares a plugin unless the module has it in this version or a later one, and raises it if need be.
    AddPlugin(Coordinates),
    RemovePlugin(Coordinates),
    /// Raises a plugin that the build declares.
    RaisePlugin(Coordinates),
    /// A property of the pom, or of `gradle.properties`.
    SetProperty {
        name: String,
        value: String,
    },
    /// Sets one value in a Maven plugin's `configuration`. `key` may be a path such as `archive/index`.
    ConfigurePlugin {
        plugin: Coordinates,
        key: String,
        value: String,
    },
    /// Each is one argument, such as `--add-opens=java.base/java.lang=ALL-UNNAMED`.
    AddTestJvmArguments(Vec<String>),
    /// Makes the build run tests on the JUnit Platform: Surefire and Failsafe 2.22 or later, without a provider
    /// forced on them, or Gradle's `useJUnitPlatform()`.
    UseJunitPlatform,
    /// Raises the language level wherever it is set, and sets it where it is not.
    RaiseJavaLevel(u32),
    /// Raises the Gradle wrapper's version. From 7 on it also renames the configurations that Gradle then removed.
    RaiseWrapper(String),
}

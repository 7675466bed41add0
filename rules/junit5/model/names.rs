//! Full names that several rules ask for.

pub const TEST: &str = "org.junit.Test";
pub const BEFORE: &str = "org.junit.Before";
pub const AFTER: &str = "org.junit.After";
pub const BEFORE_CLASS: &str = "org.junit.BeforeClass";
pub const AFTER_CLASS: &str = "org.junit.AfterClass";
pub const IGNORE: &str = "org.junit.Ignore";
pub const RULE: &str = "org.junit.Rule";
pub const CLASS_RULE: &str = "org.junit.ClassRule";
pub const RUN_WITH: &str = "org.junit.runner.RunWith";
pub const CATEGORY: &str = "org.junit.experimental.categories.Category";
pub const FIX_METHOD_ORDER: &str = "org.junit.FixMethodOrder";

pub const ASSERT: &str = "org.junit.Assert";
pub const ASSUME: &str = "org.junit.Assume";
pub const JUNIT3_ASSERT: &str = "junit.framework.Assert";
pub const TEST_CASE: &str = "junit.framework.TestCase";

pub const EXPECTED_EXCEPTION: &str = "org.junit.rules.ExpectedException";
pub const ERROR_COLLECTOR: &str = "org.junit.rules.ErrorCollector";
pub const EXTERNAL_RESOURCE: &str = "org.junit.rules.ExternalResource";
pub const VERIFIER: &str = "org.junit.rules.Verifier";
pub const TEMPORARY_FOLDER: &str = "org.junit.rules.TemporaryFolder";
pub const TEST_NAME: &str = "org.junit.rules.TestName";
pub const TIMEOUT: &str = "org.junit.rules.Timeout";
pub const MOCKITO_RULE: &str = "org.mockito.junit.MockitoRule";
pub const THROWING_RUNNABLE: &str = "org.junit.function.ThrowingRunnable";

/// The annotations that make JUnit 4 call a method.
pub const LIFECYCLE: [&str; 5] = [TEST, BEFORE, AFTER, BEFORE_CLASS, AFTER_CLASS];

/// What follows the last dot.
pub fn simple(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

//! Actions as rule files spell them.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{Action, Coordinates, Platform, Scope};

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Written {
    AddDependency(Scoped),
    RemoveDependency(Coordinates),
    ReplaceDependency { from: Coordinates, to: Coordinates },
    RaiseDependency(Coordinates),
    RaiseStated(String),
    FollowPlatform(Platform),
    ManageDependency(Coordinates),
    AddBeside { of: Coordinates, add: Coordinates },
    AddPlugin(Coordinates),
    RemovePlugin(Coordinates),
    RaisePlugin(Coordinates),
    SetProperty { name: String, value: Scalar },
    ConfigurePlugin { plugin: Coordinates, key: String, value: Scalar },
    AddTestJvmArguments(Vec<String>),
    UseJunitPlatform,
    RaiseJavaLevel(u32),
    RaiseWrapper(Scalar),
}

/// `group:artifact:version`, and after a blank perhaps a scope.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(!try_from, with = "String")]
struct Scoped(Coordinates, Scope);

impl TryFrom<String> for Scoped {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (coordinates, scope) = text.split_once(' ').unwrap_or((&text, "compile"));
        Ok(Self(coordinates.parse()?, serde_json::from_value(scope.trim().into()).map_err(|error| error.to_string())?))
    }
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, with = "Value")]
struct Scalar(String);

impl TryFrom<Value> for Scalar {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(Self(text)),
            // YAML reads 1.10 as the number 1.1.
            _ if value.is_boolean() || value.is_i64() => Ok(Self(value.to_string())),
            _ => Err(format!("put the value {value} in quotes")),
        }
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_name = |name: &str| {
            name.starts_with(|first: char| first.is_alphabetic() || first == '_')
                && name.chars().all(|character| character.is_alphanumeric() || "._-".contains(character))
        };
        Ok(match Written::deserialize(deserializer)? {
            Written::RaiseDependency(wanted) | Written::ManageDependency(wanted) | Written::RaisePlugin(wanted)
                if wanted.version.is_none() =>
            {
                return Err(de::Error::custom(format!("`{wanted}` has no version to be raised to")));
            }
            Written::SetProperty { name, .. } if !is_name(&name) => {
                return Err(de::Error::custom(format!("`{name}` cannot be the name of a property")));
            }
            Written::ConfigurePlugin { key, .. } if !key.split('/').all(is_name) => {
                return Err(de::Error::custom(format!("`{key}` is no path of elements, such as archive/index")));
            }
            Written::AddDependency(Scoped(wanted, scope)) => Self::AddDependency(wanted, scope),
            Written::RemoveDependency(unwanted) => Self::RemoveDependency(unwanted),
            Written::ReplaceDependency { from, to } => Self::ReplaceDependency(from, to),
            Written::RaiseDependency(wanted) => Self::RaiseDependency(wanted),
            Written::RaiseStated(written) => {
                // Any letter can stand for the star while the rest is checked.
                let checked: Coordinates = written.replacen("*:", "x:", 1).parse().map_err(de::Error::custom)?;
                match (written.split(':').nth(1), checked.version.is_some()) {
                    (Some(artifact), true) => Self::RaiseStated(Coordinates { artifact: artifact.into(), ..checked }),
                    _ => return Err(de::Error::custom(format!("`{written}` has no version to be raised to"))),
                }
            }
            Written::FollowPlatform(platform) => Self::FollowPlatform(platform.into()),
            Written::ManageDependency(wanted) => Self::ManageDependency(wanted),
            Written::AddBeside { of, add } => Self::AddBeside(of, add),
            Written::AddPlugin(wanted) => Self::AddPlugin(wanted),
            Written::RemovePlugin(unwanted) => Self::RemovePlugin(unwanted),
            Written::RaisePlugin(wanted) => Self::RaisePlugin(wanted),
            Written::SetProperty { name, value } => Self::SetProperty { name, value: value.0 },
            Written::ConfigurePlugin { plugin, key, value } => Self::ConfigurePlugin { plugin, key, value: value.0 },
            Written::AddTestJvmArguments(arguments) => Self::AddTestJvmArguments(arguments),
            Written::UseJunitPlatform => Self::UseJunitPlatform,
            Written::RaiseJavaLevel(level) => Self::RaiseJavaLevel(level),
            Written::RaiseWrapper(version) => Self::RaiseWrapper(version.0),
        })
    }
}

impl schemars::JsonSchema for Action {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Written::json_schema(generator)
    }
}

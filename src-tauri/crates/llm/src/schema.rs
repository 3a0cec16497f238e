//! JSON Schemas from Rust types, in the subset that every provider takes.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

/// For a tool's arguments: no references, and no keyword that Gemini refuses.
pub(crate) fn plain<T: JsonSchema>() -> Value {
    generate::<T>(simplify)
}

/// For a reply: OpenAI's strict mode also wants every field required, and no others allowed.
pub(crate) fn strict<T: JsonSchema>() -> Value {
    generate::<T>(|schema| {
        simplify(schema);
        if let Some(Value::Object(fields)) = schema.get("properties") {
            let required = json!(fields.keys().collect::<Vec<_>>());
            schema.insert("required".into(), required);
            schema.insert("additionalProperties".into(), false.into());
        }
    })
}

fn generate<T: JsonSchema>(transform: fn(&mut Schema)) -> Value {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let generator = settings.with_transform(RecursiveTransform(transform)).into_generator();
    let mut schema = generator.into_root_schema_for::<T>();
    // The type's own comment is for whoever reads the code.
    schema.remove("description");
    if schema.get("properties").is_none() {
        schema.insert("properties".into(), json!({}));
    }
    schema.to_value()
}

fn simplify(schema: &mut Schema) {
    for keyword in ["title", "format", "default"] {
        schema.remove(keyword);
    }
}

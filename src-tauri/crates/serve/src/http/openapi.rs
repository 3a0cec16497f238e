//! The OpenAPI document, from the routes' types.

use axum::http::{Method, StatusCode};
use serde_json::{Map, Value, json};
use specta::Type;
use specta_jsonschema::{JsonSchema, SchemaVersion};

use super::{Refusal, guard::OPEN_ROUTE, routes::Result};

const SCHEMAS: &str = "#/components/schemas/";

/// A media type, and its schema if it is JSON.
pub type Payload = (&'static str, Option<Schema>);

/// Worked out only when the document is asked for.
pub struct Schema(fn() -> std::result::Result<Value, specta_jsonschema::Error>);

pub struct Operation {
    pub method: Method,
    pub path: &'static str,
    pub summary: &'static str,
    pub has_body: bool,
    pub input: Schema,
    pub output: Vec<Payload>,
}

impl Schema {
    pub fn of<T: Type>() -> Self {
        Self(|| {
            let exporter = JsonSchema::new()
                .schema_version(SchemaVersion::Draft202012)
                .allow_additional_properties(true);
            exporter.export_type_value::<T>(specta_serde::Format)
        })
    }

    /// Adds the types that it names to `known`.
    fn render(&self, known: &mut Map<String, Value>) -> Result<Value> {
        let failed = |cause: String| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause);
        let text = self.0()
            .map_err(|cause| failed(format!("{cause:?}")))?
            .to_string()
            .replace("#/$defs/", SCHEMAS);
        let mut schema: Map<_, _> =
            serde_json::from_str(&text).map_err(|cause| failed(cause.to_string()))?;
        schema.remove("$schema");
        if let Some(Value::Object(named)) = schema.remove("$defs") {
            known.extend(named);
        }
        Ok(schema.into())
    }
}

pub fn document(operations: &[Operation]) -> Result<Value> {
    let (mut paths, mut schemas) = (json!({}), Map::new());
    for operation in operations {
        paths[operation.path][operation.method.as_str().to_lowercase()] =
            operation.describe(&mut schemas)?;
    }
    Ok(json!({
        "openapi": "3.1.0",
        "info": { "title": "Segue", "version": env!("CARGO_PKG_VERSION") },
        "security": [{ "bearer": [] }, { "key": [] }],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                "bearer": { "type": "http", "scheme": "bearer" },
                "key": { "type": "apiKey", "in": "header", "name": "X-Api-Key" },
            },
        },
    }))
}

impl Operation {
    fn describe(&self, schemas: &mut Map<String, Value>) -> Result<Value> {
        let mut content = json!({});
        for (media, schema) in &self.output {
            content[media] = json!({ "schema": schema.as_ref().map_or(Ok(json!({})), |schema| schema.render(schemas))? });
        }
        let as_json = |schema: Value| json!({ "application/json": { "schema": schema } });
        let refusal = as_json(Schema::of::<Refusal>().render(schemas)?);
        let responses = json!({ "200": { "description": "Done", "content": content }, "default": { "description": "Refused", "content": refusal } });
        let mut described = json!({ "summary": self.summary, "responses": responses });
        let id = json!({ "name": "id", "in": "path", "required": true, "schema": { "type": "integer", "minimum": 1 } });
        let (mut parameters, input) =
            (Vec::from_iter(self.path.contains("{id}").then_some(id)), self.input.render(schemas)?);
        if self.has_body {
            described["requestBody"] = json!({ "required": true, "content": as_json(input) });
        } else if let Some(query) =
            input["$ref"].as_str().and_then(|name| schemas.get(name.trim_start_matches(SCHEMAS)))
        {
            let fields = query["properties"].as_object().into_iter().flatten();
            parameters
                .extend(fields.map(
                    |(name, schema)| json!({ "name": name, "in": "query", "schema": schema }),
                ));
        }
        described["parameters"] = parameters.into();
        if self.path == OPEN_ROUTE {
            described["security"] = json!([]);
        }
        Ok(described)
    }
}

//! The API's description. Its schemas come from the types that the routes use.

use plytale_fleet::run::Status;
use plytale_story::{
    format::{Explanation, Story},
    stats::Statistics,
    words::Language,
};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{
    batches::{Accepted, Options},
    error::ApiError,
};
use crate::question::Question;

pub fn description() -> Value {
    let mut schemas = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .into_generator();
    let reply = |description: &str, schema| json!({"description": description, "content": {"application/json": {"schema": schema}}});
    let error = schemas.subschema_for::<ApiError>();
    let replies = |status: &str, good: Value, bad: &[(&str, &str)]| {
        let usual = [
            ("400", "A parameter is wrong"),
            ("401", "The token is missing or wrong"),
            ("408", "The body arrived too slowly"),
            ("503", "Try again later"),
        ];
        let errors = bad
            .iter()
            .chain(&usual)
            .map(|(status, cause)| ((*status).to_owned(), reply(cause, error.clone())));
        Value::Object(errors.chain([(status.to_owned(), good)]).collect())
    };
    let in_path = |name: &str, description: &str| json!({"name": name, "in": "path", "required": true, "description": description, "schema": {"type": "string"}});
    let run = in_path("run", "A run's id, or `latest` for the one that is published");
    let get = |name: &str, summary: &str, parameters: Value, schema| {
        let replies =
            replies("200", reply(summary, schema), &[("404", "There is no such run or story")]);
        json!({"get": {"operationId": name, "summary": summary, "parameters": parameters, "responses": replies}})
    };

    let options = <Options as schemars::JsonSchema>::json_schema(&mut schemas);
    let options = options.get("properties").and_then(Value::as_object).into_iter().flatten();
    let mut parameters: Vec<Value> = options
        .map(|(name, schema)| json!({"name": name, "in": "query", "schema": schema}))
        .collect();
    parameters.push(json!({
        "name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "minLength": 1, "maxLength": 255},
        "description": "The same key and batch give the same run, and add nothing twice",
    }));
    let refusals = [
        ("409", "The key was used for another batch or other options"),
        ("413", "Past `api.max_body_bytes` (8 MiB by default) or `api.max_items` (1,000)"),
        ("422", "Nothing in it can be told"),
    ];
    let codes: Vec<&str> = Language::all().map(Language::code).collect();
    let lang = json!({
        "name": "lang", "in": "query", "schema": {"type": "string", "enum": codes},
        "description": "The language of the sentences. Without it, Accept-Language chooses, or else English",
    });
    let unanswered = [("404", "There is no such run or story"), ("413", "The body is past 16 KiB")];
    let paths = json!({
        "/v1/explain": {"post": {
            "operationId": "explain",
            "summary": "Explain a move or a position",
            "parameters": [lang],
            "requestBody": {"required": true, "content": {"application/json": {"schema": schemas.subschema_for::<Question>()}}},
            "responses": replies("200", reply("The explanation", schemas.subschema_for::<Explanation>()), &unanswered),
        }},
        "/v1/runs": {"post": {
            "operationId": "submit",
            "summary": "Submit a batch of PGN or a story set",
            "parameters": parameters,
            "requestBody": {"required": true, "content": {"application/x-chess-pgn": {"schema": {"type": "string"}}, "application/x-ndjson": {"schema": {"type": "string"}}}},
            "responses": replies("202", reply("The batch is a run", schemas.subschema_for::<Accepted>()), &refusals),
        }},
        "/v1/runs/{run}": get("status", "A run's status", json!([run]), schemas.subschema_for::<Status>()),
        "/v1/runs/{run}/stats": get("stats", "The statistics of its stories so far", json!([run]), schemas.subschema_for::<Statistics>()),
        "/v1/runs/{run}/stories/{id}": get("story", "One story", json!([run, in_path("id", "The story's id"), lang]), schemas.subschema_for::<Story>()),
    });
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Plytale", "version": "1"},
        "security": [{"bearer": []}],
        "paths": paths,
        "components": {"schemas": schemas.definitions(), "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    })
}

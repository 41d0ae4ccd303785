//! The API's description. Its schemas come from the types that the routes use.

use plytale_fleet::run::Status;
use plytale_story::{
    diagnosis::Progress,
    format::{Explanation, Story},
    stats::Statistics,
    words::Language,
};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};

use super::{
    erasures::Erasure,
    error::ApiError,
    parameters::{LARGEST_LIMIT, USUAL_LIMIT},
    runs::{PublicationPage, RunPage},
    state::{Accepted, Options},
    stories::{MadeStory, StoryPage, StoryRow},
    tokens::{MOST_SECONDS, USUAL_SECONDS, UserToken},
};
use crate::question::Question;

/// A status, and what it means on one route.
type Refusal = (&'static str, &'static str);

const ANY_ROUTE: [Refusal; 5] = [
    ("400", "A parameter is wrong"),
    ("401", "The token is missing or wrong"),
    ("403", "The token is another user's, or a stranger called a server that has no token"),
    ("408", "The body arrived too slowly"),
    ("503", "Try again later"),
];
const NO_RUN: Refusal = ("404", "There is no such run");
const NO_STORY: Refusal =
    ("404", "There is no such run or story. `state` says whether the story is yet to come");
const LOST: Refusal = ("409", "Redis has lost the run");

const RUN_ID: &str = "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$";
const STORY_ID: &str = r"^[^\x00-\x1f\x7f-\x9f]+$";
const NAME: &str = r"[^\s?.-]";
const NUMBER: &str = "^[0-9]{1,18}$";

struct Description {
    schemas: SchemaGenerator,
    paths: Value,
}

pub fn description() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut api = Description { schemas: settings.into_generator(), paths: json!({}) };
    api.posting();
    api.runs();
    api.stories();
    api.users();
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Plytale", "version": "1"},
        "security": [{"bearer": []}],
        "paths": api.paths,
        "components": {"schemas": api.schemas.definitions(), "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    })
}

impl Description {
    fn posting(&mut self) {
        let question = self.schemas.subschema_for::<Question>();
        let refusals = [NO_STORY, ("413", "The body is past 16 KiB")];
        let explain = self.add::<Explanation>(
            "post /v1/explain 200",
            "explain",
            "Explain a move or a position",
            vec![language()],
            &refusals,
        );
        explain["requestBody"] =
            json!({"required": true, "content": {"application/json": {"schema": question}}});

        let options = Options::json_schema(&mut self.schemas);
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
        let submit = self.add::<Accepted>(
            "post /v1/runs 202",
            "submit",
            "Submit a batch of PGN or a story set",
            parameters,
            &refusals,
        );
        let text = json!({"schema": {"type": "string"}});
        submit["requestBody"] = json!({"required": true, "content": {
            "application/x-chess-pgn": text, "application/x-ndjson": text,
            "text/plain": {"schema": {"type": "string"}, "example": "1. f3 e5 2. g4 Qh4# 0-1"},
        }});
    }

    fn runs(&mut self) {
        self.add::<RunPage>("get /v1/runs 200", "runs", "A page of runs", page(RUN_ID), &[]);
        self.add::<PublicationPage>(
            "get /v1/publications 200",
            "publications",
            "A page of publications",
            page(NUMBER),
            &[],
        );
        self.add::<Status>(
            "get /v1/runs/{run} 200",
            "status",
            "A run's status",
            vec![run()],
            &[NO_RUN],
        );
        self.add::<Statistics>(
            "get /v1/runs/{run}/stats 200",
            "stats",
            "The statistics of its stories so far",
            vec![run()],
            &[NO_RUN, LOST],
        );
        let ended = ("409", "The run has ended already, or is lost");
        self.add::<Status>(
            "post /v1/runs/{run}/cancel 200",
            "cancel",
            "Stop a run",
            vec![run()],
            &[NO_RUN, ended],
        );
        let going = ("409", "The run is still going, was cancelled or is lost");
        self.add::<Status>(
            "post /v1/runs/{run}/retry 200",
            "retry",
            "Try a run's failed items again",
            vec![run()],
            &[NO_RUN, going],
        );
        let summary = "A run's events: `progress`, `labels`, `moment`, `story`, `failed`, and last `end` or `error`";
        let events = self.add::<Status>(
            "get /v1/runs/{run}/events 200",
            "events",
            summary,
            vec![run(), language()],
            &[NO_RUN],
        );
        events["responses"]["200"]["content"] = json!({"text/event-stream": {}});
    }

    fn stories(&mut self) {
        let (id, name) = (
            in_path("id", STORY_ID, "The story's id"),
            in_path("name", NAME, "A player's name, in any case"),
        );
        let listing = |whose: Value, cursor| [vec![whose, language()], page(cursor)].concat();
        self.add::<StoryPage>(
            "get /v1/runs/{run}/stories 200",
            "runStories",
            "A page of a run's stories",
            listing(run(), NUMBER),
            &[NO_RUN],
        );
        self.add::<Story>(
            "get /v1/runs/{run}/stories/{id} 200",
            "story",
            "One story",
            vec![run(), id.clone(), language()],
            &[NO_STORY],
        );
        self.add::<StoryPage>(
            "get /v1/users/{name}/stories 200",
            "userStories",
            "A page of a user's stories, the latest game first",
            listing(name.clone(), ""),
            &[],
        );

        let waiting = self.reply::<StoryRow>("It is not told yet");
        let story = self.add::<MadeStory>(
            "get /v1/stories/{id} 200",
            "storyById",
            "The newest story with this id",
            vec![id, language()],
            &[NO_STORY],
        );
        story["responses"]["202"] = waiting;
        let going = self.reply::<Erasure>("The erasure goes on. Ask again");
        self.add::<Erasure>(
            "delete /v1/users/{name} 200",
            "erase",
            "Erase a user",
            vec![name],
            &[],
        )["responses"]["202"] = going;
    }

    fn users(&mut self) {
        let name = || vec![in_path("name", NAME, "A player's name, in any case")];
        let seconds = json!({
            "name": "seconds", "in": "query", "description": "How long it works",
            "schema": {"type": "integer", "minimum": 1, "maximum": MOST_SECONDS, "default": USUAL_SECONDS},
        });
        self.add::<UserToken>(
            "post /v1/users/{name}/tokens 200",
            "userToken",
            "A token that opens this user's things, and nothing else",
            [name(), vec![seconds]].concat(),
            &[("409", "The server has no token of its own")],
        );
        let route = |method| format!("{method} /v1/users/{{name}}/progress 200");
        self.add::<Progress>(&route("get"), "progress", "A user's progress", name(), &[]);
        self.add::<Progress>(&route("delete"), "deleteProgress", "Delete it", name(), &[]);
        let changes = self.schemas.subschema_for::<Progress>();
        let summary = "Merge changes into it, and give all of it";
        let refusals = [("413", "The body is past 2 MiB")];
        self.add::<Progress>(&route("post"), "mergeProgress", summary, name(), &refusals)["requestBody"] =
            json!({"required": true, "content": {"application/json": {"schema": changes}}});
    }

    /// `route` is a method, a path, and the status of a reply of the type `T`.
    fn add<T: JsonSchema>(
        &mut self,
        route: &str,
        name: &str,
        summary: &str,
        parameters: Vec<Value>,
        refusals: &[Refusal],
    ) -> &mut Value {
        let [method, path, status] = route.split(' ').collect::<Vec<_>>()[..] else {
            unreachable!("{route}")
        };
        let mut replies = json!({status: self.reply::<T>(summary)});
        for (status, cause) in refusals.iter().chain(&ANY_ROUTE) {
            replies[status] = self.reply::<ApiError>(cause);
        }
        let operation = &mut self.paths[path][method];
        *operation = json!({"operationId": name, "summary": summary, "parameters": parameters, "responses": replies});
        operation
    }

    fn reply<T: JsonSchema>(&mut self, description: &str) -> Value {
        json!({"description": description, "content": {"application/json": {"schema": self.schemas.subschema_for::<T>()}}})
    }
}

fn in_path(name: &str, pattern: &str, description: &str) -> Value {
    json!({"name": name, "in": "path", "required": true, "description": description, "schema": {"type": "string", "pattern": pattern}})
}

fn run() -> Value {
    in_path("run", RUN_ID, "A run's id, or `latest` for the one that is published")
}

fn language() -> Value {
    let codes: Vec<&str> = Language::all().map(Language::code).collect();
    json!({
        "name": "lang", "in": "query", "schema": {"type": "string", "enum": codes},
        "description": "The language of the sentences. Without it, Accept-Language chooses, or else English",
    })
}

fn page(cursor: &str) -> Vec<Value> {
    let limit =
        json!({"type": "integer", "minimum": 1, "maximum": LARGEST_LIMIT, "default": USUAL_LIMIT});
    vec![
        json!({"name": "after", "in": "query", "schema": {"type": "string", "pattern": cursor}, "description": "The `next` of the page before"}),
        json!({"name": "limit", "in": "query", "schema": limit, "description": "The most that the page has"}),
    ]
}

//! Every language has every message, and every kind of claim renders in it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use plytale_chess::Side;
use plytale_story::{
    claim::Claim,
    format::{Explanation, GameClaim, Story},
    words::{self, Language},
};
use schemars::{JsonSchema, schema_for};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The text of the files in one of this crate's folders.
fn text_in(folder: &str) -> String {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).expect("a folder");
    let texts = files.map(|file| fs::read_to_string(file.expect("a file").path()).expect("text"));
    texts.collect::<Vec<_>>().join("\n")
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"$_".contains(c))
}

/// A language's messages, each with the variables that it uses.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let (mut messages, mut current) = (BTreeMap::<_, BTreeSet<_>>::new(), None);
    for line in text_in(&format!("locales/{language}")).lines() {
        if !line.is_empty() && !line.starts_with(' ') {
            let id = line.split(' ').next().filter(|id| id.starts_with(char::is_alphabetic));
            current = id.map(str::to_owned);
        }
        if let Some(id) = &current {
            let variables = names_in(line).filter_map(|name| name.strip_prefix('$'));
            messages.entry(id.clone()).or_default().extend(variables.map(str::to_owned));
        }
    }
    messages
}

/// Each use of a message in the code: its name, and the text of its variables.
fn uses() -> Vec<(String, String)> {
    let code = text_in("src/words");
    let code: String = code.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let read = |call: &str| {
        let (id, rest) = call.trim_start().strip_prefix('"')?.split_once('"')?;
        Some((id.to_owned(), rest.to_owned()))
    };
    let whole_call = |(start, opening): (usize, &str)| {
        let (rest, mut depth) = (&code[start + opening.len()..], 1);
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        read(&rest[..end?])
    };
    code.match_indices("say!(").filter_map(whole_call).collect()
}

#[test]
fn every_language_has_the_messages_that_the_code_says_and_no_others() {
    let uses = uses();
    let english = messages(Language::ENGLISH);
    let labels: Vec<&String> = english.keys().filter(|id| id.starts_with("page-")).collect();
    let wanted: BTreeSet<String> =
        uses.iter().map(|(id, _)| id).chain(labels.iter().copied()).cloned().collect();
    for language in Language::all() {
        let messages = messages(language);
        let own: BTreeSet<String> = messages.keys().cloned().collect();
        let odd: Vec<_> = own.symmetric_difference(&wanted).collect();
        assert!(odd.is_empty(), "missing or left over in {language}: {odd:?}");
        for (id, given) in &uses {
            let lacking = messages[id].iter().find(|name| names_in(given).all(|own| own != *name));
            assert_eq!(lacking, None, "a variable of {id} in {language}");
        }
        for id in &labels {
            assert_eq!(messages[*id], english[*id], "the variables of {id} in {language}");
        }
    }
}

/// Values of a schema that take each of its alternatives at least once.
fn samples(schema: &Value, root: &Value) -> Vec<Value> {
    if let Some(path) = schema["$ref"].as_str() {
        let named = samples(root.pointer(&path[1..]).expect("a definition"), root);
        return with_fields(named, schema, root);
    }
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let each = choices.iter().flat_map(|choice| samples(choice, root));
        return with_fields(each.collect(), schema, root);
    }
    if let Some(constant) = schema.get("const") {
        return vec![constant.clone()];
    }
    if let Some(names) = schema["enum"].as_array() {
        return names.clone();
    }
    let kinds = schema["type"].as_array().cloned().unwrap_or(vec![schema["type"].clone()]);
    let of_kind = |kind: &Value| match kind.as_str().expect("a type") {
        "object" => with_fields(vec![json!({})], schema, root),
        "array" => match schema["prefixItems"].as_array() {
            Some(items) => {
                let parts = items.iter().map(|item| samples(item, root)).collect();
                varied(parts).into_iter().map(Value::Array).collect()
            }
            None => {
                let items = samples(&schema["items"], root);
                let lists = items
                    .iter()
                    .flat_map(|it| [json!([it, items[0], it]), json!([it, it]), json!([it])]);
                let [least, most] = ["minItems", "maxItems"].map(|bound| schema[bound].as_u64());
                let allowed = least.unwrap_or(0) as usize..=most.unwrap_or(3) as usize;
                let fits =
                    |list: &Value| list.as_array().is_some_and(|it| allowed.contains(&it.len()));
                lists.chain([json!([])]).filter(fits).collect()
            }
        },
        "string" if schema["pattern"] == "^[a-h]$" => vec![json!("e")],
        "string" => vec![json!("e4")],
        "boolean" => vec![json!(false), json!(true)],
        "null" => vec![Value::Null],
        _ => [1, 2, 0, 5, 120].map(Value::from).into(),
    };
    kinds.iter().flat_map(of_kind).collect()
}

fn with_fields(bases: Vec<Value>, schema: &Value, root: &Value) -> Vec<Value> {
    let Some(fields) = schema["properties"].as_object() else { return bases };
    let parts = [bases].into_iter().chain(fields.values().map(|field| samples(field, root)));
    let join = |mut values: Vec<Value>| {
        let mut object = values.remove(0);
        fields.keys().zip(values).for_each(|(name, value)| object[name] = value);
        object
    };
    varied(parts.collect()).into_iter().map(join).collect()
}

/// The first choice of each part, and then each other choice with the rest unchanged.
fn varied(parts: Vec<Vec<Value>>) -> Vec<Vec<Value>> {
    let usual: Vec<Value> = parts.iter().map(|choices| choices[0].clone()).collect();
    let mut all = vec![usual.clone()];
    for (index, choices) in parts.into_iter().enumerate() {
        for choice in choices.into_iter().skip(1) {
            let mut changed = usual.clone();
            changed[index] = choice;
            all.push(changed);
        }
    }
    all
}

fn every<T: JsonSchema + DeserializeOwned>() -> Vec<T> {
    let root = schema_for!(T).to_value();
    let read = |value: Value| {
        serde_json::from_value(value.clone()).unwrap_or_else(|error| panic!("{value}: {error}"))
    };
    samples(&root, &root).into_iter().map(read).collect()
}

/// Fluent shows a missing message, variable or form in braces.
fn faults(value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::String(text) if text.contains('{') => {
            found.insert(text.clone());
        }
        Value::Array(items) => items.iter().for_each(|item| faults(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| faults(field, found)),
        _ => (),
    }
}

fn stored() -> Story {
    serde_json::from_str(include_str!("stored/mistake.json")).expect("a story")
}

#[test]
fn every_kind_of_claim_renders_in_every_language() {
    let (claims, mut found) = (every::<Claim>(), BTreeSet::new());
    assert!(claims.len() > 1000);
    let moment = stored().moments.remove(0);
    for (index, claim) in claims.into_iter().enumerate() {
        let mut moment = moment.clone();
        moment.summary = Some(String::new());
        for scene in moment.correct.iter_mut().chain([&mut moment.consequence]) {
            scene.claims.truncate(1);
            scene.claims.push(claim.clone());
        }
        let merit = json!({
            "ply": 1, "side": "white", "fen": "", "move": "e4", "summary": "", "scene": moment.correct,
            "alternative": {"move": "d4", "lead": "allowed", "scene": moment.consequence},
        });
        let user = [None, Some(Side::White), Some(Side::Black)][index % 3];
        let mut answer: Explanation = serde_json::from_value(json!({
            "format": 1, "fen": "", "side": "white", "user": user, "best": "e4", "score": moment.consequence.score,
            "profile": "", "depth": 1, "summary": "", "moment": moment, "merit": merit, "follow_ups": [],
        }))
        .expect("an explanation");
        for language in Language::all() {
            words::write_explanation(&mut answer, language);
            faults(&json!(answer), &mut found);
        }
    }
    assert!(found.is_empty(), "{:#?}", found.iter().take(40).collect::<Vec<_>>());
}

#[test]
fn every_claim_about_a_game_renders_in_every_language() {
    let (mut story, mut found) = (stored(), BTreeSet::new());
    story.moments[0].ply = 1;
    for claim in every::<GameClaim>() {
        story.summary_claims = vec![claim];
        for user in [None, Some(Side::White), Some(Side::Black)] {
            story.user = user;
            for language in Language::all() {
                words::write_story_in(&mut story, language);
                faults(&json!(story.summary), &mut found);
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_story_is_worded_in_a_language_and_keeps_its_moves() {
    let story = stored();
    let summaries: BTreeSet<String> = (Language::all())
        .map(|language| words::worded(&story, language).moments[0].consequence.headline.clone())
        .collect();
    assert_eq!(summaries.len(), Language::all().count());
    let german = words::worded(&story, "de".parse().expect("German"));
    let step = &german.moments[0].consequence.steps[0];
    assert_eq!(step.san, "Qc2");
    assert!(step.text.contains("Dc2"), "{}", step.text);
}

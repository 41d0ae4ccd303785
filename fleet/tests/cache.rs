//! The cache file keeps answers, and never harms a file that is not its own.

use plytale_chess::{Answer, EngineId, Limits, Position, Question, Score, Variation};
use plytale_fleet::cache::SqliteCache;
use rusqlite::Connection;

fn pair(engine: &str) -> (Question, Answer) {
    let one = std::num::NonZeroU8::MIN;
    let limits = Limits { hash_mb: 16, depth: one, node_cap: 10_000, multipv: one };
    let question = Question::new(&EngineId::new(engine, &[]), limits, &Position::default(), &[]);
    let line = Variation { score: Score::Cp(20), moves: vec!["e2e4".parse().expect("a move")] };
    let answer = Answer { depth: 1, nodes: 20, variations: vec![line], ..Answer::default() };
    (question.expect("a question"), answer)
}

#[test]
fn an_answer_outlasts_its_run_and_serves_only_its_own_engine() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (question, answer)) = (folder.path().join("new/cache.sqlite"), pair("one"));
    SqliteCache::open(&path).unwrap().put(&question, &answer).unwrap();
    let cache = SqliteCache::open(&path).unwrap();
    assert_eq!(cache.get(&question).unwrap(), Some(answer));
    assert_eq!(cache.get(&pair("other").0).unwrap(), None);
}

#[test]
fn a_damaged_entry_is_a_miss() {
    let (file, (question, answer)) = (tempfile::NamedTempFile::new().unwrap(), pair("one"));
    let cache = SqliteCache::open(file.path()).unwrap();
    for damage in ["x'ff00'", "replace(answer, 'e2e4', 'e2e5')"] {
        cache.put(&question, &answer).unwrap();
        let update = format!("UPDATE answers SET answer = {damage}");
        Connection::open(file.path()).unwrap().execute(&update, []).unwrap();
        assert_eq!(cache.get(&question).unwrap(), None, "{damage}");
    }
}

#[test]
fn another_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("text"), "1. e4 e5 *\n").unwrap();
    Connection::open(path("foreign")).unwrap().execute("CREATE TABLE t (x)", []).unwrap();
    drop(SqliteCache::open(&path("newer")).unwrap());
    Connection::open(path("newer")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    for (name, cause) in
        [("text", "not a database"), ("foreign", "another program's"), ("newer", "version 99")]
    {
        let before = std::fs::read(path(name)).unwrap();
        let error = SqliteCache::open(&path(name)).err().unwrap().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
        assert_eq!(std::fs::read(path(name)).unwrap(), before);
    }
}

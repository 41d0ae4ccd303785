//! The cache file keeps answers, and never harms a file that is not its own.

use plytale_cache::{Memo, SqliteCache};
use plytale_chess::{Answer, Answers, EngineId, Limits, Position, Question, Score, Variation};
use plytale_story::{Item, Profile, Rules, Settings, Telling, tell};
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
    for damage in ["x'ff00'", "x'0101'", "x'0101140100280100000000'"] {
        cache.put(&question, &answer).unwrap();
        let update = format!("UPDATE answers SET answer = {damage}");
        Connection::open(file.path()).unwrap().execute(&update, []).unwrap();
        assert_eq!(cache.get(&question).unwrap(), None, "{damage}");
    }
}

#[test]
fn a_memo_serves_only_its_own_build_and_settings() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = SqliteCache::open(file.path()).unwrap();
    let (profile, rules) = (Profile::QUICK, Rules::default());
    let settings = Settings {
        engine: EngineId::new("one", &[]),
        profile_name: String::new(),
        profile,
        rules,
        maia: Vec::new(),
    };
    let (item, other) = (
        Item::default(),
        Settings { rules: Rules { explain: false, ..rules }, ..settings.clone() },
    );
    let Telling::Told(story) = tell(&item, &settings, &Answers::default()) else {
        panic!("an empty item asks nothing")
    };
    let (memo, key) = (Memo::new(*story, 7), Memo::key(&(&item).into(), &settings));
    cache.put_memo(&key, &memo).unwrap();
    let kept = cache.memo(&key).unwrap().unwrap();
    assert_eq!((kept.json, kept.answers), (memo.json.clone(), 7));
    assert!(cache.memo(&Memo::key(&(&item).into(), &other)).unwrap().is_none());
    for index in [0, memo.to_bytes().len() - 6] {
        let mut bytes = memo.to_bytes();
        bytes[index] ^= 1;
        assert!(Memo::from_bytes(&bytes).is_none(), "byte {index}");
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

//! The layers of settings.

use plytale_settings::Config;
use plytale_story::Profile;

fn layered(file: &str, variables: &[(&str, &str)]) -> Result<Config, String> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("plytale.toml");
    std::fs::write(&path, file).expect("a writable folder");
    let variables = variables.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    Config::layered(&path, variables).map_err(|error| error.to_string())
}

#[test]
fn a_variable_beats_the_file_and_the_file_beats_the_default() {
    let file = "profile = \"quick\"\n[rules]\nroads = 3\nroad_margin_cp = 80\n";
    let config = layered(file, &[("PLYTALE_RULES__ROADS", "4"), ("OTHER", "x")]).unwrap();
    assert_eq!(config.chosen_profile().unwrap(), Profile::QUICK);
    let rules = config.rules;
    assert_eq!((rules.roads.get(), rules.road_margin_cp, rules.closing_cp), (4, 80, 150));
}

#[test]
fn a_new_profile_starts_from_standard_and_a_built_in_one_from_itself() {
    let config =
        layered("[profiles.mine]\nhash_mb = 1\n[profiles.quick]\nhash_mb = 2", &[]).unwrap();
    assert_eq!(config.profiles["mine"], Profile { hash_mb: 1, ..Profile::STANDARD });
    assert_eq!(config.profiles["quick"], Profile { hash_mb: 2, ..Profile::QUICK });
}

#[test]
fn a_bad_setting_is_named_with_its_origin() {
    for (file, cause) in [
        ("profil = \"quick\"", "profil"),
        ("[profiles.mine]\ndepht = 3", "depht"),
        ("engines = 0", "engines"),
        ("[profiles.quick]\nnode_cap = 0", "profiles.quick: node_cap"),
        ("profile = ", "line 1"),
    ] {
        let error = layered(file, &[]).unwrap_err();
        assert!(error.contains("plytale.toml") && error.contains(cause), "{error}");
    }
    for name in ["PLYTALE_ENGINS", "PLYTALE_ENGINES"] {
        assert!(layered("", &[(name, "many")]).unwrap_err().contains(name));
    }
}

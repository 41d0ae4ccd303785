//! `plytale moments`.

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::desk::{Desk, GAMES};

#[test]
fn the_filters_find_the_moments_behind_each_row_of_the_statistics() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out").exits(0);
    let statistics = desk.run("stats out --json").exits(0).json();
    let rows = statistics["rows"].as_array().unwrap();
    let of_moments = rows.iter().filter(|row| row["among"].as_str().unwrap().contains("moments"));
    let some: Vec<_> = of_moments.filter(|row| row["split"] == "phase").step_by(3).collect();
    assert!(some.iter().any(|row| row["count"] != 0) && some.iter().any(|row| row["count"] == 0));
    for row in some {
        let [table, name, group] = ["table", "row", "group"].map(|key| row[key].as_str().unwrap());
        let found = desk.run(&format!("moments out --row {table}={name} --group phase={group}"));
        assert_eq!(row["count"], found.exits(0).stdout.lines().count() - 1, "{row}");
    }
    desk.run("moments out --row reason=luck").exits(2).warns("its rows are mate, missed-mate");
}

#[test]
fn csv_and_parquet_hold_the_same_moments_and_names_stay_text() {
    let desk = Desk::new();
    let hostile =
        "[White \"=1+1\"]\n[Black \"=1+1\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    desk.write("games.pgn", format!("{GAMES}\n\n{hostile}"));
    desk.run("tell games.pgn --out out").exits(0);
    let (moments, csv) = (desk.moments("out"), desk.run("moments out").exits(0).stdout);
    assert_eq!(csv.lines().count(), moments.len() + 1);
    assert!(csv.contains(",'=1+1,") && !csv.contains(",=1+1"), "{csv}");

    desk.run("moments out --out all.parquet").exits(0);
    let file = SerializedFileReader::try_from(desk.path("all.parquet").as_path()).unwrap();
    let rows: Vec<String> =
        file.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect();
    assert_eq!(rows.len(), moments.len());
    for (row, (id, moment)) in rows.iter().zip(&moments) {
        let start = format!(
            "{{id: {id}, ply: {}, side: {}, move: {}",
            moment["ply"], moment["side"], moment["move"]
        );
        assert!(row.starts_with(&start), "{row}");
    }
    assert!(rows.last().unwrap().contains("player: \"=1+1\", rating: null"));
    desk.run("moments out --out out/stories.jsonl").exits(1).warns("holds the stories themselves");
}

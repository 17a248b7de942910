//! Journals, shards and `merge`.

use serde_json::json;

use crate::common::*;

#[test]
fn a_journal_cut_anywhere_resumes_to_the_same_count() {
    let shell = Shell::new();
    shell.run("count queens 11 --journal full").exits(0);
    let full = shell.read("full");
    for length in [0, 20, full.find('\n').unwrap() + 1, full.len() / 2, full.len() - 1, full.len()]
    {
        shell.write("cut", &full[..length]);
        assert_eq!(shell.json("count queens 11 --journal cut", 0)["count"], "2680");
        assert_eq!(shell.read("cut").lines().count(), full.lines().count());
    }
}

#[test]
fn a_killed_count_resumes() {
    let shell = Shell::new();
    let mut child = shell.command("count queens 13 --journal killed --threads 1").spawn().unwrap();
    while std::fs::read_to_string(shell.path("killed")).unwrap_or_default().lines().count() < 20 {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let row = shell.json("count queens 13 --journal killed --engine exact-cover", 0);
    assert_eq!((&row["count"], &row["count_up_to_symmetry"]), (&json!("73712"), &json!("9233")));
}

#[test]
fn shards_add_up_once_each() {
    for instance in [
        "queens 11",
        "queens 13 --engine bitmask",
        "sudoku --size 4",
        "pack --bin 5x5 2x1:12 --rotate",
    ] {
        let shell = Shell::new();
        for shard in 1..=3 {
            assert_eq!(
                shell.json(
                    &format!(
                        "count {instance} --shard {shard}/3 --journal s{shard} --threads {shard}"
                    ),
                    0
                )["status"],
                "partial"
            );
        }
        let (whole, merged) =
            (shell.json(&format!("count {instance}"), 0), shell.json("merge s1 s2 s3 s2", 0));
        assert_eq!(
            (&merged["status"], &merged["count"], &merged["count_labelled"]),
            (&json!("counted"), &whole["count"], &whole["count_labelled"])
        );
        let partial = shell.json("merge s1 s3", 0);
        assert_eq!(
            (&partial["status"], &partial["missing"], partial.get("count")),
            (&json!("partial"), &json!(["2/3"]), None)
        );
    }
}

#[test]
fn foreign_and_damaged_journals_are_refused_and_left_alone() {
    let shell = Shell::new();
    shell.run("count queens 9 --journal nine").exits(0);
    shell.run("count queens 10 --journal ten").exits(0);
    shell.write("notes", "my notes");
    shell.write("edited", shell.read("nine").replacen("\"count\":\"", "\"count\":\"1", 1));
    for (file, arguments, words) in [
        ("nine", "count queens 10 --journal nine", "another instance"),
        ("nine", "count rooks 9 --journal nine", "another instance"),
        ("nine", "count queens 9 --journal nine --shard 1/2", "of shard 1/1"),
        ("nine", "merge ten nine", "another instance"),
        ("notes", "count queens 9 --journal notes", "not a puzzlesat journal"),
        ("edited", "count queens 9 --journal edited", "line 2"),
    ] {
        let before = shell.read(file);
        shell.run(arguments).exits(2).says(words);
        assert_eq!(shell.read(file), before);
    }
}

#[test]
fn a_count_with_few_decisions_is_split_evenly_and_resumes() {
    let shell = Shell::new();
    let count = |shard: u32| {
        let row = shell
            .json(&format!("count queens 7 --pieces 4 --shard {shard}/4 --journal s{shard}"), 0);
        row["count"].as_str().unwrap().parse::<u32>().unwrap()
    };
    let shares = [1, 2, 3, 4].map(count);
    // OEIS A061994.
    assert!(shares.iter().all(|share| (7002 / 6..7002 / 3).contains(share)), "{shares:?}");
    let full = shell.read("s1");
    assert!(full.starts_with(r#"{"puzzlesat_journal":2,"#));
    shell.write("s1", &full[..full.len() - 1000]);
    assert_eq!(shell.json("merge s1 s2 s3 s4", 0)["missing"], json!(["1/4"]));
    assert_eq!(count(1), shares[0]);
    assert_eq!(shell.json("merge s1 s2 s3 s4", 0)["count"], "7002");
}

#[test]
fn an_empty_journal_is_a_missing_shard() {
    let shell = Shell::new();
    shell.run("count queens 8 --shard 1/2 --journal first").exits(0);
    shell.write("empty", "");
    shell.write("torn", &shell.read("first")[..30]);
    assert_eq!(shell.json("merge empty first torn", 0)["missing"], json!(["2/2"]));
    assert_eq!(shell.json("merge empty", 0)["status"], "partial");
}

#[test]
fn a_plan_gives_the_library_journals_and_forms() -> puzzlesat::Result<()> {
    let (board, options) = (puzzlesat::Chessboard::queens(6)?, options(|_| ()));
    let folder = tempfile::tempdir().unwrap();
    let journals = ["one", "two"].map(|name| folder.path().join(name));
    for (journal, shard) in journals.iter().zip(["1/2", "2/2"]) {
        plan(|plan| (plan.journal, plan.shard) = (Some(journal.clone()), shard.parse().ok()))
            .count(&board, &options)?;
    }
    assert_eq!(puzzlesat::merge(&journals)?.count.count, Some(4u8.into()));
    let mut dump = Vec::new();
    plan(|plan| plan.form.names = true).write_dimacs(&board, &options, &mut dump)?;
    assert_eq!(String::from_utf8_lossy(&dump).matches("\nc var ").count(), 36);
    Ok(())
}

//! Units, defaults and blanks in a workshop's list: each is understood, or refused with its cure.

use puzzlesat::{Goal, Pack};
use serde_json::{Value, json};

use crate::common::*;

const FILES: [(&str, &str); 15] = [
    ("mm.csv", "Part,Length,Width,Qty\nSide,720,609,6"),
    ("inch.csv", "Part,Length,Width,Qty\nSide,34 1/2,23 1/4,8"),
    ("one-cell.csv", "Part,Length,Width\nSide,720,560\nPlinth,1.2m,100"),
    ("one-row.csv", "Part,Length,Width\nSide,720,560\nPlinth,1.2m,0.1m\nTop,800,560"),
    ("one-bare.csv", "Part,Length,Width\nSide,72cm,56cm\nPlinth,1200,100\nTop,80cm,56cm"),
    ("one-title.csv", "Part,Length (ft),Width\nBoard,8,6"),
    ("titled.csv", "Part,Length (mm),Width\nSide,720,560\nPlinth,1.2m,100"),
    ("shelves.csv", "Part,Length,Width,Qty\nShelf,96,12,4"),
    ("grain.csv", "Part,Length,Width,Qty,Grain\nDoor,716,396,20,yes"),
    ("woods.csv", "Part,Length,Width,Material\nSide,720,560,Oak\nBack,720,560,MDF"),
    ("fine.csv", "Name;Length;Width\na;\"30 1/2\"\"\";\"11 63/64\"\"\""),
    ("free.csv", "Name,Length,Width,Price\nFull,2440,1220,78\nSmall,1200,650,0"),
    ("blank.csv", "Name,Length,Width,Material\nA,2440,1220,Oak\nB,2440,1220,\nC,2440,1220,MDF"),
    (
        "thick.csv",
        "Name,Length,Width,Material\nA,2440,1220,Oak 18\nB,2440,1220,Oak 6\nC,2440,1220,MDF",
    ),
    ("other.txt", "bin 5x5\n1x1"),
];

fn shop() -> Shell {
    let shell = Shell::new();
    FILES.iter().for_each(|(name, text)| shell.write(name, text));
    shell
}

#[test]
fn a_unit_is_never_guessed() {
    let shell = shop();
    for (arguments, message) in [
        ("mm.csv --bin 2440x1220 --kerf 1/8in", "--kerf: 1/8in has a unit, but"),
        ("inch.csv --bin 96x48 --kerf 3mm", "--kerf: 3mm has a unit, but"),
        ("720x609 --bin full=2440x1220 --trim 1cm", "--trim: 1cm has a unit, but"),
        ("one-cell.csv --bin 2440x1220", "line 3: 1.2 is in m, but 100 has no unit"),
        ("one-row.csv --bin 2440x1220", "line 3: the sizes of Plinth are in m"),
        ("one-bare.csv --bin 244x122", "line 3: the sizes of Side are in cm"),
        ("one-title.csv --bin 96x48in", "line 2: 8 is in ft, but 6 has no unit"),
        ("mm.csv plinth=1.2x0.1m --bin 2440x1220", "those of Side have no unit"),
        ("plinth=1.2x0.1m side=720x560 --bin 2440x1220", "those of side have no unit"),
        ("1.2mx100 --bin 2440x1220", "100 has no unit"),
        ("inch.csv --bin 8x4ft", "the pieces have no unit"),
        ("inch.csv --bin 2440x1220mm", "look like inches"),
        ("mm.csv --bin a=8x4ft --bin b=1200x650", "those of b have no unit"),
        ("72x56cm --bin 2440x1220", "would be 1220 cm wide"),
        ("24x12in 600x300mm --bin 96x48", "the pieces mix inches and mm"),
        ("24x12in --bin 96x48 --kerf 3", "3 would be in inches"),
        ("72x56cm --bin 244x122 --trim 10", "10 would be in cm"),
        ("720x560mm --bin 2440x1220 --kerf 1/8", "1/8 would be in mm"),
        ("720x560mm --bin 96x48in --kerf 0.125", "the sizes mix mm and inches"),
    ] {
        shell.run(&format!("solve pack {arguments}")).exits(2).says(message);
    }
}

#[test]
fn pieces_and_sheets_lend_their_unit() {
    let shell = shop();
    for (arguments, unit, sheets) in [
        // Two sides of 609 and a blade of 3.175 are wider than 1220.
        ("mm.csv --bin 2440x1220mm --kerf 1/8in --guillotine", json!("mm"), 2),
        ("inch.csv --bin 96x48in --kerf 3mm", json!("mm"), 2),
        ("mm.csv --bin 2440x1220 --kerf 0in --goal bins", Value::Null, 1),
        ("titled.csv --bin 1200x660", json!("mm"), 1),
        ("24x12in:16 --bin 8x4ft --kerf 1/8", json!("in"), 2),
        ("fine.csv --bin 96x48in --kerf 3mm", json!("in"), 1),
        ("fine.csv --bin 2440x1220mm --kerf 3mm --trim 10mm --guillotine", json!("in"), 1),
    ] {
        let plan = shell.json(&format!("solve pack {arguments}"), 0);
        assert_eq!((&plan["unit"], &plan["objective"]), (&unit, &json!(sheets)), "{arguments}");
    }
}

#[test]
fn rounding_never_makes_room() {
    // 3 mm is 0.1181102... inches, so the two pieces need a little over 96.086860.
    let sheets = |length: &str| {
        let arguments = format!("solve pack 47.984375x1in:2 --bin {length}x1in --kerf 3mm");
        Shell::new().json(&arguments, 0)["objective"].clone()
    };
    assert_eq!((sheets("96.08686"), sheets("96.086861")), (json!(2), json!(1)));
}

#[test]
fn three_decimals_are_no_thousands_where_no_part_is_so_long() {
    let shell = Shell::new();
    for (sizes, width, height) in [
        ("720.500 mm;8 mm", 720.5, 8.0),
        ("720,500 mm;18,000 mm", 720.5, 18.0),
        ("720.500;80.250", 720.5, 80.25),
        ("1,250 m;1 m", 1.25, 1.0),
    ] {
        shell.write("a.csv", format!("Length;Width\n{sizes}"));
        let piece = &shell.json("solve pack a.csv --bin 2440x1220mm", 0)["solution"][0];
        assert_eq!(
            [&piece["width"], &piece["height"]].map(Value::as_f64),
            [width, height].map(Some)
        );
    }
    shell.write("a.csv", "Length;Width\n1.800 mm;560 mm");
    shell.run("solve pack a.csv --bin 2440x1220").exits(2).says("ambiguous");
}

#[test]
fn a_workshop_wants_every_part() {
    let goal = |bin, pieces| Pack::builder().bin(bin).pieces(pieces).build().unwrap().goal();
    for (bin, pieces, expected) in [
        ("9x9", "length,width,grain\n3,2,none", Goal::Bins),
        ("9x9", "length,width,material\n3,2,Oak", Goal::Bins),
        ("9x9", "3x2in", Goal::Bins),
        ("9x9mm", "3x2", Goal::Bins),
        ("9x9", "3x2in:any", Goal::Pieces),
        ("9x9", "width,height\n3,2", Goal::Pieces),
    ] {
        assert_eq!(goal(bin, pieces), expected, "{pieces}");
    }
    assert_eq!(shop().json("solve pack grain.csv --bin 2440x1220", 0)["objective"], 3);
}

#[test]
fn a_saw_has_a_blade() {
    let shell = shop();
    for arguments in
        ["shelves.csv --guillotine", "shelves.csv --stages 2", "96x12in:4 --guillotine"]
    {
        let command = format!("solve pack {arguments} --bin 96x48 --goal bins");
        shell.run(&command).exits(2).says("--kerf, which may be 0");
        assert_eq!(shell.json(&format!("{command} --kerf 0"), 0)["objective"], 1);
        assert_eq!(shell.json(&format!("{command} --kerf 1/8"), 0)["objective"], 2);
    }
}

#[test]
fn no_blank_decides_a_plan() {
    let shell = shop();
    shell.write("first.txt", "bin 4x4\n1x1");
    shell.write("demands.ins2D", "2\n4 4\n1 4 4 0 1 9\n2 1 1 1 2 1");
    for (arguments, message) in [
        ("mm.csv --stock free.csv", "line 3: Small is free and has no quantity"),
        ("mm.csv --bin 2440x1220@78 --bin offcut=1200x650@5", "offcut has no quantity"),
        ("mm.csv --bin 2440x1220@78 --bin half=1220x1220", "half has no cost"),
        ("woods.csv --stock blank.csv", "line 3"),
        ("woods.csv --stock thick.csv", "line 2: Side could be cut from Oak 18 or from Oak 6"),
        ("mm.csv --stock thick.csv", "Side could be cut from"),
        ("woods.csv shelf=500x300 --bin 2440x1220", "shelf has no material"),
        ("grain.csv --bin 1220x2440", "--bin 2440x1220"),
        ("first.txt other.txt", "different bins"),
        ("demands.ins2D --goal value", "line 4: 2 has a demand"),
    ] {
        shell.run(&format!("solve pack {arguments}")).exits(2).says(message);
    }
    let plan = shell.json("solve pack mm.csv --bin 2440x1220@78 --bin offcut=1200x650:1@0", 0);
    assert_eq!(plan["objective"], 78);
    for stock in ["9x9:any@0", "width,height,qty,cost\n9,9,any,0"] {
        assert!(Pack::builder().pieces("1x1").stock(stock).build().is_ok(), "{stock}");
    }
    assert_eq!(shell.json("solve pack first.txt other.txt --bin 2x1", 0)["objective"], 2);
}

#[test]
fn any_name_reads_back_from_every_form() {
    let shell = Shell::new();
    let names = ["[A] side", "a\tb", "top\nleft", "x\u{1b}[2Jy", "a; b@c", "two  spaces"];
    let rows: String = names.iter().map(|name| format!("\"{name}\",1,1,\"Oak\tA\"\n")).collect();
    shell.write("a.csv", format!("name,width,height,material\n{rows}"));
    for form in ["--format line", "", "--json"] {
        let plan = shell.run(&format!("solve pack a.csv --bin 3x2 {form}")).exits(0).out;
        shell.pipe(&plan, "check pack a.csv --bin 3x2 --solution -").exits(0);
    }
    shell.run("solve pack a.csv --bin 3x2 -o plan.csv").exits(0);
    let plan = shell.read("plan.csv");
    assert!(plan.lines().count() == 7 && !plan.contains(['\t', '\u{1b}']), "{plan}");
    shell.run("check pack a.csv --bin 3x2 --solution plan.csv").exits(0);
}

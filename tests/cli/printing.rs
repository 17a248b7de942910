//! Booklets, cutting plans and labels, as they stand on paper.

use crate::common::*;
use crate::pdf::Pdf;

const A4: [f64; 2] = [595.5, 841.5];
const LETTER: [f64; 2] = [612.0, 792.0];
const KITCHEN: &str = "Name,Length (mm),Width (mm),Qty,Material,Grain,Edge L1,Edge W1
Base side,720,560,8,Birch 18,yes,Oak,
Adjustable shelf for the base unit,562,520,5,Birch 18,,x,x
Stretcher,564,100,8,Birch 18,,,
Cleat,120,30,14,Birch 18,,,";

fn pdf(shell: &Shell, arguments: &str) -> Pdf {
    shell.run(&format!("{arguments} -o out.pdf")).exits(0);
    Pdf::read(&shell.path("out.pdf"))
}

#[test]
fn a_booklet_states_the_rules_and_tells_its_lines_apart() {
    let rules =
        "--rule renban,r1c1,r1c2 --rule palindrome,r3c1,r4c1,r4c2,r5c2,r5c3 --rule anti-knight";
    let booklet =
        pdf(&Shell::new(), &format!("draw sudoku {} {rules} --no-grades", ".".repeat(81)));
    booklet.says(0, &["holds 1 to 9 once each", "knight's move", "A renban line", "A palindrome"]);
    // On the board, and in the key.
    let tags = ["R", "P"].map(|tag| booklet.pages[0].iter().filter(|line| *line == tag).count());
    assert_eq!(tags, [2, 2]);
    assert!(booklet.smallest_print >= 7.0);
}

#[test]
fn puzzles_share_pages_by_their_size_or_as_asked() {
    let shell = Shell::new();
    shell.run("generate sudoku --size 6 --seed 1 -o one.txt").exits(0);
    let one = pdf(&shell, "draw sudoku one.txt --answers");
    assert_eq!((one.pages.len(), one.size), (1, A4));
    one.says(0, &["Answers"]);

    shell.run("generate sudoku --grade easy,medium --puzzles 2 --seed 1 -o four.txt").exits(0);
    let titles = "--titles Mon --titles Tue --titles Wed --titles Thu";
    let four = pdf(&shell, &format!("draw sudoku four.txt --per-page 2 --paper letter {titles}"));
    assert_eq!((four.pages.len(), four.size), (2, LETTER));
    four.says(0, &["1. Mon: easy", "2. Tue: easy"]);
    four.says(1, &["Rules Fill", "3. Wed: medium", "4. Thu: medium"]);
    shell.run("draw sudoku four.txt --titles Mon -o a.pdf").exits(2).says("1 title for 4 puzzles");
    shell.run("draw sudoku four.txt --per-page 0 -o a.pdf").exits(2).says("--per-page");
    assert_eq!(pdf(&shell, "solve queens 8 --paper letter").size, LETTER);
}

#[test]
fn one_booklet_holds_several_kinds_of_puzzle() {
    let shell = Shell::new();
    shell.write("loop.txt", "https://puzz.link/p?slither/4/4/bdg837b1");
    let draw = "draw sudoku 1.....2..3.....4 --also slitherlink=loop.txt --also queens=5..6";
    let booklet = pdf(&shell, &format!("{draw} --answers"));
    booklet.says(0, &["Rules for puzzle 2", "loop", "4x4 Sudoku", "3. 5 queens", "4. 6 queens"]);
    shell.run(&format!("{draw} --also loop.txt -o a.pdf")).exits(2).says("as in stars=");
    shell.run(&format!("{draw} --also sudoku=absent.txt -o a.pdf")).exits(2).says("absent.txt");
    assert!(!shell.path("a.pdf").exists());
}

#[test]
fn star_battle_and_queens_speak_a_players_words() {
    let (shell, stars) = (Shell::new(), "stars ABBB/ABBB/CCDD/CCDD --stars 1");
    let booklet = pdf(&shell, &format!("draw {stars}"));
    booklet.says(0, &["Place 1 star in every row", "Stars may not touch", "4x4, 1 star: "]);
    let hints =
        shell.run(&format!("hint {stars} --all")).says("stars may not touch").says(" (at r");
    assert!(!hints.out.contains("2x2"), "{}", hints.out);
    let hint = shell.run("hint queens 6 --place 1,2 -o hint.svg").says("may not share a diagonal");
    assert!(!hint.out.contains("down and") && shell.read("hint.svg").contains("Suppose"));
}

#[test]
fn cage_sums_stay_legible_however_many_share_a_page() {
    let shell = Shell::new();
    shell.write("killers.txt", format!("{} cage 17 r1c1 r1c2\n", ".".repeat(81)).repeat(20));
    let draw = "draw sudoku killers.txt --no-grades --answers";
    let booklet = pdf(&shell, draw);
    booklet.says(0, &["1. 9x9 Killer Sudoku"]);
    assert!(booklet.smallest_print >= 7.0);
    shell.run(&format!("{draw} --per-page 20 -o out.pdf")).exits(0).says("fewer than 20");
    assert!(Pdf::read(&shell.path("out.pdf")).smallest_print >= 7.0);
}

#[test]
fn each_sheet_has_one_page_that_names_all_its_parts() {
    let shell = Shell::new();
    shell.write("parts.csv", KITCHEN);
    let pack = "pack parts.csv --bin 2440x1220 --kerf 3.2 --trim 10 --rotate --guillotine";
    let run = format!("solve {pack} --time-limit 0.2 --labels labels.pdf -o plan.pdf");
    let json = shell.json(&run, 0);
    let (plan, placed) = (Pdf::read(&shell.path("plan.pdf")), json["solution"].as_array().unwrap());
    assert_eq!(plan.pages.len(), 1 + json["bins"].as_array().unwrap().len());
    assert!(plan.smallest_print >= 7.0);
    for page in 0..plan.pages.len() {
        plan.says(page, &["Blade (kerf) 3.2 mm", "Trim 10 mm"]);
    }
    for part in placed {
        let (page, name) = (part["bin"].as_u64().unwrap() as usize, part["name"].as_str().unwrap());
        let text = plan.text(page);
        let (parts, cuts) = text.split_once("Frees").unwrap();
        assert!(parts.contains(name) && cuts.contains(name), "{name}: {text}");
        match name {
            "Base side" => plan.says(page, &["← Grain →", "along 720", "1 edge of 720 (Oak)"]),
            "Stretcher" | "Cleat" => {}
            _ => plan.says(page, &["A bar marks a banded edge", "1 edge of 562, 1 edge of 520"]),
        }
    }
    let labels = Pdf::read(&shell.path("labels.pdf"));
    let count = |line: &str| labels.pages.concat().iter().filter(|own| *own == line).count();
    assert_eq!(["a: Base side", "Grain along 720", "d: Cleat"].map(count), [8, 8, 14]);
    shell.run("solve queens 4 --labels labels.pdf").exits(2).says("parts of a packing");
}

#[test]
fn a_sheet_of_many_small_parts_keeps_their_letters_and_its_one_page() {
    let shell = Shell::new();
    let row = |at: usize| format!("Panel {at},{},{},1\n", 150 + at * 37 % 190, 110 + at * 53 % 120);
    let rows = String::from_iter((0..30).map(row));
    shell.write("parts.csv", format!("Name,Length (mm),Width (mm),Qty\nSpacer,80,28,12\n{rows}"));
    let pack = "pack parts.csv --bin 2440x1220 --kerf 3 --guillotine --time-limit 0.2";
    let plan = pdf(&shell, &format!("solve {pack}"));
    assert!(plan.pages.len() == 2 && plan.smallest_print >= 7.0);
    let (drawing, _) =
        plan.pages[1].split_at(plan.pages[1].iter().position(|own| own == "Part").unwrap());
    assert_eq!(drawing.iter().filter(|line| *line == "a").count(), 12);
}

#[test]
fn equal_cuts_share_a_row() {
    let plan =
        pdf(&Shell::new(), "solve pack slat=100x600mm:6 --bin 700x600 --kerf 3 --guillotine");
    plan.says(1, &["1–6 100 left 600 a: slat (6×)"]);
}

#[test]
fn only_what_is_not_owned_is_bought_and_only_a_price_is_a_cost() {
    let (shell, pack) = (Shell::new(), "solve pack top=900x500mm:3 --kerf 3 --guillotine");
    let plan = pdf(&shell, &format!("{pack} --bin full=1000x1100@60 --bin rest=900x500:1@0"));
    let summary = plan.text(0);
    let (bought, owned) = summary.split_once("From your stock").unwrap();
    assert!(bought.contains("full") && !bought.contains("rest") && owned.contains("rest"));

    let unpriced = format!("{pack} --bin full=1000x1100 --bin offcut=900x500:1");
    let said = shell.run(&unpriced).exits(0).out + &pdf(&shell, &unpriced).text(0);
    assert!(!said.to_lowercase().contains("cost"), "{said}");
}

#[test]
fn a_letter_that_the_font_lacks_is_owned_up_to() {
    let (shell, draw) = (Shell::new(), "draw queens 4 --title 数独");
    shell.run(&format!("{draw} -o a.pdf")).exits(0).says("the font lacks 数 独");
    Pdf::read(&shell.path("a.pdf")).says(0, &["数独", "U+6570 U+72EC"]);
    assert!(!shell.run(&format!("{draw} -o a.svg")).exits(0).err.contains("font"));
}

#[test]
fn turning_is_advised_only_where_it_helps() {
    let shell = Shell::new();
    let advice = |pieces: &str| {
        let ran = shell.run(&format!("solve pack {pieces} --goal all")).exits(1);
        (ran.out + &ran.err).contains("--rotate")
    };
    assert!(!advice("--bin 5x5 3x3:2") && !advice("--bin 5x5 3x3:2 2x1"));
    assert!(advice("--bin 5x3 3x2:2 3x1"));
}

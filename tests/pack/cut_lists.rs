//! Each form of a piece list gives the right pieces, and each slip the right error.

use proptest::prelude::*;
use puzzlesat::ndarray::array;
use puzzlesat::{Goal, Pack, PackBuilder, Puzzle};
use serde_json::{Value, json};

use crate::common::*;

/// What was read, on one line, much as words would give it; or the error.
pub fn summary(builder: PackBuilder) -> String {
    let pack = match builder.build() {
        Ok(pack) => pack,
        Err(error) => return error.to_string(),
    };
    let stored: Value = serde_json::from_str(&pack.instance()).unwrap();
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let pieces = stored["pieces"].as_array().unwrap().iter().map(|piece| {
        let (form, parts) = piece["outline"].as_object().unwrap().iter().next().unwrap();
        let parts: Vec<String> = parts.as_array().unwrap().iter().map(text).collect();
        let outline = parts.join(if form == "drawn" { "/" } else { "x" });
        let mut word = format!(
            "{}={outline}:{}",
            text(&piece["name"]),
            text(&piece["copies"]).replace("null", "any")
        );
        for (key, sign) in [("value", "@"), ("rotate", " rotate "), ("material", " of ")] {
            word.extend(piece.get(key).map(|value| format!("{sign}{}", text(value))));
        }
        word
    });
    let notes =
        pack.notes().iter().filter(|note| !note.starts_with("the bin in the file")).cloned();
    pieces.chain(stored.get("unit").map(text)).chain(notes).collect::<Vec<_>>().join("; ")
}

pub fn read(text: &str) -> String {
    let in_bin = |bin| summary(Pack::builder().bin(bin).pieces(text));
    match in_bin(if text.contains("any") { "9x9" } else { "2000x2000" }) {
        // That sheet is too large to be in inches or centimetres.
        refusal if refusal.contains("the sheet has no unit") => in_bin("300x300"),
        read => read,
    }
}

#[test]
fn words_give_their_pieces() {
    for (word, expected) in [
        ("A=3×1.50:2@7.5", "A=3x1.5:2@7.5"),
        ("a=3mm*1MM:any", "a=3x1:any; mm"),
        ("a=23½X3/4\"", "a=23.5x0.75:1; in"),
        ("a=2'6\"x1ft", "a=30x12:1; in"),
        ("t4@2", "t4=XXX/.X.:1@2"),
        ("a=..../.xx./..x.", "a=XX/.X:1"),
        ("a=1.125x120 b=0.5x1", "a=1.125x120:1; b=0.5x1:1"),
        ("XX\nX.\n\nXX\n.X\n\nXXX", "XX/X.=XX/X.:1; XX/.X=XX/.X:1; XXX=XXX:1"),
    ] {
        assert_eq!(read(word), expected);
    }
}

#[test]
fn files_give_their_pieces() {
    for (text, expected) in [
        ("# width, height\nbin 4x4\n3x1:2, I2 # two", "3x1=3x1:2; I2=XX:1"),
        ("\"Side #1\" = 6 x 4 mm : 2 X", "Side #1=6x4:2; X=X:1; mm"),
        ("bin 9x9\nheight,width\n1,2", "2x1=2x1:1"),
        ("Qty,Length (in),Width (in)\n2,23½,14", "23.5x14=23.5x14:2; in"),
        ("ID\tlength_mm\tHeight\tCanRotate\n7\t5\t4\tNo", "7=5x4:1 rotate false; mm"),
        (
            "sep=;\nShelves;;\n;;\nw;h;price\n1,5;1 200;2,50 €",
            "1.5x1200=1.5x1200:1@2.5; passed over, above the header: Shelves (line 2)",
        ),
        ("w,h\n1.234,1.2E+03", "1.234x1200=1.234x1200:1"),
        ("name,w,h,t\na,9,5,18mm\nb,9,5,1.8cm", "a=9x5:1 of 18 mm; b=9x5:1 of 18 mm"),
        ("Name,Länge (Zoll),Breite (Zoll)\na,10,5", "a=10x5:1; in"),
        (
            "w;h\n1.234;2,5",
            "1234x2.5=1234x2.5:1; 1.234 is read as 1234, since other numbers have `,` as their decimal mark",
        ),
        (
            "w,h,material,thickness\n1,2,MDF,18.0\n3,4,mdf,18mm",
            "1x2=1x2:1 of MDF 18 mm; 3x4=3x4:1 of MDF 18 mm",
        ),
        (
            "length,width,height\n600,400,18",
            "600x400=600x400:1 of 18; pieces are length by width; height is read as their thickness",
        ),
        (
            "name,w,h,qty,enabled\na,1,2,1,\n\nb,1,2,0,\nc,,,1,false\nTotal,,,2,",
            "a=1x2:1; left out, since the quantity is 0: b (line 4); left out as disabled: c (line 5); not read as pieces: Total (line 6)",
        ),
        ("w,h,material\n1,2,Chêne\n3,4,Che\u{302}ｎe", "1x2=1x2:1 of Chêne; 3x4=3x4:1 of Chêne"),
        ("name,x,y,width,height,bin,material\n'=A,0,0,3,1,1,oak", "=A=3x1:1 of oak"),
        ("shape,copies,colour\nL3,any,red", "L3=X./XX:any; columns not used: colour"),
        (
            "width,length\n2,3",
            "3x2=3x2:1; `length` runs along the bin's width, and `width` along its height",
        ),
        ("w,h,grain\n1,2,none\n3,4,", "1x2=1x2:1 rotate true; 3x4=3x4:1"),
    ] {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn other_programs_lists_read_as_they_are_meant() {
    for (text, expected) in [
        (
            "No.;Designation;Quantity;Length;Width;Thickness;Material type;Material name\nA;Side;1;700 mm;500 mm;18 mm;Sheet Goods;Oak\nB;Leg;1;~ 600 mm;40 mm;18 mm;Solid Wood;Oak\nC;Hinge;4;;;;Hardware;Steel",
            "Side=700x500:1 of Oak 18 mm; Leg=600x40:1 of Oak Solid Wood 18 mm; mm; sizes marked with ~ were rounded by the program that wrote them, and are taken as they stand; left out as hardware or edging: Hinge (line 4); columns not used: No.",
        ),
        (
            "Designation;Length;Width;Length - raw;Width - raw\nShelf;500 mm;300 mm;510 mm;310 mm",
            "Shelf=510x310:1; mm; `Length - raw` and `Width - raw` are the sizes that are cut; columns not used: Length, Width",
        ),
        (
            "Désignation;Quantité;Longueur débit;Largeur débit\nCôté;2;500 mm;300 mm",
            "Côté=500x300:2; mm",
        ),
        (
            "Length,Width,Qty,Label,Enabled,Grain direction\n1,2,1,door,true,v\n5,3,1,top,true,h",
            "door=1x2:1 rotate false; top=3x5:1 rotate false; turned, so that the grain runs along the sheet: top (line 3)",
        ),
        (
            "Part #,Description,Copies,Thickness(T),Length(L),Width(W),Material Type,Material Name,Can Rotate,\n1,Side,2,3/4\",36\",11 1/4\",Sheet Good,Birch,No,",
            "Side=36x11.25:2 rotate false of Birch 0.75 in; in; columns not used: Part #",
        ),
        (
            "ID,WIDTH,HEIGHT,ORIENTED,COPIES\n0,1,2,1,1\n1,3,4,0,2",
            "0=1x2:1@2 rotate false; 1=3x4:2@12 rotate true",
        ),
        ("2\n9 9\n1 2 3 0 2 7\n2 4 1 0 1 5", "1=2x3:2@7; 2=4x1:1@5"),
    ] {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn units_convert_exactly() {
    let read = |bin: &str, text: &str| summary(Pack::builder().bin(bin).pieces(text));
    let shown_in = |unit: &str| {
        format!(
            "{unit}; sizes are converted exactly, and shown in {}",
            unit.replace("in", "inches")
        )
    };
    assert_eq!(read("8ftx4ft", "a=24x12in"), format!("a=24x12:1; {}", shown_in("in")));
    assert_eq!(read("2440x1220mm", "a=24x1/8in"), format!("a=609.6x3.175:1; {}", shown_in("mm")));
    assert_eq!(
        read("9x9m", "Length (m),Width (mm)\n1.2,30"),
        format!("1200x30=1200x30:1; {}", shown_in("mm"))
    );
    assert!(read("9x9m", "1x1in 1x1cm 2x2").contains("those of 2x2 have no unit"));
}

#[test]
fn slips_are_errors_with_their_line() {
    for (text, expected) in [
        ("", "there are no pieces"),
        ("1x1\n0x1", "line 2: the width `0` is zero"),
        ("1x-1", "line 1: the height `-1` is negative"),
        ("Q7", "line 1: the shape `Q7` is unknown"),
        ("XX/X", "line 1: the drawing `XX/X` has rows of different"),
        ("1x1000000001", "line 1: the height `1000000001` is over the limit"),
        ("1x1@1000000000001", "line 1: the value `1000000000001` is over the limit"),
        ("1x1:60000\n1x2:60000", "line 2: there are more than 100000"),
        ("1x1:1.5", "line 1: the number of copies `1.5` is not whole"),
        ("1/3x1", "line 1: the width `1/3` needs more than 6 decimals"),
        ("3,1,2", "line 1: the line `3,1,2` looks like CSV"),
        ("Title\nname,width,height\n\nShelf,,", "line 4: the width is missing"),
        ("width,height\n\"1,234\",5", "line 2: the width `1,234` is ambiguous"),
        ("width;height\n1.234;5", "line 2: the width `1.234` is ambiguous"),
        ("width,height\n1,5,2", "line 2: this row has more cells"),
        ("w,h,name\n1,2,\"a\n3,4,b", "line 2: the cell `a\\n3,4,b` runs on"),
        ("w,h,rotate\n1,2,maybe", "line 2: the rotate `maybe` is unclear"),
        ("length,width,height\n30,20,10", "line 1: the column `height` is a third size"),
        ("width,height,Width\n1,2,3", "line 1: the column `Width` is one size too many"),
        (
            "3x1,1x3,2x2",
            "line 1: the word `3x1,1x3,2x2` is several pieces; separate them by spaces",
        ),
        ("w,h,t\n90mm,50mm,18\n90mm,50mm,1in", "line 2: the thickness `18` may be in inches"),
        ("3x1:two", "line 1: the number of copies `two` is not a whole number"),
        ("side=1.800x560", "line 1: the size `1.800` is ambiguous: 1.8 or 1800?"),
        ("l,w,grain\n1,2,diagonal", "line 2: the grain `diagonal` is unclear"),
        ("##\n#.", "line 2: `#` starts a comment"),
        ("3\n4 4\n1 2 2 1 1 0", "line 1: this 2DPackLib file announces 3 items, but has 1"),
    ] {
        let found = read(text);
        assert!(found.starts_with(expected), "{text}\n{found}");
    }
}

#[test]
fn any_header_can_be_mapped() {
    let shell = Shell::new();
    shell.write("a.csv", "Del;Antal;Längd;Bredd;Pris ex\nSida;2;500;300;9");
    assert!(
        shell.run("solve pack a.csv --bin 1000x300").exits(2).err.contains("--column length=TITLE")
    );
    let mapped = "solve pack a.csv --bin 1000x300 --column length=längd --column width=Bredd --column copies=Antal";
    assert_eq!(shell.json(mapped, 0)["objective"], 2);
    assert!(
        shell
            .run(&format!("{mapped} --column name=Namn"))
            .exits(2)
            .err
            .contains("no list has a column `Namn`")
    );
}

#[test]
fn benchmark_files_bring_their_bins() {
    let shell = Shell::new();
    shell.write("items.csv", "ID,WIDTH,HEIGHT,COPIES\n0,2,2,2");
    shell.write("bins.csv", "ID,WIDTH,HEIGHT\n0,4,2");
    shell.write("strip.ins2D", "2\n4 -1\n1 2 3 2 2 0\n2 4 1 1 1 0");
    for bin in ["", "--bin 4x2"] {
        let plan = shell.json(&format!("solve pack items.csv bins.csv --goal bins {bin}"), 0);
        assert_eq!(
            (&plan["objective"], plan["solution"].as_array().unwrap().len()),
            (&json!(1), 2)
        );
    }
    assert_eq!(shell.json("solve pack strip.ins2D --goal height", 0)["objective"], 4);
}

#[test]
fn every_way_of_saving_gives_the_same_list() {
    let (shell, text) = (Shell::new(), "Name,Length,Width,Qty\n\nTür,600.3,400,2\nCôté,23½,14,1\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let solve = |name: &str| shell.json(&format!("solve pack {name} --bin 2000x400"), 0);
    shell.write("plain.csv", text);
    let expected = solve("plain.csv")["solution"].clone();
    for saved in [
        format!("\u{FEFF}{}\x1A", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|symbol| symbol as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        shell.write("saved.csv", saved);
        assert_eq!(solve("saved.csv")["solution"], expected);
    }
    shell.write("book.xlsx", include_bytes!("../fixtures/cut-list.xlsx"));
    assert_eq!(solve("book.xlsx")["solution"], expected);
    assert!(shell.run("solve pack book.xlsx --bin 2000x400").err.contains("not `Notes`"));
    shell.write("book.csv", include_bytes!("../fixtures/cut-list.xlsx"));
    assert!(shell.run("solve pack book.csv --bin 9x9").exits(2).err.contains("binary data"));
}

#[test]
fn messages_say_that_turning_would_help() {
    let shell = Shell::new();
    shell.write("a.csv", "name,length,width\nSide,2000,500");
    for (arguments, advice) in [
        (
            "a.csv --bin 1220x2440 --goal bins",
            "it is 2000 x 500, and the bin is 1220 x 2440; it would fit turned",
        ),
        ("a.csv --bin 2100x2800", "lengths lie across the sheet"),
        ("--bin 3x2 L3:2 --goal tile", "unturned; try --rotate"),
        ("--bin 5x3 L5 T5 Y5 --goal tile", "try --rotate --flip"),
    ] {
        let ran = shell.run(&format!("solve pack {arguments}"));
        assert!(
            (ran.out.clone() + &ran.err).contains(advice),
            "{arguments}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn our_tables_open_in_a_spreadsheet_and_read_back() {
    let shell = Shell::new();
    shell.write("a.csv", "name,w,h\n\"a;=1+1\",1529,1\nTür,1,1\n-5,1,1");
    shell.run("solve pack a.csv --bin 2000x1 -o plan.csv").exits(0);
    let plan = shell.read("plan.csv");
    assert!(
        plan.starts_with('\u{FEFF}') && plan.contains("a;'=1+1") && plan.contains("'-5"),
        "{plan}"
    );
    shell.run("check pack a.csv --bin 2000x1 --solution plan.csv").exits(0);
    let check = |plan: &str| shell.pipe(plan, "check pack a=1529x1.5 --bin 2000x2 --solution -");
    check("name,x,y,width,height\na,0,0,\"1,529\",1.5").exits(0);
    assert!(check("name,x,y,width,height\na,0,0,\"1,529\",1").exits(2).err.contains("ambiguous"));
}

#[test]
fn pieces_can_be_numbers_cells_or_random() {
    let cells = array![[true, false], [true, true]];
    let builder = Pack::builder()
        .bin_cells(&array![[true, true], [true, false]])
        .rectangle(1, 2, 3)
        .called("a")
        .worth(5)
        .shape(&cells, 2);
    assert_eq!(summary(builder), "a=1x2:3@5; X./XX=X./XX:2");
    let random = |seed| {
        summary(
            Pack::builder()
                .bin_size(9, 9)
                .random_rectangles(5, 1..=4, 2..=3, seed)
                .goal(Goal::Area),
        )
    };
    assert!(
        random(1) == random(1) && random(1) != random(2) && random(1).matches('=').count() == 5
    );
    assert!(summary(Pack::builder().bin_size(9, 9).rectangle(-1, 2, 1)).contains("negative"));
}

/// Lists and stock to damage, and what to damage them with.
const SAMPLES: [&str; 5] = [
    "sep=;\nNo.;Designation;Qty;Length - raw (cm);Width;Thickness;Material type;Material name;Grain\nA;\"Tür\";2;7,5;1 200 mm;3/4\";Sheet;Oak;h",
    "bin 9x9\na=2'6\"x1ft:2@7.5 \"b c\" = 3 x 1½ in : any # note",
    "XX\nX.\n\npentominoes:2",
    "2\n4 -1\n1 2 3 2 2 0\n2 4 1 1 1 0",
    "name,w,h,qty,cost,material\nfull,2440,1220,,60.5,oak 18 mm\nrest,9e2,600,2,0,",
];
const DAMAGE: [&str; 20] = [
    "",
    "\n",
    ",",
    ";",
    "\"",
    "'",
    "x",
    "0",
    ".",
    "-",
    "/",
    "é",
    "~",
    "=",
    ":",
    "@",
    "999999999",
    "0.000001",
    "yd",
    "\n1 1\n",
];

fn damaged() -> impl Strategy<Value = String> {
    let edits =
        prop::collection::vec((0..200usize, 0..4usize, prop::sample::select(&DAMAGE[..])), 0..5);
    (prop::sample::select(&SAMPLES[..]), edits).prop_map(|(sample, edits)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, length, new) in edits {
            let at = at % (text.len() + 1);
            text.splice(at..text.len().min(at + length), new.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_lists_are_read_or_refused(pieces in damaged(), stock in damaged(), goal in prop::sample::select(Goal::ALL)) {
        let builder = Pack::builder().pieces(&pieces).goal(goal).rotate(true);
        for builder in [builder.clone(), builder.clone().bin("99x99"), builder.stock(&stock).trim("1/8").guillotine(true)] {
            match builder.build() {
                Ok(pack) => prop_assert!(pack.instance().contains("pieces") && pack.draw(None).width > 0),
                Err(error) => prop_assert!(!matches!(error, puzzlesat::Error::Fault(_)), "{error}"),
            }
        }
    }
}

//! Whatever in a cut list could change the plan is understood, or refused.

use puzzlesat::Pack;

use crate::common::*;
use crate::cut_lists::{read, summary};

/// The pieces that were read, without the unit and the notes.
fn pieces(text: &str) -> String {
    let all = read(text);
    let pieces: Vec<&str> = all
        .split("; ")
        .take_while(|part| !part.starts_with("line") && part.contains('='))
        .collect();
    if pieces.is_empty() { all.clone() } else { pieces.join("; ") }
}

fn assert_read(cases: &[(&str, &str)]) {
    let wrong: Vec<String> = (cases.iter().filter(|case| pieces(case.0) != case.1))
        .map(|case| format!("{}\n{}", case.0, pieces(case.0)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn assert_refused(cases: &[(&str, &str)]) {
    let wrong: Vec<String> = (cases.iter().filter(|case| !read(case.0).starts_with(case.1)))
        .map(|case| format!("{}\n{}", case.0, read(case.0)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn opencutlist_reads_alike_in_every_language() {
    let expected = "side=710x510:2 of Birch 18 mm; door=410x310:1 of Walnut 18 mm";
    assert_read(
        &[
            include_str!("../fixtures/opencutlist/de.csv"),
            include_str!("../fixtures/opencutlist/es.csv"),
            include_str!("../fixtures/opencutlist/fr.csv"),
            include_str!("../fixtures/opencutlist/it.csv"),
            include_str!("../fixtures/opencutlist/nl.csv"),
            include_str!("../fixtures/opencutlist/pt.csv"),
        ]
        .map(|text| (text.trim_start_matches('\u{FEFF}'), expected)),
    );
    // Each title of the table must survive the rules for English titles, and the other languages.
    let languages = include_str!("../../src/puzzles/pack/read/opencutlist.txt");
    assert_eq!(languages.lines().count(), 21);
    for language in languages.lines() {
        let words: Vec<&str> = language.split('|').collect();
        let mut text = words[1..12].join(";") + ";?";
        text += "\n1;side;2;710 mm;510 mm;18 mm;700 mm;500 mm;17 mm;Sheet;Birch;x";
        text += "\n1;door;1;410 mm;310 mm;18 mm;400 mm;300 mm;17 mm;Sheet;Walnut;";
        for kind in &words[12..] {
            text += &format!("\n1;bought;4;60 mm;40 mm;1 mm;60 mm;40 mm;1 mm;{kind};Steel;");
        }
        assert_read(&[(&text, expected)]);
    }
}

#[test]
fn the_grain_lies_along_the_sheet() {
    assert_read(&[
        (
            "Part,Height,Width,Qty,Grain\nDoor,716,396,2,V\nDrawer,176,596,2,H",
            "Door=716x396:2 rotate false; Drawer=596x176:2 rotate false",
        ),
        ("name,w,h,grain\na,3,7,H\nb,3,7,W", "a=7x3:1 rotate false; b=3x7:1 rotate false"),
        (
            "name,w,h,grain\na,3,7,yes\nb,9,2,long grain",
            "a=7x3:1 rotate false; b=9x2:1 rotate false",
        ),
        (
            "name,l,h,grain\na,9,2,vertical\nb,9,2,length",
            "a=2x9:1 rotate false; b=9x2:1 rotate false",
        ),
        (
            "name,l,w,grain\na,9,2,none\nb,9,2,No grain\nc,9,2,",
            "a=9x2:1 rotate true; b=9x2:1 rotate true; c=9x2:1",
        ),
        ("name,l,w,grain,rotate\na,9,2,none,no", "a=9x2:1 rotate false"),
        ("name,l,w,Do not rotate\na,9,2,x", "a=9x2:1 rotate false"),
        (
            "Length\tWidth\tQuantity\tRotation\tName\tBanding\n7\t5\t2\tL,W\tLeft,Right\tN,N",
            "Left=7x5:1 rotate false; Right=5x7:1 rotate false",
        ),
    ]);
    assert_refused(&[
        ("w,h,grain\n9,2,H", "line 2: the grain `H` may be horizontal or the height"),
        ("w,h,grain\n9,2,yes", "line 2: the grain `yes` does not say which way"),
        ("l\tw\tqty\trotation\n9\t2\t3\tL,L", "line 2: the rotation `L,L` is a list"),
        ("l,w,grain,rotation\n9,2,L,W", "line 2: the rotation `W` goes against the grain"),
    ]);
}

#[test]
fn units_count_wherever_they_stand() {
    for text in [
        "name,length,width,qty\n,cm,mm,pcs\na,7,50,2",
        "name,length,width,qty\n,(mm),,\na,70,50,2",
        "All sizes in mm\nname,length,width,qty\na,70,50,2",
        "name,length,width,qty,Unit\na,70,50,2,mm",
        "name,Длина (мм),Ширина (мм),qty\na,70,50,2",
    ] {
        let found = summary(Pack::builder().bin("1x1m").pieces(text));
        assert!(found.starts_with("a=70x50:2; mm"), "{text}\n{found}");
    }
}

#[test]
fn three_sizes_in_a_cell_are_a_board() {
    assert_read(&[(
        "Part name;Amount;Dimension mm;Material;\nSide;2;18.000 x 560.000 x 720.000;Oak;\nShelf;3;520.000 x 564.000 x 18.000;Oak;",
        "Side=720x560:2 of Oak 18; Shelf=520x564:3 of Oak 18",
    )]);
    assert_refused(&[
        ("size,qty\n30x20x10,1", "line 2: the size `30x20x10` has three sides, none thin"),
        ("name,size\na,600x400x2", "line 2: the size `600x400x2` has more than two sides"),
    ]);
}

#[test]
fn blanks_among_filled_cells_are_refused() {
    assert_refused(&[
        ("l,w,material\n7,5,Oak\n6,5,\n7,5,MDF", "line 3: the material is empty, though line 2"),
        ("l,w,material,t\n7,5,,18\n6,5,Oak,18", "line 2: the material is empty, though line 3"),
        ("l,w,material,t\n7,5,Oak,18\n6,5,Oak,", "line 3: the thickness is empty"),
        ("l,w,qty\n7,5,2\n6,5,", "line 3: the quantity is empty"),
        ("l,w,Include\n7,5,x\n6,5,", "line 3: the cell under `Include` is empty"),
    ]);
}

#[test]
fn columns_that_could_matter_are_refused() {
    for (title, [first, second], what) in [
        ("Antal", ["1", "2"], "the quantity"),
        ("No.", ["4", "2"], "the quantity"),
        ("Qty per cabinet", ["2", "2"], "the quantity"),
        ("Sågmått", ["710", "610"], "a size to cut"),
        ("Length with allowance", ["710", "610"], "a size to cut"),
        ("Board", ["U702", "H1180"], "the material"),
        ("Skiva", ["MDF", "Plywood"], "the material"),
        ("Träslag", ["Ek", "Björk"], "the material"),
        ("Total", ["4", "2"], "the quantity"),
        ("Cut size", ["710x510", "610x410"], "a size to cut"),
        ("Use", ["x", ""], "a choice of rows"),
        ("Gauge", ["1.5", "2.5"], "the thickness"),
        ("Kapa", ["yes", "no"], "a choice of rows"),
        ("Type", ["Input Panel", "Stock Panel"], "a choice of rows"),
        ("Orientation", ["fixed", "fixed"], "a rule for turning"),
    ] {
        let text = format!("name,length,width,{title}\na,700,500,{first}\nb,600,400,{second}");
        assert_refused(&[(&text, &format!("line 1: the column `{title}` may be {what}"))]);
        let ignored = Pack::builder().bin("2000x2000").pieces(&text).column("ignore", title);
        assert_eq!(summary(ignored), "a=700x500:1; b=600x400:1");
    }
    let colours = "name,l,w,material,colour\na,7,5,MFC,white\nb,7,5,MFC,grey";
    assert_refused(&[
        (colours, "line 1: the column `colour` may be the material"),
        ("l,w,qty,Total qty\n7,5,2,8", "line 1: the column `Total qty` may be the quantity"),
        ("l,w,qty,Ply\n70,50,1,18\n70,50,1,12", "line 1: the column `Ply` may be the thickness"),
        ("l,,w\n7,3,5", "line 1: column 2 has no title, and may be the quantity"),
        ("w (ell),h\n10,5", "line 1: the column `w (ell)` has something in brackets"),
    ]);
    let both = Pack::builder().bin("9x9").pieces(colours).column("material", "material");
    assert_eq!(
        summary(both.column("material", "colour")),
        "a=7x5:1 of MFC white; b=7x5:1 of MFC grey"
    );
    let by_area = Pack::builder().pieces("1x1").stock("l,w,Price (€/m²)\n9,9,20");
    assert!(summary(by_area).contains("is a rate"));
}

#[test]
fn remarks_are_only_noted() {
    assert_read(&[
        (
            "#,Part,Cabinet,Length,Width,Qty,Edge length,L1,Area (m2),Material cost,Notes\n1,a,Base,700,500,2,1400,x,0.7,6.5,oak lipping\n2,b,Wall,600,400,1,600,,0.24,3,",
            "a=700x500:2; b=600x400:1",
        ),
        ("name,l,w,qty\n,-,-,pcs\na,7,5,2", "a=7x5:2"),
        (",name,l,w\n0,a,7,5\n1,b,6,4", "a=7x5:1; b=6x4:1"),
        (
            "Back yard shed, Birch 18 mm\nname,l,w\na,7,5\nPrinted 1 May 2024: page 1 of 2",
            "a=7x5:1",
        ),
        (
            "Sep=,\nType,Name,Length,Width,Include in Optimization\nInput Panel,a,7,5,True\nInput Panel,b,6,4,False",
            "a=7x5:1",
        ),
        (
            "name,l,w,material type\na,7,5,Edge-glued panel\nb,7,1,Edging",
            "a=7x5:1 of Edge-glued panel",
        ),
    ]);
}

#[test]
fn lines_that_could_matter_are_refused() {
    assert_refused(&[
        ("a,7,5\nname,l,w\nb,6,4", "line 1: the line `a,7,5` looks like a piece"),
        ("name,l,w\na,7,5\nb;6;4", "line 3: the line `b;6;4` looks like a piece"),
        ("Kerf: 3 mm\nl,w\n7,5", "line 1: the line `Kerf: 3 mm` is a setting"),
        ("l,w\n7,5\nSizes in cm", "line 3: the line `Sizes in cm` states a unit"),
        ("l,w\nOak\n7,5\nMDF\n6,4", "line 4: the line `MDF` may be the material"),
        ("l,w\nmm,mm\n7,5\ncm,cm\n6,4", "line 4: the unit `cm` is not that of the header"),
        ("XX\nXX", "line 1: these lines of X may be one piece or several"),
    ]);
}

#[test]
fn packing_solver_files_mean_what_they_mean_there() {
    let shell = Shell::new();
    let solve = |items: &str, bins: &str, options: &str| {
        shell.write("items.csv", items);
        shell.write("bins.csv", bins);
        format!("solve pack items.csv bins.csv {options}")
    };
    let objective = |command: String| shell.json(&command, 0)["objective"].clone();
    let (items, bins) =
        ("ID,WIDTH,HEIGHT\n0,6,10\n1,4,10\n2,10,4", "ID,WIDTH,HEIGHT,COPIES\n0,10,10,-1");
    assert_eq!(objective(solve("WIDTH,HEIGHT\n6,10\n10,4", bins, "--goal bins")), 1);
    assert_eq!(
        objective(solve("ID,WIDTH,HEIGHT,ORIENTED\n0,6,10,1\n1,10,4,1", bins, "--goal bins")),
        2
    );
    // There is one of a bin without COPIES, and an item is worth its area.
    let one_bin = "ID,WIDTH,HEIGHT,COST,LEFT_TRIM\n0,10,10,-1,0";
    assert_eq!(objective(solve(items, one_bin, "--goal value")), 100);
    shell.run(&solve(items, one_bin, "--goal bins")).exits(1);
    assert_eq!(objective(solve("ID,WIDTH,HEIGHT,COPIES\n0,5,5,-1", one_bin, "--goal pieces")), 4);
    for (items, bins, column) in [
        (items, "ID,WIDTH,HEIGHT,RIGHT_TRIM\n0,10,10,1", "RIGHT_TRIM"),
        (items, "ID,WIDTH,HEIGHT,COPIES_MIN\n0,10,10,1", "COPIES_MIN"),
        (items, "ID,WIDTH,HEIGHT,MAXIMUM_WEIGHT\n0,10,10,5", "MAXIMUM_WEIGHT"),
        ("ID,WIDTH,HEIGHT,COPIES_MIN\n0,5,5,1", bins, "COPIES_MIN"),
        ("ID,WIDTH,HEIGHT,STACK_ID\n0,5,5,0", bins, "STACK_ID"),
    ] {
        let refusal = shell.run(&solve(items, bins, "--guillotine --kerf 0")).exits(2).err;
        assert!(refusal.contains(&format!("the column `{column}`")), "{refusal}");
    }
}

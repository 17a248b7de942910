//! Workbooks are read as they look on screen.

use std::io::Write;

use serde_json::Value;

use crate::common::*;

/// The styles that a cell can name, after the plain one: four number formats, a frame, a stroke, and inches.
const STYLES: &str = r##"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0 &quot;mm&quot;"/>
<numFmt numFmtId="165" formatCode="0 &quot;cm&quot;"/><numFmt numFmtId="166" formatCode="# ??/16"/>
<numFmt numFmtId="167" formatCode=";;;"/><numFmt numFmtId="168" formatCode="# ?/8\&quot;"/>
</numFmts><fonts><font/><font><strike/></font></fonts>
<borders><border/><border><left style="thin"/><right style="thin"/></border></borders>
<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/>
<xf borderId="1"/><xf fontId="1"/><xf numFmtId="168"/></cellXfs></styleSheet>"##;
const STYLE_NAMES: [&str; 8] =
    ["", "mm", "cm", "sixteenths", "unseen", "framed", "struck", "inches"];
const HEADER: &str = "Name|Length|Width|Qty|Material";

/// A sheet's XML. Bars part the cells, `@` names a style, and a row that starts with `~` is hidden.
/// A cell that starts with `<` is XML already.
fn sheet(rows: &[&str], merged: &[&str]) -> String {
    let mut xml = "<worksheet><sheetData>".to_owned();
    for (row, cells) in (1..).zip(rows) {
        xml += &format!(r#"<row r="{row}" hidden="{}">"#, u8::from(cells.starts_with('~')));
        for (column, cell) in ('A'..).zip(cells.trim_start_matches('~').split('|')) {
            let (text, style) = cell.split_once('@').unwrap_or((cell, ""));
            let style = STYLE_NAMES.iter().position(|name| *name == style).unwrap();
            let (kind, content) = match text.chars().next() {
                None if style == 0 => continue,
                None | Some('<') => ("n", text.to_owned()),
                Some('0'..='9') => ("n", format!("<v>{text}</v>")),
                Some('#') => ("e", format!("<v>{text}</v>")),
                _ => ("inlineStr", format!("<is><t>{text}</t></is>")),
            };
            xml += &format!(r#"<c r="{column}{row}" s="{style}" t="{kind}">{content}</c>"#);
        }
        xml += "</row>";
    }
    let merged: String =
        merged.iter().map(|area| format!(r#"<mergeCell ref="{area}"/>"#)).collect();
    format!("{xml}</sheetData><mergeCells>{merged}</mergeCells></worksheet>")
}

/// Writes `book.xlsx` as a program without a calculator would. Its sheets are S1, S2 and so on.
fn save(shell: &Shell, sheets: &[String]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(shell.path("book.xlsx")).unwrap());
    let mut add = |name: &str, xml: &str| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut tabs, mut links) = (String::new(), String::new());
    for (n, xml) in (1..).zip(sheets) {
        add(&format!("xl/worksheets/{n}.xml"), xml);
        tabs += &format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{n}" Type="{kinds}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
    }
    let book =
        format!(r#"<Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", &format!("<Relationships>{book}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    let content = format!(r#"<sheets>{tabs}</sheets><calcPr fullCalcOnLoad="1"/>"#);
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{kinds}">{content}</workbook>"#));
    add("xl/styles.xml", STYLES);
    zip.finish().unwrap();
}

fn plan(shell: &Shell, files: &str) -> Value {
    shell.json(&format!("solve pack {files} --bin 2440x1220 --goal bins --threads 1"), 0)
}

fn reads_as(rows: &[&str], merged: &[&str], csv: &str) {
    let shell = Shell::new();
    save(&shell, &[sheet(&[&[HEADER], rows].concat(), merged)]);
    shell.write("list.csv", format!("{}\n{csv}", HEADER.replace('|', ",")));
    assert_eq!(plan(&shell, "book.xlsx")["solution"], plan(&shell, "list.csv")["solution"]);
}

#[test]
fn a_merged_cell_holds_for_its_rows() {
    let rows = ["a|7|5|2|Oak", "b|6|5", "c|4||1|MDF", "d|3|2|1|covered"];
    let csv = "a,7,5,2,Oak\nb,6,5,2,Oak\nc,4,4,1,MDF\nd,3,2,1,MDF";
    reads_as(&rows, &["E2:E3", "E4:E5", "D2:D3", "B4:C4"], csv);
    // One tall row is one part.
    reads_as(&["a|7|5|1|Oak"], &["A2:A3", "B2:B3", "C2:C3", "D2:D3", "E2:E3"], "a,7,5,1,Oak");
}

#[test]
fn numbers_are_what_their_formats_show() {
    let shell = Shell::new();
    save(&shell, &[sheet(&[HEADER, "a|1200@mm|50@cm|1", "b|2.5@inches|10@inches|1"], &[])]);
    let ran = shell.run("solve pack book.xlsx --bin 2440x1220mm --goal bins --format line");
    ran.exits(0).says(",1200,500,").says(",63.5,254,");
    let rows = ["a|9.916666666666666@sixteenths|22@sixteenths|1", "b|0.5@sixteenths|3|1"];
    reads_as(&rows, &[], "a,9.9375,22,1\nb,0.5,3,1");
    reads_as(&["a|<f>0.1+0.2</f><v>0.30000000000000004</v>|2|1"], &[], "a,0.3,2,1");
}

#[test]
fn a_cell_in_doubt_is_refused_by_name() {
    let shell = Shell::new();
    for (row, words) in [
        ("a|<f>1+1</f><v/>|5|1", "cell B2 has a formula"),
        ("a|7|5|<f>1+1</f><v>0</v>", "cell D2 has a formula"),
        ("#REF!|7|5|1", "cell A2 shows #REF!"),
        ("a@struck|7|5|1", "cell A2 is struck through"),
        ("a|7|5|3@unseen", "cell D2 holds a number"),
    ] {
        save(&shell, &[sheet(&[HEADER, row], &[])]);
        shell.run("solve pack book.xlsx --bin 9x9").exits(2).says(words);
    }
}

#[test]
fn hidden_rows_count_and_are_named() {
    let shell = Shell::new();
    save(&shell, &[sheet(&[HEADER, "a|7|5|1", "~b|7|5|2", "~"], &[])]);
    let plan = plan(&shell, "book.xlsx");
    assert_eq!(plan["solution"].as_array().unwrap().len(), 3);
    assert!(plan["notes"].to_string().contains("hidden counts too: row 3;"));
}

#[test]
fn one_of_several_sheets_must_be_named() {
    let shell = Shell::new();
    let [cover, first, second] = [&["Our kitchen"][..], &[HEADER, "a|7|5|1"], &[HEADER, "b|7|5|2"]]
        .map(|rows| sheet(rows, &[]));
    let parts = |files| plan(&shell, files)["solution"].as_array().unwrap().len();
    save(&shell, &[cover.clone(), first.clone()]);
    assert_eq!(parts("book.xlsx"), 1);
    save(&shell, &[cover, first, second]);
    shell.run("solve pack book.xlsx --bin 9x9").exits(2).says("`S2`, `S3` all hold data");
    shell.run("solve pack book.xlsx#S4 --bin 9x9").exits(2).says("no such sheet");
    shell.run("dimacs pack book.xlsx#S2 --bin 9x9 -o book.xlsx").exits(2).says("overwritten");
    assert_eq!([parts("book.xlsx#S3"), parts("book.xlsx#S2 book.xlsx#s3")], [2, 3]);
}

#[test]
fn a_board_is_as_large_as_its_frame() {
    let shell = Shell::new();
    for (margin, above) in [("", &[][..]), ("|", &[""]), ("||", &["Six queens", ""])] {
        let empty = format!("{margin}{}", "@framed|".repeat(6));
        let first = empty.replacen("@framed|@", "@framed|Q@", 1);
        save(&shell, &[sheet(&[above, &[&first], &[&*empty; 5]].concat(), &[])]);
        let solved = shell.json("solve queens book.xlsx", 0);
        assert_eq!(solved["solution"].to_string(), "[2,4,6,1,3,5]", "{above:?}");
    }
}

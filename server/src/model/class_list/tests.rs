use std::io::{Cursor, Write};

use encoding_rs::WINDOWS_1254;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const CLASS: [&str; 5] = ["Ayşe Nur Yılmaz", "İsmail Işık", "Çağrı Öztürk", "Can Şahin", "Can Şahin"];
const CSV: &str = "Sıra;Okul No;Adı;Soyadı;Sınıfı;Cinsiyeti;Veli Adı\r\n1;12;Ayşe Nur;Yılmaz;5-A;Kız;Ece Yılmaz\r\n\
                   2;57;İsmail;Işık;5-A;Erkek;Ali Işık\r\n3;103;Çağrı;Öztürk;5-A;Erkek;Oya Öztürk\r\n\
                   4;128;Can;Şahin;5-A;Erkek;Su Şahin\r\n5;140;Can;Şahin;5-B;Erkek;Ege Şahin\r\n";
/// A made-up school's: a title and merged cells over 5-A, a second class, a hidden sheet and an empty one.
const WORKBOOK: &[u8] = include_bytes!("two-classes.xlsx");

fn names_in(file: impl AsRef<[u8]>) -> Result<Vec<String>, ListFault> {
    Ok(read(file.as_ref())?.remove(0).pupils.into_iter().map(|pupil| pupil.name).collect())
}

/// The class, a line each, with `{n}`, `{given}` and `{surname}` filled in.
fn lines(pattern: &str) -> String {
    let line = |(n, name): (u32, &str)| {
        let (given, surname) = name.rsplit_once(' ').unwrap();
        pattern.replace("{n}", &n.to_string()).replace("{given}", given).replace("{surname}", surname) + "\n"
    };
    (1..).zip(CLASS).map(line).collect()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workbook_of(rows: &str, shared: &str) -> Vec<u8> {
    let relationship = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zipped(&[
        ("_rels/.rels", &relationship("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &relationship("worksheet", "worksheets/sheet1.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="5-A" r:id="a"/></sheets></workbook>"#),
        ("xl/sharedStrings.xml", &format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/sheet1.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

#[test]
fn every_encoding_gives_the_same_list() {
    let marked = format!("\u{feff}{CSV}");
    let files: [Vec<u8>; 6] = [
        CSV.into(),
        marked.clone().into(),
        CSV.nfd().collect::<String>().into(),
        WINDOWS_1254.encode(CSV).0.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for file in files {
        assert_eq!(names_in(file).unwrap(), CLASS);
    }
}

#[test]
fn every_layout_gives_the_same_list() {
    let whole = lines("{given} {surname}");
    for file in [
        CSV.replace(';', ","),
        CSV.replace(';', "\t"),
        CSV.replace(';', " ; "),
        CSV.replace("\r\n", "\r"),
        CSV.replacen("Nur", "Nur\0", 1),
        CSV.replace("\r\n", ";;\r\n;;;;\r\n\r\n"),
        format!("sep=;\n{CSV}"),
        format!("T.C.\nAtatürk Ortaokulu, Çankaya\nÖğrenciler\n\n{CSV}\nToplam;;beş\n;;Sınıf Öğretmeni: Ali Er"),
        CSV.replace("4;128", "\n5-B Sınıfı\nSıra;Okul No;Adı;Soyadı\n4;128"),
        format!("SOYADI,ADI\n{}", lines("{surname},{given}")),
        format!("Student's first name,last_name\n{}", lines("\"{given}\", \"{surname}\"")),
        format!("No\tÖğrencinin Adı-Soyadı\n{}", lines("{n}\t{given}\u{a0} {surname} ")),
        format!("No;Adı Soyadı;\n{}", lines("{n};{given};{surname}")),
        format!("Ad Soyad\n{}", lines("\"{given}\n{surname}\"")),
        format!("Öğrenci\n{whole}"),
        format!("5-A Sınıf Listesi\n\n{whole}"),
        format!("Mangala kulübü\n{}", lines("{n}\t{given}\t{surname}\t5/A\tErkek\tAnkara")),
        lines("{n};{given};{surname}").replacen('1', "yok", 1),
        format!("Mangala Kulübü\n{}", lines("{n} 12{n} {given} {surname} Erkek")),
        lines("{n}. {given} {surname}"),
        lines("• {given} {surname},"),
        lines(";{n};{given} {surname};pupil{n}@school.example"),
        whole,
    ] {
        assert_eq!(names_in(&file).as_deref(), Ok(&CLASS.map(String::from)[..]), "{file}");
    }
}

#[test]
fn names_stay_as_they_were_written() {
    let names =
        ["O'Neil, Sam", "=1+1 Ali", "Ömer <b>", "李明", "Åsa Lindström", "Þóra Sigurðardóttir", "Ali 2", "JOÃO"];
    assert_eq!(names_in(names.join("\n")).unwrap(), names);
    assert_eq!(names_in("Ad;Soyad\nAdi;Cohen\nSu;Ak").unwrap(), ["Adi Cohen", "Su Ak"]);
    assert_eq!(names_in("31\tAyşe Nur\tYılmaz").unwrap(), ["Ayşe Nur Yılmaz"]);
}

#[test]
fn what_is_left_out_is_reported_and_namesakes_have_their_details() {
    let list = read(format!("Liste\n\n{CSV}6;150;;;5-B;Kız\n7").as_bytes()).unwrap().remove(0);
    let skipped: Vec<_> = list.skipped.iter().map(|skipped| (skipped.row, skipped.text.as_str())).collect();
    assert_eq!(skipped, [(1, "Liste"), (9, "6 150 5-B Kız")]);
    assert_eq!([&list.pupils[3].details, &list.pupils[4].details], [&["5-A", "128"], &["5-B", "140"]]);
}

#[test]
fn a_workbook_gives_a_list_for_each_class() {
    let lists = read(WORKBOOK).unwrap();
    let sizes: Vec<_> = lists.iter().map(|list| (list.sheet.as_deref(), list.pupils.len())).collect();
    assert_eq!(sizes, [(Some("5-A"), 5), (Some("5-B"), 2)]);
    assert_eq!(names_in(WORKBOOK).unwrap(), CLASS);
    assert_eq!(lists[0].pupils[0].details, ["12"]);
}

#[test]
fn a_file_that_gives_no_list_says_why() {
    let garbled = |text: &str| ListFault::Garbled { row: 2, text: text.into() };
    let long = ListFault::NameTooLong { row: 1, text: "a".repeat(59) + "…", most: 60 };
    let cases: Vec<(Vec<u8>, ListFault)> = vec![
        ("".into(), ListFault::NoNames),
        ("1;2\n3;4".into(), ListFault::NoNames),
        ("No;Adı;Soyadı\n1;;".into(), ListFault::NoNames),
        ("No;Adı;Soyadı\n1;;Işık".into(), ListFault::OnlySurnames),
        ("No;Soyadı\n1;Işık".into(), ListFault::OnlySurnames),
        ("Adı;Soyadı;Adı;Soyadı\nAli;Er;Can;Su".into(), ListFault::UnclearColumns),
        ("Ali Er;Oya Er\nCan Su;Ece Su".into(), ListFault::UnclearColumns),
        ("Ali Er, Can Su".into(), ListFault::UnclearColumns),
        ("Ali Er, Can Su, Ece Ak".into(), ListFault::UnclearColumns),
        ("Ali Er\n\n\"Can Su\nEce Ak".into(), ListFault::OpenQuote { row: 3 }),
        ("Ad\nAy?e".into(), garbled("Ay?e")),
        ("Ad\nAyÅŸe".into(), garbled("AyÅŸe")),
        ("Ad\nAyþe".into(), garbled("Ayþe")),
        (b"Ad\nAy\x9fe".into(), garbled("AyŸe")),
        ("a".repeat(61).into(), long),
        ("Ali Er\n".repeat(1001).into(), ListFault::TooManyNames { most: 1000 }),
        ("1;".repeat(MAX_CELLS + 1).into(), ListFault::TooLarge),
        ("%PDF-1.7".into(), ListFault::NotAList),
        (b"\x89PNG\r\n\x1a\n\0\0\0".into(), ListFault::NotAList),
        (zipped(&[("word/document.xml", "")]), ListFault::NotAList),
        (zipped(&[("content.xml", "")]), ListFault::OtherWorkbook),
        (COMPOUND_FILE.into(), ListFault::OtherWorkbook),
        (WORKBOOK[..WORKBOOK.len() / 2].into(), ListFault::Damaged),
    ];
    for (file, fault) in cases {
        assert_eq!(read(&file), Err(fault));
    }
}

#[test]
fn a_small_workbook_cannot_take_much_memory() {
    let cell = |place: &str| format!(r#"<row><c r="{place}" t="s"><v>0</v></c></row>"#);
    let packed = workbook_of(&cell("A1"), &" ".repeat(9 << 20));
    assert!(packed.len() < 20_000);
    assert_eq!(read(&packed), Err(ListFault::TooLarge));

    let corners = workbook_of(&(cell("A1") + &cell("A2") + &cell("XFD1048576")), "Ali Er");
    assert_eq!(names_in(corners).unwrap(), ["Ali Er"; 2]);

    let repeated: String = (1..2000).map(|row| cell(&format!("A{row}"))).collect();
    assert!(matches!(read(&workbook_of(&repeated, &"a".repeat(4 << 20))), Err(ListFault::NameTooLong { .. })));
}

#[test]
fn a_mangled_file_gives_usable_names_or_a_fault() {
    let pieces =
        ["\"", ";", ",", "\t", "\n", "\r", "\u{202e}", "\u{301}", "Adı", "Soyadı", "İ", "<", ">", "9999", "1. "];
    let rows = r#"<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>12</v></c></row>
                  <row r="2"><c r="A2" t="inlineStr"><is><t>Can Su</t></is></c></row>"#;
    let mut rng = StdRng::seed_from_u64(1);
    let mut read_well = [0; 3];
    for round in 0..600 {
        let mut file = [CSV.as_bytes(), rows.as_bytes(), WORKBOOK][round % 3].to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..file.len());
            match rng.random_range(0..3) {
                0 => file[at] = rng.random(),
                1 => drop(file.drain(at..file.len().min(at + 6))),
                _ => drop(file.splice(at..at, pieces.choose(&mut rng).unwrap().bytes())),
            }
        }
        if round % 3 == 1 {
            file = workbook_of(&String::from_utf8_lossy(&file), "Ali Er");
        }
        for pupil in read(&file).into_iter().flatten().flat_map(|list| list.pupils) {
            let name = pupil.name;
            assert!((1..=60).contains(&name.chars().count()) && name.trim() == name, "{name:?}");
            assert!(!name.contains(names::is_hidden), "{name:?}");
            read_well[round % 3] += 1;
        }
    }
    assert!(read_well.iter().all(|&count| count > 0), "{read_well:?}");
}

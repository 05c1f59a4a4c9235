//! Small spreadsheets in each format.

use std::io::{Cursor, Write};

use cfb::CompoundFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::CLASS;

pub const BRANCHES: [char; 9] = ['A', 'B', 'C', 'Ç', 'D', 'E', 'F', 'G', 'İ'];

/// A made-up school, laid out as e-Okul does it.
pub fn school(classes: usize, pupils: usize) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for class in 0..classes {
        let (year, branch) = (5 + class / 9, BRANCHES[class % 9]);
        rows.push(format!(
            "T.C.\nKIYI VALİLİĞİ\n100. Yıl Ortaokulu Müdürlüğü\n{year}. Sınıf / {branch} Şubesi Sınıf Listesi"
        ));
        rows.push("Sınıf Öğretmeni: Oya Tan|||Sınıf Başkanı:".to_owned());
        rows.push("S.No|Öğrenci No|Adı||Soyadı|Cinsiyeti|Pansiyon Durum".to_owned());
        for (n, name) in (1..=pupils).zip(CLASS.iter().cycle()) {
            let (given, surname) = name.rsplit_once(' ').unwrap();
            let rest = if n % 4 == 0 { "Kız|Yatılı" } else { "Erkek" };
            rows.push(format!("{n}|{}|{given}||{surname}|{rest}", class * pupils + n));
        }
        rows.push(format!("Toplam Öğrenci Sayısı :||{pupils}"));
    }
    rows.iter().map(|row| row.split('|').map(str::to_owned).collect()).collect()
}

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn xlsx(rows: &str, shared: &str) -> Vec<u8> {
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

pub fn ods(rows: &str) -> Vec<u8> {
    let table = format!(r#"<office:body><table:table table:name="Okul">{rows}</table:table></office:body>"#);
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &table),
    ])
}

pub fn ods_row(repeats: usize, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

pub fn ods_cell(repeats: usize, text: &str) -> String {
    let kind = if text.is_empty() { "" } else { r#" office:value-type="string""# };
    format!(r#"<table:table-cell table:number-columns-repeated="{repeats}"{kind}>{text}</table:table-cell>"#)
}

/// With the empty cells to the sheet's edges that LibreOffice writes.
pub fn ods_rows(rows: &[Vec<String>]) -> String {
    let cells = |row: &[String]| row.iter().map(|cell| ods_cell(1, cell)).collect::<String>() + &ods_cell(16_000, "");
    rows.iter().map(|row| ods_row(1, &cells(row))).collect::<String>() + &ods_row(1_000_000, &cells(&[]))
}

pub fn compound(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(name).unwrap().write_all(bytes).unwrap();
    file.into_inner().into_inner()
}

pub fn record(kind: u16, body: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat()
}

pub fn xls_cell(row: u16, column: u16, text: u16) -> Vec<u8> {
    record(0xFD, &[row, column, 0, text, 0].map(u16::to_le_bytes).concat())
}

/// The records of a workbook whose `sheets` all begin at the same place.
pub fn xls_records(sheets: usize, texts: &[&str], cells: &[u8]) -> Vec<u8> {
    let (begin, end) = (record(0x809, &[0, 6, 0, 0]), record(0xA, &[]));
    let mut shared = vec![0; 8];
    for text in texts {
        shared.extend((text.encode_utf16().count() as u16).to_le_bytes());
        shared.push(1);
        shared.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    }
    let globals = |offset: usize| {
        let sheet = record(0x85, &[&(offset as u32).to_le_bytes(), &b"\0\0\x04\0Okul"[..]].concat());
        [&begin[..], &sheet.repeat(sheets), &record(0xFC, &shared), &end].concat()
    };
    [&globals(globals(0).len())[..], &begin, cells, &end].concat()
}

pub fn xls_records_of(rows: &[Vec<String>]) -> Vec<u8> {
    let (mut texts, mut cells) = (Vec::new(), Vec::new());
    for (row, values) in (0..).zip(rows) {
        for (column, value) in (0..).zip(values).filter(|(_, value)| !value.is_empty()) {
            if let Ok(number) = value.parse::<f64>() {
                let place = [row, column, 0].map(u16::to_le_bytes).concat();
                cells.extend(record(0x203, &[&place[..], &number.to_le_bytes()].concat()));
                continue;
            }
            if !texts.contains(&value.as_str()) {
                texts.push(value);
            }
            cells.extend(xls_cell(row, column, texts.iter().position(|text| text == value).unwrap() as u16));
        }
    }
    xls_records(1, &texts, &cells)
}

pub fn xls(rows: &[Vec<String>]) -> Vec<u8> {
    compound("Workbook", &xls_records_of(rows))
}

//! Files that are damaged, or small but claim to be huge.

use super::*;

#[test]
fn a_small_xlsx_cannot_take_much_memory() {
    let cell = |place: &str| format!(r#"<row><c r="{place}" t="s"><v>0</v></c></row>"#);
    let packed = xlsx(&cell("A1"), &" ".repeat(9 << 20));
    assert!(packed.len() < 20_000);
    assert_eq!(read(&packed), Err(ListFault::TooLarge));

    let corners = xlsx(&(cell("A1") + &cell("A2") + &cell("XFD1048576")), "Ali Er");
    assert_eq!(names_in(corners).unwrap(), ["Ali Er"; 2]);

    let repeated: String = (1..1000).map(|row| cell(&format!("A{row}"))).collect();
    assert!(matches!(read(&xlsx(&repeated, &"a".repeat(4 << 20))), Err(ListFault::NameTooLong { .. })));
}

#[test]
fn a_small_ods_cannot_take_much_memory() {
    let name = ods_cell(1, "Ali Er");
    assert_eq!(names_in(ods(&ods_row(3, &name))).unwrap(), ["Ali Er"; 3]);
    for rows in [
        " ".repeat(9 << 20),
        ods_row(1_000_000, &ods_cell(16_000, "Ali Er")),
        ods_row(usize::MAX, &ods_cell(usize::MAX, "Ali Er")),
        ods_row(0, &ods_cell(16_000, "Ali Er")).repeat(100),
        ods_row(900, &ods_cell(1, &"a".repeat(100_000))),
        ods_row(900, &ods_cell(1, r#"Ali<text:s text:c="30000"/>Er"#)),
        ods_row(1, &(ods_cell(16_000, "") + &name)).repeat(100),
        ods_row(1, &name) + &ods_row(1_000_000, "") + &ods_row(1, &name),
    ] {
        assert_eq!(read(&ods(&rows)), Err(ListFault::TooLarge), "{rows:.200}");
    }
    let nested = ods_row(1000, &ods_cell(1, &ods_row(1, &name)));
    assert_eq!(read(&ods(&nested)), Err(ListFault::Damaged));
}

#[test]
fn a_small_xls_cannot_take_much_memory() {
    let read = |sheets, text: &str, cells: &[u8]| names_in(compound("Workbook", &xls_records(sheets, &[text], cells)));
    let corners = xls_records(1, &["Ali Er", "Can Su"], &[xls_cell(0, 0, 0), xls_cell(65_535, 255, 1)].concat());
    assert_eq!(names_in(compound("Workbook", &corners)), Err(ListFault::TooLarge));
    assert_eq!(read(61, "Ali Er", &xls_cell(0, 0, 0)), Err(ListFault::TooLarge));
    assert_eq!(read(2, "Ali Er", &xls_cell(0, 0, 0)), Err(ListFault::Damaged));
    assert_eq!(read(1, "Ali Er", &record(0x3C, &[0]).repeat(5000)), Err(ListFault::TooLarge));

    // Copied for each cell, this text would take 9 GB.
    let everywhere: Vec<u8> =
        (0..=u32::try_from(MAX_CELLS).unwrap() + 1).flat_map(|n| xls_cell((n / 2) as u16, (n % 2) as u16, 0)).collect();
    assert_eq!(read(1, &"李".repeat(30_000), &everywhere), Err(ListFault::TooLarge));
}

#[test]
fn a_formula_in_an_xls_gives_its_value() {
    let formula = [&[0; 12][..], &[0xFF; 2], &[0; 6], &[3, 0, 0x1E, 1, 0]].concat();
    let cells = [record(0x6, &formula), record(0x207, b"\x06\0\0Ali Er")].concat();
    assert_eq!(names_in(compound("Workbook", &xls_records(1, &[], &cells))).unwrap(), ["Ali Er"]);
}

/// Each sample is mangled inside its wrapper, which would otherwise catch nearly every change, and outside it.
#[test]
fn a_mangled_file_gives_usable_names_or_a_fault() {
    let pieces = [
        "\"",
        ";",
        ",",
        "\t",
        "\n",
        "\r",
        "\u{202e}",
        "\u{301}",
        "Adı",
        "Soyadı",
        "İ",
        "<",
        ">",
        "9999",
        "1. ",
        " 5-A ",
        " K",
        " Yatılı",
        " - ",
    ];
    let rows = r#"<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>12</v></c></row>
                  <row r="2"><c r="A2" t="inlineStr"><is><t>Can Su</t></is></c></row>"#;
    let school = school(2, 2);
    type Wrap = fn(&[u8]) -> Vec<u8>;
    let samples: [(Vec<u8>, Wrap); 8] = [
        (CSV.into(), <[u8]>::to_vec),
        (school.iter().flat_map(|row| (row.join(" ") + "\n").into_bytes()).collect(), <[u8]>::to_vec),
        (WORKBOOK.into(), <[u8]>::to_vec),
        (xls(&school), <[u8]>::to_vec),
        (ods(&ods_rows(&school)), <[u8]>::to_vec),
        (rows.into(), |rows| xlsx(&String::from_utf8_lossy(rows), "Ali Er")),
        (ods_rows(&school).into(), |rows| ods(&String::from_utf8_lossy(rows))),
        (xls_records_of(&school), |records| compound("Workbook", records)),
    ];
    let rounds = std::env::var("MANGALA_FUZZ_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(1);
    for (kind, (sample, wrap)) in samples.iter().enumerate() {
        let mut read_well = 0;
        for _ in 0..rounds {
            let mut file = sample.clone();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..file.len());
                match rng.random_range(0..4) {
                    0 => file[at] = rng.random(),
                    1 => file[at] = *[0, 0xFF].choose(&mut rng).unwrap(),
                    2 => drop(file.drain(at..file.len().min(at + 6))),
                    _ => drop(file.splice(at..at, pieces.choose(&mut rng).unwrap().bytes())),
                }
            }
            for pupil in read(&wrap(&file)).into_iter().flatten().flat_map(|list| list.pupils) {
                let name = pupil.name;
                assert!((1..=60).contains(&name.chars().count()) && name.trim() == name, "{name:?}");
                assert!(!name.contains(names::is_hidden), "{name:?}");
                read_well += 1;
            }
        }
        assert!(read_well > 0, "sample {kind}");
    }
}

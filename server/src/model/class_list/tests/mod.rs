mod files;
mod limits;

use encoding_rs::WINDOWS_1254;
use mangala_protocol::ListedPupil;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use files::*;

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
        CSV.replace("4;128", "Sayfa 2\nSıra;Okul No;Adı;Soyadı\n4;128"),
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
        format!("S.No Öğrenci No Adı Soyadı Cinsiyeti Pansiyon Durum\n{}", lines("{n} 4{n} {given} {surname} Kız")),
        lines("{n} 4{n} {given} {surname} Erkek").replacen("Erkek", "Kız Parasız Yatılı", 2),
        lines("{n} {given} {surname} E").replacen(" E\n", " K Yatılı\n", 1),
        lines("{n} {given} {surname} Gündüzlü F 01.02.2015"),
        lines("5-A {given} {surname}"),
        lines("{n}) 10/Ç - {given} {surname}"),
        lines("5 / A {given} {surname}"),
        lines("{given} {surname} (5A)"),
        lines("{given} {surname} 120{n}"),
        lines("{given} {surname} - {n}").replacen(" - 1", "", 1),
        format!("Adı Soyadı\n{}", lines("{given} {surname} 4{n} 6-B")),
        format!("Zaman damgası,Adınız ve Soyadınız,Sınıfınız\n{}", lines("0{n}.03.2026 09:00,{given} {surname},6/A")),
        format!("Id;Ad;Adınız;Soyadınız\n{}", lines("{n};;{given};{surname}")),
        format!("Lütfen adınızı soyadınızı yazınız\n{whole}"),
        format!("Your name\n{whole}"),
        format!("Timestamp,What is your child's full name?\n{}", lines("2026/03/0{n},{given} {surname}")),
        format!("Adi\n{whole}"),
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
    for names in [
        &["Defne", "Adi", "Ege"][..],
        &["Adi", "Defne"],
        &["DEFNE", "ADI"],
        &["Can Su", "Ece Ak", "Last", "Ege Er"],
        &["Ali K", "Ece E"],
        &["Ali Erkek", "Can Su", "Ece Paralı"],
        &["Table 1", "Table 2", "Table 3"],
    ] {
        assert_eq!(names_in(names.join("\n")).unwrap(), names);
    }
    assert_eq!(names_in("Ad\nDefne\nAdi\nEge").unwrap(), ["Defne", "Adi", "Ege"]);
    assert_eq!(names_in("1;Can;Su\n2;Adi;Cohen").unwrap(), ["Can Su", "Adi Cohen"]);
    assert_eq!(names_in("1 A. Can Erkek Erkek\n2 Ece Su Kız").unwrap(), ["A. Can Erkek", "Ece Su"]);
}

#[test]
fn short_lists_in_windows_1254_are_read() {
    let given = ["Ayşe", "İsmail", "Çağrı", "Gül", "Ömer", "Ilgın", "Şule", "Can", "Yiğit", "Ümit"];
    let surnames = ["Işık", "Öz", "Doğan", "Er", "Çınar", "Güneş", "Kâhya"];
    let mut rng = StdRng::seed_from_u64(1);
    for round in 0..300 {
        let mut name = || format!("{} {}", given.choose(&mut rng).unwrap(), surnames.choose(&mut rng).unwrap());
        let mut names: Vec<_> = (0..=round % 6).map(|_| name()).collect();
        if rng.random() {
            names = names.iter().map(|name| name.replace('i', "İ").to_uppercase()).collect();
        }
        assert_eq!(names_in(WINDOWS_1254.encode(&names.join("\r\n")).0).unwrap(), names);
    }
}

#[test]
fn a_row_gives_its_class_school_and_category() {
    let file =
        "Sporcunun Adı Soyadı;Okul No;Okulunuz;Sınıf;Şube;Yaş Grubu\nCan Su;7;Gazi İlkokulu;4;b;Minikler\nEce Ak;8";
    let pupils = read(file.as_bytes()).unwrap().remove(0).pupils;
    let extras = |pupil: &ListedPupil| [pupil.class.clone(), pupil.school.clone(), pupil.category.clone()];
    assert_eq!(extras(&pupils[0]), ["4-B", "Gazi İlkokulu", "Minikler"].map(|text| Some(text.to_owned())));
    assert_eq!(extras(&pupils[1]), [None, None, None]);

    let typed = read("5/A Can Su 12\n5/B Ece Ak 15".as_bytes()).unwrap().remove(0).pupils.remove(1);
    assert_eq!((typed.class.as_deref(), typed.details), (Some("5-B"), vec!["5-B".to_owned(), "15".to_owned()]));
}

fn classes_in(file: impl AsRef<[u8]>) -> Vec<(String, usize)> {
    read(file.as_ref()).unwrap().into_iter().map(|list| (list.name.unwrap(), list.pupils.len())).collect()
}

#[test]
fn a_whole_school_gives_its_classes_by_name_in_every_format() {
    let rows = school(36, 30);
    let line = |row: &Vec<String>| row.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(";") + "\n";
    let csv: String = rows.iter().map(line).collect();
    let from_pdf: String = rows.iter().map(|row| row.join(" ") + "\n").collect();
    let classes: Vec<_> = (0..36).map(|n| (format!("{}-{}", 5 + n / 9, BRANCHES[n % 9]), 30)).collect();
    for file in [xls(&rows), ods(&ods_rows(&rows)), csv.into(), from_pdf.into()] {
        let lists = read(&file).unwrap();
        let found: Vec<_> = lists.iter().map(|list| (list.name.clone().unwrap(), list.pupils.len())).collect();
        assert_eq!(found, classes);
        let last: Vec<_> = lists[35].pupils.iter().take(5).map(|pupil| &pupil.name).collect();
        assert_eq!(last, CLASS);
    }
}

#[test]
fn a_new_title_begins_a_class_and_a_new_page_does_not() {
    let named = |classes: &[(&str, usize)]| classes.iter().map(|&(name, n)| (name.to_owned(), n)).collect::<Vec<_>>();
    let pages = format!("5/A Listesi\n{CSV}Sayfa 1\n5/A Listesi\n{CSV}{CSV}Sınıf:;5 B\n{CSV}");
    assert_eq!(classes_in(pages), named(&[("5-A", 15), ("5-B", 5)]));
    let groups = "Papatyalar\nAdı;Soyadı\nCan;Su\nEce;Ak\nLaleler\nAdı;Soyadı\nAli;Er";
    assert_eq!(classes_in(groups), named(&[("Papatyalar", 2), ("Laleler", 1)]));
    let typed = "Year 5 Oak\nName\nSam Lee\n\nYear 5 Elm\nName\nJo Day\nAl Fox";
    assert_eq!(classes_in(typed), named(&[("Year 5 Oak", 1), ("Year 5 Elm", 2)]));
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
        (b"Ad\n\x85zge Ayd\xddn".into(), garbled("…zge Aydİn")),
        ("Zaman damgası,Sınıfınız\n02.03.2026,6/A".into(), ListFault::NoNames),
        ("a".repeat(61).into(), long),
        ("Ali Er\n".repeat(1001).into(), ListFault::TooManyNames { most: 1000 }),
        ("1;".repeat(MAX_CELLS + 1).into(), ListFault::TooLarge),
        ("%PDF-1.7".into(), ListFault::NotAList),
        (b"\x89PNG\r\n\x1a\n\0\0\0".into(), ListFault::NotAList),
        (zipped(&[("word/document.xml", "")]), ListFault::NotAList),
        (zipped(&[("mimetype", "application/vnd.oasis.opendocument.text"), ("content.xml", "")]), ListFault::NotAList),
        (compound("WordDocument", b""), ListFault::NotAList),
        (zipped(&[("xl/workbook.bin", "")]), ListFault::OtherWorkbook),
        (zipped(&[("content.xml", "enciphered")]), ListFault::OtherWorkbook),
        (compound("EncryptedPackage", b""), ListFault::OtherWorkbook),
        (compound("Workbook", &record(0x2F, &[0; 6])), ListFault::OtherWorkbook),
        (xls(&school(1, 5))[..600].into(), ListFault::Damaged),
        (WORKBOOK[..WORKBOOK.len() / 2].into(), ListFault::Damaged),
    ];
    for (file, fault) in cases {
        assert_eq!(read(&file), Err(fault));
    }
}

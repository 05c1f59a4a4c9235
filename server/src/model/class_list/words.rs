//! What the words in a cell mean, in Turkish and English.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    /// "Öğrenci": names, unless another column says so more clearly.
    Pupil,
    FullName,
    /// "Adı" or "Name": the first name, or with no surname beside it the whole.
    Name,
    MiddleName,
    Surname,
    Class,
    Number,
    School,
    Category,
    /// A column that is not read, but shows that its row is a header.
    Other,
}

const PUPIL: &str = "ogrencilerin ogrenciler ogrencinin ogrenci sporcunun sporcu oyuncular oyuncunun oyuncu katilimcilar \
                     katilimcinin katilimci students student pupils pupil players player participants participant \
                     cocugunuzun cocugun childs child";
const HEADINGS: [(Heading, &str); 9] = [
    (
        Heading::FullName,
        "adisoyadi adsoyad adsoyadi adisoyad soyadiadi soyadad isimsoyisim isimsoyad ismisoyismi isimsoyismi tamad \
         tamadi fullname namesurname firstlastname firstnamelastname firstnamesurname",
    ),
    (Heading::Name, "ad adi adlar adlari isim ismi isimler name names first firstname firstnames givenname forename"),
    (Heading::MiddleName, "ikinciad ikinciadi ikinciisim middlename"),
    (Heading::Surname, "soyad soyadi soyisim soyismi surname last lastname familyname"),
    (Heading::Class, "sinif sinifi sube subesi sinifsube sinifisubesi sinifisube sinifsubesi class form"),
    (Heading::Number, "no nu numara numarasi okulno okulnumarasi number id"),
    (Heading::School, "okul okulu okuladi okulunadi okulununadi kurum kurumu kurumadi school schoolname nameofschool"),
    (Heading::Category, "kategori kategorisi yasgrubu yaskategorisi category agegroup agecategory"),
    (Heading::Other, "sira sirano sno cinsiyet cinsiyeti pansiyon zamandamgasi gender sex timestamp"),
];
/// The words of a form's question that name no column, as in "What is your name?".
const QUESTION: &str =
    "ve lutfen yaziniz yazin giriniz girin seciniz nedir and what whats is your please enter write type";
/// Words of titles, totals and signatures, which are in nobody's name.
const REMARKS: &str = "toplam sayisi mevcudu liste listesi sinif sinifi subesi ogretmeni muduru mudurlugu okulu ilkokulu \
                       ortaokulu egitim lisesi valiligi kaymakamligi turnuva turnuvasi sayfa soyadi total list class school \
                       kulubu takimi ogrencileri bilgileri club teacher tournament exported generated printed";
/// What fills the other columns of words.
const ANSWERS: &str = "kiz erkek kadin evet hayir var yok male female boy girl yes no true false dogru yanlis";
/// e-Okul's column of boarders, which is empty for most.
const BOARDING: &str = "yatili gunduzlu pansiyonlu tasimali burslu boarder boarding";
/// No heading is longer.
const HEADING_BYTES: usize = 80;

/// Lower case without accents, so that `ADI`, `Adı` and `Adi` are one.
fn fold(text: &str) -> String {
    text.nfd()
        .map(|c| if c == 'ı' { 'i' } else { c.to_ascii_lowercase() })
        .filter(char::is_ascii_alphanumeric)
        .collect()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

fn has_word(text: &str, words: &str) -> bool {
    text.split([' ', '/', '-']).any(|word| is_among(words, &fold(word)))
}

pub fn heading(cell: &str) -> Option<Heading> {
    // Without a hint such as "(büyük harfle)".
    let asked = cell.split('(').next().filter(|asked| asked.len() <= HEADING_BYTES)?;
    let words = asked.split([' ', '-', '/']).map(fold).filter(|word| !is_among(QUESTION, word));
    let folded: String = words.map(|word| without_your(&word).to_owned()).collect();
    let known = |word: &str| HEADINGS.iter().find(|(_, words)| is_among(words, word)).map(|&(heading, _)| heading);
    let after_pupil = || PUPIL.split(' ').filter_map(|word| folded.strip_prefix(word));
    known(&folded)
        .or_else(|| after_pupil().find_map(|rest| if rest.is_empty() { Some(Heading::Pupil) } else { known(rest) }))
}

/// "Adınız" as "Adı".
fn without_your(word: &str) -> &str {
    ["niz", "nizi", "nuz", "nuzu"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word)
}

/// A header copied from a PDF has all its headings in one cell.
pub fn is_line_of_headings(cell: &str) -> bool {
    if !has_word(cell, "adi ad isim name") || heading(cell).is_some() {
        return false;
    }
    let headings: Vec<_> = cell.split(' ').map(heading).collect();
    let known = headings.iter().flatten().count();
    known > 1 && known * 2 > headings.len() && !cell.contains(':')
}

/// "Adi" is a name, and also "Adı" on a keyboard with no Turkish letters.
pub fn is_name_or_heading(cell: &str) -> bool {
    fold(cell) == "adi" && !cell.contains('ı')
}

/// `5-A`, from `5/A`, `5A` or `5. Sınıf / A Şubesi` anywhere in the text.
pub fn class_in(text: &str) -> Option<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let parts =
        words.flat_map(|word| <[&str; 2]>::from(word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0))));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty() && !is_among("sinif sinifi", &fold(part))).collect();
    parts.windows(2).find_map(|pair| {
        let year = pair[0].parse().ok().filter(|year: &u8| (1..=13).contains(year))?;
        is_letter(pair[1]).then(|| format!("{year}-{}", pair[1].replace('i', "İ").to_uppercase()))
    })
}

pub fn is_letter(word: &str) -> bool {
    word.chars().count() == 1 && word.chars().all(char::is_alphabetic)
}

/// Without the `12.`, `3)` or bullet of a typed list.
pub fn unnumbered(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || " .)-–•*·".contains(c));
    // "5A" is no numbering.
    if text[..text.len() - rest.len()].ends_with(|c: char| c.is_ascii_digit()) { text } else { rest }
}

/// Whether this is a title, a total, a comment or a formula's error, where a name might be.
pub fn is_remark(text: &str) -> bool {
    let has_year = text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_digit));
    text.chars().filter(|c| c.is_alphabetic()).count() < 2
        || has_year
        || text.contains(':')
        || text.starts_with('#')
        || ["T.C.", "sep="].iter().any(|start| text.starts_with(start))
        || has_word(text, REMARKS)
}

/// What a letter becomes in the wrong encoding, and nobody types.
pub fn is_debris(c: char) -> bool {
    matches!(
        c,
        '\u{80}'..='\u{9f}' | '\u{fffd}' | '‚' | '†' | '‡' | '§' | '¦' | '˜' | '™' | '±' | '¼' | '¶' | '°' | '€'
    )
}

/// `Ay?e`, `AyÅŸe`, `AyŸe` or `Ayþe`, for `Ayşe`, or a Mac's `…zge Aydİn`.
pub fn is_garbled(name: &str) -> bool {
    let chars: Vec<char> = name.chars().collect();
    chars.iter().any(|&c| is_debris(c))
        || chars.windows(2).any(|pair| match *pair {
            ['?' | '…', next] => next.is_alphabetic(),
            ['Ã' | 'Ä' | 'Å', next] => matches!(next, 'Ÿ' | 'œ' | '–'),
            [before, 'Ÿ' | 'þ' | 'Û' | 'İ'] => before.is_lowercase(),
            _ => false,
        })
        || name.split(' ').any(|word| ["Adý", "ADÝ", "Soyadý", "Ad?", "Soyad?"].contains(&word))
}

pub fn is_answer(text: &str) -> bool {
    is_among(ANSWERS, &fold(text))
}

pub fn is_total(cell: &str) -> bool {
    is_among("toplam geneltoplam ortalama total average", &fold(cell))
}

/// Whether a line counts the pupils above it.
pub fn is_count(text: &str) -> bool {
    has_word(text, "toplam sayisi total")
}

/// Whether a line is a signature or a page's number.
pub fn is_footer(text: &str) -> bool {
    text.contains(':') || has_word(text, "ogretmeni muduru imza sayfa teacher signature page")
}

pub fn is_boarding(word: &str) -> bool {
    is_among(BOARDING, &fold(word))
}

/// As in "Parasız Yatılı". Alone, either could be a surname.
pub fn is_kind_of_boarding(word: &str) -> bool {
    is_among("parali parasiz", &fold(word))
}

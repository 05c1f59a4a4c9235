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
}

const PUPIL: &str = "ogrencilerin ogrenciler ogrencinin ogrenci sporcunun sporcu oyuncular oyuncunun oyuncu katilimcilar \
                     katilimcinin katilimci students student pupils pupil players player participants participant";
const HEADINGS: [(Heading, &str); 6] = [
    (
        Heading::FullName,
        "adisoyadi adsoyad adsoyadi adisoyad adivesoyadi advesoyad soyadiadi soyadad isimsoyisim isimsoyad ismisoyismi \
         isimvesoyisim tamad tamadi fullname namesurname nameandsurname firstandlastname",
    ),
    (Heading::Name, "ad adi adlar adlari isim ismi isimler name names first firstname firstnames givenname forename"),
    (Heading::MiddleName, "ikinciad ikinciadi ikinciisim middlename"),
    (Heading::Surname, "soyad soyadi soyisim soyismi surname last lastname familyname"),
    (Heading::Class, "sinif sinifi sube subesi sinifsube sinifisubesi sinifisube class form"),
    (Heading::Number, "no nu numara numarasi okulno okulnumarasi number id"),
];
/// Words of titles, totals and signatures, which are in nobody's name.
const REMARKS: &str = "toplam sayisi mevcudu liste listesi sinif sinifi subesi ogretmeni muduru mudurlugu okulu ilkokulu \
                       ortaokulu egitim lisesi valiligi kaymakamligi turnuva turnuvasi sayfa soyadi total list class school \
                       kulubu takimi ogrencileri bilgileri club teacher tournament exported generated printed";
/// What fills the other columns of words.
const ANSWERS: &str = "kiz erkek kadin evet hayir var yok male female boy girl yes no true false dogru yanlis";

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

pub fn heading(cell: &str) -> Option<Heading> {
    // Without a hint such as "(büyük harfle)".
    let folded = fold(cell.split('(').next()?);
    let known = |word: &str| HEADINGS.iter().find(|(_, words)| is_among(words, word)).map(|&(heading, _)| heading);
    let after_pupil = || PUPIL.split(' ').filter_map(|word| folded.strip_prefix(word));
    known(&folded)
        .or_else(|| after_pupil().find_map(|rest| if rest.is_empty() { Some(Heading::Pupil) } else { known(rest) }))
}

/// Without the `12.`, `3)` or bullet of a typed list.
pub fn unnumbered(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || " .)-–•*·".contains(c));
    // "5A" is no numbering.
    if text[..text.len() - rest.len()].ends_with(|c: char| c.is_ascii_digit()) { text } else { rest }
}

/// Whether a cell, with no heading over it, looks like a name or a part of one.
pub fn could_be_name(cell: &str) -> bool {
    let text = unnumbered(cell);
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let digits = text.chars().filter(char::is_ascii_digit).count();
    letters > digits.max(1) && !text.contains('@') && !is_answer(text) && !is_remark(text)
}

/// Whether this is a title, a total, a comment or a formula's error, where a name might be.
pub fn is_remark(text: &str) -> bool {
    let has_year = text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_digit));
    text.chars().filter(|c| c.is_alphabetic()).count() < 2
        || has_year
        || text.contains(':')
        || text.starts_with('#')
        || ["T.C.", "sep="].iter().any(|start| text.starts_with(start))
        || text.split([' ', '/', '-']).any(|word| is_among(REMARKS, &fold(word)))
}

/// What a letter becomes in the wrong encoding, and nobody types.
pub fn is_debris(c: char) -> bool {
    matches!(c, '\u{80}'..='\u{9f}' | '\u{fffd}' | '‡' | '§' | '¦' | '˜' | '™' | '±' | '¼' | '¶' | '°' | '€')
}

/// `Ay?e`, `AyÅŸe`, `AyŸe` or `Ayþe`, for `Ayşe`.
pub fn is_garbled(name: &str) -> bool {
    let chars: Vec<char> = name.chars().collect();
    chars.iter().any(|&c| is_debris(c))
        || chars.windows(2).any(|pair| match *pair {
            ['?', next] => next.is_alphabetic(),
            ['Ã' | 'Ä' | 'Å', next] => matches!(next, 'Ÿ' | 'œ' | '–'),
            [before, 'Ÿ' | 'þ'] => before.is_lowercase(),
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

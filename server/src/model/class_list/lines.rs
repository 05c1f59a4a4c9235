//! Lines that were typed, or copied from a PDF, have no cells: a number, a class or a gender shares the name's.

use std::collections::BTreeSet;

use mangala_protocol::ListedPupil;

use super::words;

/// Whether a cell, with no heading over it, looks like a name or a part of one.
pub fn could_be_name(cell: &str) -> bool {
    let text = core(cell);
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let is_other = text.contains('@') || words::is_answer(&text) || words::is_boarding(&text);
    letters > digits.max(1) && !is_other && !words::is_remark(&text)
}

/// The text without the numbers and classes at its ends.
pub fn core(text: &str) -> String {
    let mut line = Line::new(text);
    while line.words.pop_if(|word| is_number(word) || class(word).is_some()).is_some() {}
    line.name()
}

/// Leaves only the name in each pupil's `name`. What could be a part of it goes only if the other rows have it too.
pub fn clean(pupils: &mut [&mut ListedPupil]) {
    let written: Vec<_> = pupils.iter_mut().map(|pupil| std::mem::take(&mut pupil.name)).collect();
    let mut lines: Vec<_> = written.iter().map(|text| Line::new(text)).collect();
    take_branches(&mut lines);
    // Once at most, since Erkek is also a surname.
    let mut has_genders = false;
    loop {
        lines.iter_mut().for_each(Line::trim_end);
        if !has_genders && take_genders(&mut lines) {
            has_genders = true;
        } else if !take_numbers(&mut lines) {
            break;
        }
    }
    for (pupil, line) in pupils.iter_mut().zip(lines) {
        pupil.name = line.name();
        if pupil.details.is_empty() {
            pupil.details = line.class.iter().cloned().chain(line.number.map(str::to_owned)).collect();
        }
        pupil.class = pupil.class.take().or(line.class);
    }
}

struct Line<'a> {
    words: Vec<&'a str>,
    class: Option<String>,
    /// The one nearest the name, since the first may only count the rows.
    number: Option<&'a str>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Line<'a> {
        let mut line = Line { words: Vec::new(), class: None, number: None };
        let mut words = text.split(' ').peekable();
        while let Some(word) = words.next_if(|word| is_number(word) || is_mark(word) || class(word).is_some()) {
            line.class = class(word).or(line.class);
            line.number = digits(word).or(line.number);
        }
        line.words = words.next().map(words::unnumbered).into_iter().chain(words).collect();
        line
    }

    /// Takes off what is never the end of a name.
    fn trim_end(&mut self) {
        while let [_, .., last] = self.words[..] {
            if words::is_boarding(last) {
                self.words.pop();
                if self.words.len() > 2 {
                    self.words.pop_if(|word| words::is_kind_of_boarding(word));
                }
            } else if is_mark(last) || class(last).is_some() {
                self.class = class(last).or(self.class.take());
                self.words.pop();
            } else {
                break;
            }
        }
    }

    /// The last word, if a name would be left without it.
    fn spare(&self) -> Option<&'a str> {
        self.words.last().copied().filter(|_| self.words.len() > 1)
    }

    fn name(&self) -> String {
        self.words.join(" ").trim_end_matches([',', ';', ' ']).to_owned()
    }
}

/// The `A` of `5 A Ayşe` or `5 / A Ayşe`.
fn take_branches(lines: &mut [Line]) {
    let branch = |line: &Line| match (line.number, &line.words[..]) {
        (Some(year), &[letter, _, ..]) if words::is_letter(letter) => words::class_in(&format!("{year} {letter}")),
        _ => None,
    };
    let Some(classes) = lines.iter().map(branch).collect::<Option<Vec<_>>>() else { return };
    for (line, class) in lines.iter_mut().zip(classes) {
        line.words.remove(0);
        (line.class, line.number) = (Some(class), None);
    }
}

fn take_genders(lines: &mut [Line]) -> bool {
    let most = |fits: &dyn Fn(&Line) -> bool| lines.iter().filter(|line| fits(line)).count() * 2 > lines.len();
    let leaves_whole_names = most(&|line| line.words.len() > 2);
    let all_among =
        |letters: [&str; 2]| lines.iter().all(|line| line.spare().is_some_and(|word| letters.contains(&word)));
    let is_spelt = |line: &Line| line.spare().is_some_and(words::is_answer);
    // In a plain list of first names, a letter is more likely a surname's initial.
    let is_table = leaves_whole_names || lines.len() > 1 && most(&|line| line.number.is_some());
    let by_letter = is_table && (all_among(["E", "K"]) || all_among(["M", "F"]));
    let by_word = most(&is_spelt) && (lines.len() > 1 || leaves_whole_names);
    for line in lines.iter_mut().filter(|line| by_letter || by_word && is_spelt(line)) {
        line.words.pop();
    }
    by_letter || by_word
}

fn take_numbers(lines: &mut [Line]) -> bool {
    let has_number = |line: &Line| line.spare().is_some_and(is_number);
    let numbered: Vec<_> = lines.iter().filter(|line| has_number(line)).collect();
    let names: BTreeSet<_> = numbered.iter().map(|line| &line.words[..line.words.len() - 1]).collect();
    // In "Table 1", "Table 2" and so on, the numbers are all that tells the names apart.
    let is_column = numbered.len() * 2 > lines.len() && names.len() * 2 > numbered.len();
    for line in lines.iter_mut().filter(|line| is_column && has_number(line)) {
        line.number = line.words.pop().and_then(digits);
    }
    is_column
}

/// `12`, `12.`, `(12)` or a date.
fn is_number(word: &str) -> bool {
    digits(word).is_some()
}

fn digits(word: &str) -> Option<&str> {
    let inner = word.trim_matches(|c: char| "().,;:-".contains(c));
    let is_plain = inner.chars().all(|c| c.is_ascii_digit() || "./-:".contains(c));
    (is_plain && inner.starts_with(|c: char| c.is_ascii_digit())).then_some(inner)
}

fn is_mark(word: &str) -> bool {
    word.chars().all(|c| ".,;)/|-–—•*·".contains(c))
}

/// `5-A`, `5/A` or `5A`, but not the numbered initial `5.A.`.
fn class(word: &str) -> Option<String> {
    let is_short = word.chars().filter(|c| c.is_alphabetic()).count() == 1;
    (is_short && !word.ends_with('.')).then(|| words::class_in(word)).flatten()
}

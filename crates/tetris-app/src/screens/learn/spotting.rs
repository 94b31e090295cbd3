//! Finding the glossary's terms in a text.

use tetris_play::words::Catalog;

use super::glossary::{GLOSSARY, Term};

/// A stretch of text, with its glossary term if it is one.
pub type TextSpan<'a> = (&'a str, Option<&'static Term>);

/// The scripts of Chinese, Japanese and Korean begin here. Their words are not parted from what follows by a space.
const FIRST_UNSPACED: char = '\u{2e80}';

/// Whether a word could end at this byte.
fn is_edge(text: &str, at: usize) -> bool {
    let is_letter = |symbol: char| symbol < FIRST_UNSPACED && symbol.is_alphanumeric() || symbol == '-';
    !text[..at].ends_with(is_letter) || !text[at..].starts_with(is_letter)
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// Every spelling of every term, in one language.
pub struct Spellings(Vec<(String, &'static Term)>);

impl Spellings {
    pub fn new(catalog: &dyn Catalog) -> Spellings {
        Spellings(
            GLOSSARY
                .iter()
                .flat_map(|term| term.spellings(catalog).into_iter().map(move |word| (word, term)))
                .collect(),
        )
    }
}

/// Splits the whole text at its glossary terms. The longest spelling wins, and a term is picked out only once.
pub fn spot<'a>(text: &'a str, Spellings(spellings): &Spellings) -> Vec<TextSpan<'a>> {
    let (mut stretches, mut plain_from, mut read_to) = (Vec::<TextSpan>::new(), 0, 0);
    for (start, _) in text.char_indices() {
        if start < read_to || !is_edge(text, start) {
            continue;
        }
        let is_here = |word: &str| {
            let end = start + word.len();
            text.get(start..end).is_some_and(|here| folded(here).eq(folded(word))) && is_edge(text, end)
        };
        let found = spellings.iter().filter(|(word, _)| is_here(word)).max_by_key(|(word, _)| word.len());
        let Some(&(ref word, term)) = found else { continue };
        read_to = start + word.len();
        if stretches.iter().all(|(_, earlier)| *earlier != Some(term)) {
            stretches.extend([(&text[plain_from..start], None), (&text[start..read_to], Some(term))]);
            plain_from = read_to;
        }
    }
    stretches.push((&text[plain_from..], None));
    stretches.retain(|(words, _)| !words.is_empty());
    stretches
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tetris_play::words::Language;

    use super::*;
    use crate::tests::catalog;

    /// Returns the text with each term written as `[its words:its name]`.
    fn marked(text: &str, language: &str) -> String {
        let mark =
            |(words, term): TextSpan| term.map_or(words.into(), |term| format!("[{words}:{}]", term.name));
        spot(text, &Spellings::new(&*catalog(Language::find(language).unwrap())))
            .into_iter()
            .map(mark)
            .collect()
    }

    #[test]
    fn terms_are_whole_words_in_any_case() {
        assert_eq!(
            marked("Quads, a squad, the whole HOLE.", "en"),
            "[Quads:quad], a squad, the whole [HOLE:hole]."
        );
        assert_eq!(marked("dash", "en"), "dash");
    }

    #[test]
    fn the_longest_spelling_wins_and_a_term_is_marked_once() {
        assert_eq!(marked("Quad rate: a quad, a quad", "en"), "[Quad rate:quadRate]: a [quad:quad], a quad");
        assert_eq!(marked("Quad rate, quad rate", "en"), "[Quad rate:quadRate], quad rate");
    }

    #[test]
    fn a_hyphen_does_not_end_a_word() {
        assert_eq!(marked("the T, the T-spin", "en"), "[the T:pieces], the [T-spin:spin]");
    }

    #[test]
    fn words_of_any_alphabet_are_whole_and_in_any_case() {
        let spellings = Spellings(vec![
            ("Дыра".into(), &GLOSSARY[0]),
            ("pièce".into(), &GLOSSARY[1]),
            ("cart".into(), &GLOSSARY[2]),
        ]);
        let spotted =
            spot("дырами дыра, écart, l’PIÈCE", &spellings).into_iter().filter(|(_, term)| term.is_some());
        assert_eq!(spotted.map(|(words, _)| words).collect::<Vec<_>>(), ["дыра", "PIÈCE"]);
    }

    #[test]
    fn chinese_needs_no_spaces() {
        assert_eq!(marked("错过了四消和DAS。", "zh"), "错过了[四消:quad]和[DAS:das]。");
    }

    #[test]
    fn every_spelling_leads_to_its_own_term() {
        for language in Language::all() {
            for term in GLOSSARY {
                for word in term.spellings(&*catalog(language)) {
                    assert_eq!(
                        spot(&word, &Spellings::new(&*catalog(language))),
                        [(word.as_str(), Some(term))]
                    );
                }
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_stretches_make_up_the_text(text in "(quad|T-spin|四消|率|[ a-zé,方😀]){0,20}") {
            for language in Language::all() {
                let whole: String = spot(&text, &Spellings::new(&*catalog(language))).into_iter().map(|(words, _)| words).collect();
                prop_assert_eq!(&whole, &text);
            }
        }
    }
}

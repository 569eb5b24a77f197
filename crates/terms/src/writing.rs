//! Which script a text is mainly in. Texts in different ones share few words, whatever they mean.

use std::collections::HashMap;

use unicode_script::{Script, UnicodeScript};

use crate::is_unspaced;

/// One character of an unspaced script says about as much as this many letters.
const LETTERS: usize = 3;

/// The script that most of a text is written in.
#[derive(Clone, Copy, Debug)]
pub struct Writing(Option<Script>);

impl Writing {
    /// That of `text`. Digits and signs belong to none.
    pub fn of(text: &str) -> Self {
        let mut weights = HashMap::<Script, usize>::new();
        for letter in text.chars().filter(|c| c.is_alphabetic()) {
            let script = match letter.script() {
                Script::Common | Script::Inherited => continue,
                // Japanese mixes the three.
                Script::Hiragana | Script::Katakana => Script::Han,
                script => script,
            };
            *weights.entry(script).or_default() += if is_unspaced(letter) { LETTERS } else { 1 };
        }
        let heaviest = weights.into_iter().max_by_key(|&(script, weight)| (weight, script.short_name()));
        Self(heaviest.map(|(script, _)| script))
    }

    /// Whether both have a script, and not the same one.
    pub fn differs_from(self, other: Self) -> bool {
        self.0.zip(other.0).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differ(a: &str, b: &str) -> bool {
        Writing::of(a).differs_from(Writing::of(b))
    }

    #[test]
    fn a_borrowed_name_does_not_change_the_script() {
        assert!(differ("如何重启 nginx", "Restart nginx"));
        assert!(differ("Как перезапустить nginx", "Restart nginx"));
        assert!(!differ("Restart the 支付 service", "Redémarrer le service"));
    }

    #[test]
    fn japanese_is_one_script_and_numbers_are_none() {
        assert!(!differ("サーバーをとめる", "設定変更"));
        assert!(!differ("404 / 502", "网关错误"));
    }
}

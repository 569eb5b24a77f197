//! The part of `report` that says whether lessons help.

use learn::{Comparison, Conclusion, ENOUGH_SESSIONS, Effect, Interval, Side};
use trace::Language;
use words::{Text, say, text};

pub(super) fn lines(effect: Option<&Effect>, language: Language) -> Vec<String> {
    let Some(effect) = effect else { return vec![say!(language, "report-no-holdout")] };
    vec![
        format!("\n{}", say!(language, "report-question", answer = conclusion(effect))),
        comparison(&text!("report-repeated-errors"), effect.repeated_errors, language),
        comparison(&text!("report-calls-to-recovery"), effect.calls_to_recovery, language),
    ]
}

fn conclusion(effect: &Effect) -> Text {
    match effect.conclusion {
        Conclusion::Helps => text!("report-helps"),
        Conclusion::Harms => text!("report-harms"),
        Conclusion::TooEarly if effect.repeated_errors.difference.is_some() => text!("report-may-be-chance"),
        Conclusion::TooEarly => text!("report-too-few", sessions = ENOUGH_SESSIONS),
    }
}

fn comparison(heading: &Text, Comparison { given, withheld, difference }: Comparison, language: Language) -> String {
    let side = |arm: &str, Side { sessions, mean }| {
        text!("report-arm", arm, mean = mean.map_or("-".to_owned(), |mean| format!("{mean:.2}")), sessions)
    };
    let interval = |Interval { estimate, low, high }| {
        let [estimate, low, high] = [estimate, low, high].map(|figure| format!("{figure:+.2}"));
        text!("report-difference", estimate, low, high)
    };
    let figures = [side("given", given), side("withheld", withheld)].into_iter().chain(difference.map(interval));
    let figures: String = figures.map(|line| format!("\n    {}", line.to(language))).collect();
    format!("  {}{figures}", heading.to(language))
}

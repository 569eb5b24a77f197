//! Words that say little or nothing about a topic: grammar, the small talk of steering an agent, and everyday words.

use std::collections::HashSet;
use std::sync::LazyLock;

const ENGLISH: &str = "a about above after again ahead all also am an and any anything are aren as at be because been \
    before being below between both but by can cannot carry continue cool could couldn d did didn do does doesn doing \
    don done down during each either else even ever few fine for from further get give go going good got great had has \
    hasn have haven having he hello help her here hers hey hi him his how i if in into is isn it its itself just keep \
    know let lgtm like ll look looks m many may me might more most much must my myself need next nice no nor not now of \
    off ok okay on once only or other our ours out over own perfect please proceed re really right s same say she \
    should shouldn so some something sorry sounds still such sure t tell than thank thanks that the their them then \
    there these they thing things think this those through to too try under until up us ve very want was wasn way we \
    well were what when where whether which while who whom why will with won worked works would wouldn yeah yep yes yet \
    you your yours";

/// These part a Chinese sentence as a space would, so that no pair of characters straddles one.
pub(crate) const CHINESE: &str = "为什么|什么|怎么样|怎么|怎样|如何|哪些|哪个|哪里|哪一|是否|是不是|有没有|可以|能否|请问|帮我|一下|\
    谢谢|多谢|你好|好的|继续|再试|没问题|我们|你们|这个|那个|的|了|吗|呢|吧|啊|是|哪|谁";

/// Words of any working day. They still count, but a small store cannot be left to find out that they are common.
pub(crate) const EVERYDAY: &str = "add always another ask back bad best better call case change check code come \
    create current day different end example explain file find first fix follow give good issue last line list little \
    long make mean name never new number old one open part people place problem project provide put read repo result \
    run see set show simple small start step take task time two update use user without word work write year \
    使用 需要 问题 文件 代码 一个 进行 运行 添加 修改 项目 时候 现在 如果 没有 不要";

pub(crate) fn is_english_stop_word(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| ENGLISH.split_whitespace().collect());
    WORDS.contains(word)
}

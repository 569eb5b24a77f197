let words = { en: {}, zh: {} };
let chosen = 'en';
export function setWords(all) {
    words = all;
}
export function setLanguage(locale) {
    chosen = locale.startsWith('zh') ? 'zh' : 'en';
    document.documentElement.lang = chosen === 'zh' ? 'zh-CN' : 'en';
}
export function language() {
    return chosen;
}
export function t(id, ...[given]) {
    const values = given ?? {};
    const template = words[chosen][id]?.[values.count === 1 ? 'one' : 'other'] ?? id;
    return template.replaceAll(/\{\$(\w+)\}/g, (_, name) => values[name]?.toLocaleString() ?? '');
}
const UNITS = [
    ['day', 86_400_000],
    ['hour', 3_600_000],
    ['minute', 60_000],
];
export function ago(time) {
    const passed = Date.now() - Date.parse(time);
    const [unit, length] = UNITS.find(([, milliseconds]) => passed >= milliseconds) ?? [];
    if (!unit)
        return t('page-just-now');
    return new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(passed / length), unit);
}
export function when(time) {
    return new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
}
export function term(word) {
    return words[chosen][`page-term-${word}`]?.other ?? word;
}

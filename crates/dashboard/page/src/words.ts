// What the page says. The messages are in `crates/words/locales/*/page.ftl`.

import type { LanguageTag, Messages, Words } from '../protocol.d.ts';

type Arguments<Id extends keyof Messages> = [Messages[Id]] extends [never]
  ? []
  : [Record<Messages[Id], string | number>];

let words: Words = { en: {}, zh: {} };
let chosen: LanguageTag = 'en';

export function setWords(all: Words): void {
  words = all;
}

export function setLanguage(locale: string): void {
  chosen = locale.startsWith('zh') ? 'zh' : 'en';
  document.documentElement.lang = chosen === 'zh' ? 'zh-CN' : 'en';
}

export function language(): LanguageTag {
  return chosen;
}

export function t<Id extends keyof Messages>(id: Id, ...[given]: Arguments<Id>): string {
  const values: Record<string, string | number> = given ?? {};
  const template = words[chosen][id]?.[values.count === 1 ? 'one' : 'other'] ?? id;
  return template.replaceAll(/\{\$(\w+)\}/g, (_, name: string) => values[name]?.toLocaleString() ?? '');
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function ago(time: string): string {
  const passed = Date.now() - Date.parse(time);
  const [unit, length] = UNITS.find(([, milliseconds]) => passed >= milliseconds) ?? [];
  if (!unit) return t('page-just-now');
  return new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(passed / length), unit);
}

export function when(time: string): string {
  return new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
}

/** The name of a state or a kind. One that a later release has stored is shown as it is. */
export function term(word: string): string {
  return words[chosen][`page-term-${word}`]?.other ?? word;
}

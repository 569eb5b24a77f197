// The form in which a rule is written or changed.

import type { Terms } from './api.ts';
import { button, type Child, choice, form, h, primary, set } from './dom.ts';
import { kept } from './drafts.ts';
import { ruleTrial } from './trials.ts';
import { t } from './words.ts';

type Key = Exclude<keyof Terms, 'action'>;

/** A key, its label, an example of its value, and for a condition the triggers that it goes with. */
const fields = (): [Key, string, string, Key[]?][] => [
  ['commands', t('page-rule-form-running-a-command'), 'npm install'],
  ['paths', t('page-writing-to'), 'src/generated/**'],
  ['reads', t('page-reading'), '.env*'],
  ['finish', t('page-rule-form-ending-turn-changed-code'), ''],
  ['require', t('page-rule-form-until-passed'), 'make check', ['commands', 'finish']],
  ['branch', t('page-rule-form-only-branch'), 'main', ['commands', 'paths']],
  ['matches', t('page-rule-form-only-if-text-matches'), 'Co-Authored-By', ['commands']],
  ['message', t('page-rule-form-unless-commit-message-matches'), '^(feat|fix): ', ['commands']],
  ['adds', t('page-rule-form-only-if-added-line'), '@ts-ignore', ['paths']],
  ['with', t('page-rule-form-unless-changes-too'), 'CHANGELOG.md', ['paths']],
  ['new', t('page-rule-form-only-if-file-new'), '', ['paths']],
];

export const BLANK: Terms = { commands: [], paths: [], reads: [], finish: false, require: [], branch: [], adds: [], new: false, with: [], matches: [], message: [], action: 'block' };

interface RuleForm {
  /** Its drafts are kept under this. */
  group: string;
  /** The project whose past sessions it can be tried on, if there is one. */
  project: string;
  terms: Terms;
  text: string;
  label: string;
  save: (terms: Terms, text: string) => Promise<void>;
}

export function labelled(label: string, control: HTMLElement): HTMLElement {
  return h('label.field', h('span', label), set(control, { ariaLabel: label }));
}

export function ruleForm({ group, project, terms, text, label, save }: RuleForm, extra: Child, ...buttons: Child[]): HTMLElement {
  const parts = fields().map(([key, name, placeholder, triggers]) => {
    const value = terms[key];
    const control = typeof value === 'boolean' ? set(h('input'), { type: 'checkbox', checked: value }) : set(h('textarea'), { value: value.join('\n'), placeholder, rows: 1, spellcheck: false });
    return { key, triggers, control: kept(`${group} ${key}`, control), row: labelled(name, control) };
  });
  const actions: [Terms['action'], string][] = [['block', t('page-block-it')], ['ask', t('page-rule-form-ask-me-first')], ['remind', t('page-rule-form-only-remind-agent')]];
  const action = kept(`${group} action`, choice('', actions, terms.action));
  const advice = kept(`${group} text`, set(h('textarea.prose'), { value: text, required: true, rows: 2 }));
  const read = (): Terms => {
    const values = parts.map(({ key, control }) => [key, control instanceof HTMLInputElement ? control.checked : control.value.split('\n').filter((line) => line.trim())]);
    return { ...terms, ...Object.fromEntries(values), action: action.value };
  };
  const [title, result] = [h('h3', t('page-conditions')), set(h('div'), { ariaLive: 'polite' })];
  const conditions = parts.filter(({ triggers }) => triggers);
  // A condition that has a value stays in sight, so that nothing unseen is saved.
  const showFitting = (): void => {
    const isGiven = (key: Key): boolean => [read()[key]].flat().some(Boolean);
    for (const { key, triggers = [], row } of conditions) row.hidden = ![key, ...triggers].some(isGiven);
    title.hidden = conditions.every(({ row }) => row.hidden);
  };
  showFitting();
  const trial = project && button(t('page-try-on-past'), async () => result.replaceChildren(...(await ruleTrial(project, read()))));
  const element = form(
    () => save(read(), advice.value),
    h('h3', t('page-rule-triggers')),
    ...parts.filter(({ triggers }) => !triggers).map(({ row }) => row),
    title,
    ...conditions.map(({ row }) => row),
    h('h3', t('page-rule-then')),
    labelled(t('page-what-happens'), action),
    labelled(t('page-rule-form-what-agent-should-do'), advice),
    extra,
    h('div.row', primary(h('button', label)), trial, ...buttons),
    result,
  );
  element.className = 'fields';
  element.addEventListener('input', () => {
    showFitting();
    result.replaceChildren();
  });
  return element;
}

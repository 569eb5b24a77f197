import { button, choice, form, h, primary, set } from './dom.js';
import { kept } from './drafts.js';
import { ruleTrial } from './trials.js';
import { t } from './words.js';
const fields = () => [
    ['commands', t('page-trigger-command'), 'npm install'],
    ['paths', t('page-trigger-write'), 'src/generated/**'],
    ['reads', t('page-trigger-read'), '.env*'],
    ['finish', t('page-trigger-finish'), ''],
    ['require', t('page-condition-require'), 'make check', ['commands', 'finish']],
    ['branch', t('page-condition-branch'), 'main', ['commands', 'paths']],
    ['matches', t('page-condition-matches'), 'Co-Authored-By', ['commands']],
    ['message', t('page-condition-message'), '^(feat|fix): ', ['commands']],
    ['adds', t('page-condition-adds'), '@ts-ignore', ['paths']],
    ['with', t('page-condition-with'), 'CHANGELOG.md', ['paths']],
    ['new', t('page-condition-new'), '', ['paths']],
];
export const BLANK = {
    commands: [],
    paths: [],
    reads: [],
    finish: false,
    require: [],
    branch: [],
    adds: [],
    new: false,
    with: [],
    matches: [],
    message: [],
    action: 'block',
};
export function labelled(label, control) {
    return h('label.field', h('span', label), set(control, { ariaLabel: label }));
}
export function ruleForm({ group, project, terms, text, label, save }, extra, ...buttons) {
    const parts = fields().map(([key, name, placeholder, triggers]) => {
        const value = terms[key];
        const control = typeof value === 'boolean'
            ? set(h('input'), { type: 'checkbox', checked: value })
            : set(h('textarea'), { value: value.join('\n'), placeholder, rows: 1, spellcheck: false });
        return { key, triggers, control: kept(`${group} ${key}`, control), row: labelled(name, control) };
    });
    const actions = [
        ['block', t('page-action-block')],
        ['ask', t('page-action-ask')],
        ['remind', t('page-action-remind')],
    ];
    const action = kept(`${group} action`, choice('', actions, terms.action));
    const advice = kept(`${group} text`, set(h('textarea.prose'), { value: text, required: true, rows: 2 }));
    const read = () => {
        const values = parts.map(({ key, control }) => [
            key,
            control instanceof HTMLInputElement ? control.checked : control.value.split('\n').filter((line) => line.trim()),
        ]);
        return { ...terms, ...Object.fromEntries(values), action: action.value };
    };
    const [title, result] = [h('h3', t('page-conditions')), set(h('div'), { ariaLive: 'polite' })];
    const conditions = parts.filter(({ triggers }) => triggers);
    const showFitting = () => {
        const isGiven = (key) => [read()[key]].flat().some(Boolean);
        for (const { key, triggers = [], row } of conditions)
            row.hidden = ![key, ...triggers].some(isGiven);
        title.hidden = conditions.every(({ row }) => row.hidden);
    };
    showFitting();
    const trial = project && button(t('page-try-on-past'), async () => result.replaceChildren(...(await ruleTrial(project, read()))));
    const element = form(() => save(read(), advice.value), h('h3', t('page-rule-triggers')), ...parts.filter(({ triggers }) => !triggers).map(({ row }) => row), title, ...conditions.map(({ row }) => row), h('h3', t('page-rule-then')), labelled(t('page-what-happens'), action), labelled(t('page-rule-text'), advice), extra, h('div.row', primary(h('button', label)), trial, ...buttons), result);
    element.className = 'fields';
    element.addEventListener('input', () => {
        showFitting();
        result.replaceChildren();
    });
    return element;
}

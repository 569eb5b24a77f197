import { attempt, clearAlert } from './alerts.js';
import { Collision } from './api.js';
import { icon } from './icons.js';
import { ago, t, term, when } from './words.js';
export function h(name, ...children) {
    const [tag = '', ...classes] = name.split('.');
    const element = document.createElement(tag);
    element.classList.add(...classes);
    element.append(...present(children));
    return element;
}
export function present(children) {
    return children.flatMap((child) => (child ? [child] : []));
}
export function set(element, properties) {
    return Object.assign(element, properties);
}
export function rendered(html, className) {
    const element = set(h('div'), { innerHTML: html, className });
    for (const anchor of element.querySelectorAll('a'))
        set(anchor, { target: '_blank', rel: 'noreferrer' });
    return element;
}
export function chart(title, svg, ...series) {
    const legend = h('div.legend', ...series.map((name) => h('span', name)));
    return card(title, set(rendered(svg, 'chart'), { role: 'img', ariaLabel: title }), legend);
}
export function chartWidth() {
    return Math.max((document.querySelector('main')?.clientWidth ?? 0) - 34, 0);
}
export function card(title, ...children) {
    return h('section.card', title && h('h2', title), ...children);
}
export function heading(title, about, ...controls) {
    return h('div.heading', h('div', h('h1', ...prose(title)), about && h('div.muted', about)), h('div.row', ...controls));
}
export function prose(text) {
    return text.split('`').map((part, at) => (at % 2 === 1 ? h('code', part) : part));
}
export function lines(text) {
    return text
        .split('\n')
        .filter(Boolean)
        .map((line) => h('p', ...prose(line)));
}
export function time(at) {
    return set(h('time.muted', ago(at)), { dateTime: at, title: when(at) });
}
export function beside(name, tone, ...children) {
    return h('div.beside', h(`span.symbol.${tone}`, icon(name)), h('div', ...children));
}
export function fold(id, label, ...children) {
    return set(h('details', h('summary', label), ...children), { id });
}
export function table(heads, rows) {
    const body = rows.map((cells) => h('tr', ...cells.map((cell) => h('td', cell))));
    return set(h('div.scroll', h('table', h('tr', ...heads.map((head) => h('th', head))), ...body)), { tabIndex: 0 });
}
export function field(label, value = '') {
    return set(h('input'), { type: 'text', value, placeholder: label, ariaLabel: label });
}
export function choice(label, options, value = options[0]?.[0] ?? '') {
    return set(h('select', ...options.map(([key, text]) => new Option(text, key))), { value, ariaLabel: label });
}
export function segments(view, name, options, chosen, others = {}) {
    const segment = ([value, label]) => set(link(label, view, { ...others, [name]: value }), { ariaCurrent: value === chosen ? 'true' : null });
    return h('div.segments', ...options.map(segment));
}
export function narrow(view, details) {
    window.history.replaceState(null, '', address(view, details));
    refresh();
}
export function list(items, whenEmpty) {
    return items.length > 0 ? h('ul.list', ...items.map((item) => h('li', ...item))) : h('p.empty', ...prose(whenEmpty));
}
export function facts(...parts) {
    return h('div.muted', ...present(parts).flatMap((part, at) => [at > 0 && ' · ', part]));
}
export function badge(word) {
    return h(`span.badge.${word}`, term(word));
}
export function address(view, details = {}) {
    return `#${view}?${new URLSearchParams(details)}`;
}
export function link(text, view, details = {}) {
    return set(h('a', ...prose(text)), { href: address(view, details) });
}
export function primary(control) {
    control.classList.add('primary');
    return control;
}
function oneAtATime(control, action) {
    return async (event) => {
        event.preventDefault();
        if (control.ariaBusy)
            return;
        control.ariaBusy = 'true';
        clearAlert();
        await attempt(action);
        control.ariaBusy = null;
    };
}
export function button(label, action) {
    const element = set(h('button', label), { type: 'button' });
    element.addEventListener('click', oneAtATime(element, action));
    return element;
}
export function changer(label, change) {
    return button(label, async () => {
        try {
            await change();
            refresh();
        }
        catch (error) {
            if (error instanceof Collision)
                refresh();
            throw error;
        }
    });
}
export function form(submit, ...children) {
    const element = h('form.row', ...children);
    element.addEventListener('submit', oneAtATime(element, submit));
    return element;
}
export function refresh() {
    dispatchEvent(new Event('refresh'));
}
export function pager({ page, pages }, view, details) {
    const to = (label, target) => target >= 0 && target < pages && link(label, view, { ...Object.fromEntries(details), page: String(target) });
    return (pages > 1 &&
        h('div.row.pager', to(t('page-previous'), page - 1), h('span.muted', `${page + 1} / ${pages}`), to(t('page-next'), page + 1)));
}
export function outcomes({ given, cleared, persisted }) {
    if (given === 0)
        return t('page-record-none');
    return t('page-record', { given, cleared, persisted });
}
export function history(versions, controls) {
    const item = (version) => [
        facts(`#${version.number}`, term(version.reason), when(version.until)),
        ...controls(version),
    ];
    return card(t('page-history'), list(versions.toReversed().map(item), t('page-history-none')));
}
export function diff(patch) {
    const kinds = { '+': 'added', '-': 'removed', '@': 'muted' };
    const line = (text) => h(`span.${kinds[text.charAt(0)] ?? 'kept'}`, text);
    return h('pre.diff', ...(patch || t('page-no-difference')).split(/^/m).map(line));
}

import { ask } from './api.js';
import { t, term, when } from './words.js';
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
export function chart(title, svg, ...legend) {
    return card(title, set(rendered(svg, 'chart'), { role: 'img', ariaLabel: title }), h('div.row', ...legend));
}
export function chartWidth() {
    return Math.max((document.querySelector('main')?.clientWidth ?? 0) - 30, 0);
}
export function card(title, ...children) {
    return h('section.card', title && h('h2', title), ...children);
}
export function list(items, whenEmpty) {
    return items.length > 0 ? h('ul.list', ...items.map((item) => h('li', ...item))) : h('p.muted', whenEmpty);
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
    const parts = text.split('`').map((part, at) => (at % 2 === 1 ? h('code', part) : part));
    return set(h('a', ...parts), { href: address(view, details) });
}
export function button(label, action) {
    const element = set(h('button', label), { type: 'button' });
    element.addEventListener('click', () => void attempt(action));
    return element;
}
export function changer(label, change, details) {
    return button(label, () => ask(change, details).then(refresh));
}
export function form(submit, ...children) {
    const element = h('form.row', ...children);
    element.addEventListener('submit', (event) => {
        event.preventDefault();
        void attempt(submit);
    });
    return element;
}
export function refresh() {
    dispatchEvent(new Event('refresh'));
}
export async function attempt(work) {
    const alert = document.querySelector('#alert');
    try {
        await work();
        alert?.replaceChildren();
    }
    catch (error) {
        const lost = t('Steersman does not answer. Is it still running?', 'Steersman 没有响应，它还在运行吗？');
        alert?.replaceChildren(error instanceof Error && !(error instanceof TypeError) ? error.message : lost);
    }
}
export function pager({ page, pages }, view, details) {
    const to = (label, target) => target >= 0 && target < pages && link(label, view, { ...Object.fromEntries(details), page: String(target) });
    return (pages > 1 &&
        h('div.row', to(t('← Previous', '← 上一页'), page - 1), h('span.muted', `${page + 1} / ${pages}`), to(t('Next →', '下一页 →'), page + 1)));
}
export function outcomes({ given, cleared, persisted, held }) {
    if (given === 0)
        return t('Not given to the model yet in this text.', '当前文本尚未提供给模型。');
    return t(`Given ${given}× · error cleared ${cleared}× · persisted ${persisted}× · turn held ${held}×`, `提供 ${given} 次 · 错误消除 ${cleared} 次 · 持续 ${persisted} 次 · 交付被拦 ${held} 次`);
}
export function history(versions, controls) {
    const item = (version) => [
        facts(`#${version.number}`, term(version.reason), when(version.until)),
        ...controls(version),
    ];
    return card(t('History', '历史'), list(versions.toReversed().map(item), t('No earlier versions.', '没有更早的版本。')));
}
export function diff(patch) {
    const line = (text) => text.startsWith('+') ? h('span.added', text) : text.startsWith('-') ? h('span.removed', text) : text;
    return h('pre', ...(patch || t('No difference.', '没有差异。')).split(/^/m).map(line));
}

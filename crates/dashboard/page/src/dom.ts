// Building the page. Text goes in as text, and only `rendered` takes markup.

import { ask, type Change, type Outcomes, type Paging, type Version } from './api.ts';
import { t, term, when } from './words.ts';

export type Child = Node | string | false | null | undefined;
type Tags = HTMLElementTagNameMap;

/** `h('p.muted', …)` is a paragraph of the class `muted`. */
export function h<Tag extends keyof Tags>(name: Tag | `${Tag}.${string}`, ...children: Child[]): Tags[Tag];
export function h(name: string, ...children: Child[]): HTMLElement {
  const [tag = '', ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

export function present(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (child ? [child] : []));
}

export function set<Target extends HTMLElement>(element: Target, properties: Partial<Target>): Target {
  return Object.assign(element, properties);
}

/** Markup that the server has made safe: a chart, or Markdown with its HTML escaped. */
export function rendered(html: string, className: string): HTMLElement {
  const element = set(h('div'), { innerHTML: html, className });
  for (const anchor of element.querySelectorAll('a')) set(anchor, { target: '_blank', rel: 'noreferrer' });
  return element;
}

export function chart(title: string, svg: string, ...legend: Child[]): HTMLElement {
  return card(title, set(rendered(svg, 'chart'), { role: 'img', ariaLabel: title }), h('div.row', ...legend));
}

/** The width that a chart has inside a card. */
export function chartWidth(): number {
  return Math.max((document.querySelector('main')?.clientWidth ?? 0) - 30, 0);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h('section.card', title && h('h2', title), ...children);
}

export function list(items: Child[][], whenEmpty: string): HTMLElement {
  return items.length > 0 ? h('ul.list', ...items.map((item) => h('li', ...item))) : h('p.muted', whenEmpty);
}

export function facts(...parts: Child[]): HTMLElement {
  return h('div.muted', ...present(parts).flatMap((part, at) => [at > 0 && ' · ', part]));
}

export function badge(word: string): HTMLElement {
  return h(`span.badge.${word}`, term(word));
}

export function address(view: string, details: Record<string, string> = {}): string {
  return `#${view}?${new URLSearchParams(details)}`;
}

export function link(text: string, view: string, details: Record<string, string> = {}): HTMLElement {
  // Titles are lines of Markdown, in which every second part between backticks is code.
  const parts = text.split('`').map((part, at) => (at % 2 === 1 ? h('code', part) : part));
  return set(h('a', ...parts), { href: address(view, details) });
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  const element = set(h('button', label), { type: 'button' });
  element.addEventListener('click', () => void attempt(action));
  return element;
}

/** A button that makes a change and then shows its result. */
export function changer(label: string, change: Change, details: object): HTMLButtonElement {
  return button(label, () => ask(change, details).then(refresh));
}

export function form(submit: () => unknown, ...children: Child[]): HTMLElement {
  const element = h('form.row', ...children);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    void attempt(submit);
  });
  return element;
}

export function refresh(): void {
  dispatchEvent(new Event('refresh'));
}

/** Runs `work`, and shows its failure at the top of the page. */
export async function attempt(work: () => unknown): Promise<void> {
  const alert = document.querySelector('#alert');
  try {
    await work();
    alert?.replaceChildren();
  } catch (error) {
    const lost = t('Steersman does not answer. Is it still running?', 'Steersman 没有响应，它还在运行吗？');
    alert?.replaceChildren(error instanceof Error && !(error instanceof TypeError) ? error.message : lost);
  }
}

export function pager({ page, pages }: Paging, view: string, details: URLSearchParams): Child {
  const to = (label: string, target: number): Child =>
    target >= 0 && target < pages && link(label, view, { ...Object.fromEntries(details), page: String(target) });
  return (
    pages > 1 &&
    h(
      'div.row',
      to(t('← Previous', '← 上一页'), page - 1),
      h('span.muted', `${page + 1} / ${pages}`),
      to(t('Next →', '下一页 →'), page + 1),
    )
  );
}

export function outcomes({ given, cleared, persisted, held }: Outcomes): string {
  if (given === 0) return t('Not given to the model yet in this text.', '当前文本尚未提供给模型。');
  return t(
    `Given ${given}× · error cleared ${cleared}× · persisted ${persisted}× · turn held ${held}×`,
    `提供 ${given} 次 · 错误消除 ${cleared} 次 · 持续 ${persisted} 次 · 交付被拦 ${held} 次`,
  );
}

export function history(versions: Version[], controls: (version: Version) => Child[]): HTMLElement {
  const item = (version: Version): Child[] => [
    facts(`#${version.number}`, term(version.reason), when(version.until)),
    ...controls(version),
  ];
  return card(
    t('History', '历史'),
    list(versions.toReversed().map(item), t('No earlier versions.', '没有更早的版本。')),
  );
}

export function diff(patch: string): HTMLElement {
  const line = (text: string): Child =>
    text.startsWith('+') ? h('span.added', text) : text.startsWith('-') ? h('span.removed', text) : text;
  return h('pre', ...(patch || t('No difference.', '没有差异。')).split(/^/m).map(line));
}

// Building the page. Text goes in as text, and only `rendered` takes markup.

import { attempt, clearAlert } from './alerts.ts';
import { Collision, type Outcomes, type Paged, type Version } from './api.ts';
import { icon, type Icon } from './icons.ts';
import { ago, t, term, when } from './words.ts';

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

/** A chart, with the names of its series in their order. */
export function chart(title: string, svg: string, ...series: string[]): HTMLElement {
  const legend = h('div.legend', ...series.map((name) => h('span', name)));
  return card(title, set(rendered(svg, 'chart'), { role: 'img', ariaLabel: title }), legend);
}

/** The width that a chart has inside a card. */
export function chartWidth(): number {
  return Math.max((document.querySelector('main')?.clientWidth ?? 0) - 34, 0);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h('section.card', title && h('h2', title), ...children);
}

/** The top of a view: its title, a line about it, and its controls. */
export function heading(title: string, about: Child, ...controls: Child[]): HTMLElement {
  return h(
    'div.heading',
    h('div', h('h1', ...prose(title)), about && h('div.muted', about)),
    h('div.row', ...controls),
  );
}

/** A line of Markdown, in which every second part between backticks is code. */
export function prose(text: string): Child[] {
  return text.split('`').map((part, at) => (at % 2 === 1 ? h('code', part) : part));
}

export function lines(text: string): HTMLElement[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => h('p', ...prose(line)));
}

export function time(at: string): HTMLElement {
  return set(h('time.muted', ago(at)), { dateTime: at, title: when(at) });
}

/** An icon in the colour `tone`, with what it stands for beside it. */
export function beside(name: Icon, tone: string, ...children: Child[]): HTMLElement {
  return h('div.beside', h(`span.symbol.${tone}`, icon(name)), h('div', ...children));
}

/** What stays open when the view is drawn again is known by its `id`. */
export function fold(id: string, label: Child, ...children: Child[]): HTMLDetailsElement {
  return set(h('details', h('summary', label), ...children), { id });
}

export function table(heads: string[], rows: Child[][]): HTMLElement {
  const body = rows.map((cells) => h('tr', ...cells.map((cell) => h('td', cell))));
  return set(h('div.scroll', h('table', h('tr', ...heads.map((head) => h('th', head))), ...body)), { tabIndex: 0 });
}

export function field(label: string, value = ''): HTMLInputElement {
  return set(h('input'), { type: 'text', value, placeholder: label, ariaLabel: label });
}

/** Each option is a value and its label. */
export function choice(label: string, options: [string, string][], value = options[0]?.[0] ?? ''): HTMLSelectElement {
  return set(h('select', ...options.map(([key, text]) => new Option(text, key))), { value, ariaLabel: label });
}

/** Links that each show `view` with another value of one detail, and the `others` as they are. */
export function segments(
  view: string,
  name: string,
  options: [string, string][],
  chosen: string,
  others = {},
): HTMLElement {
  const segment = ([value, label]: [string, string]): HTMLElement =>
    set(link(label, view, { ...others, [name]: value }), { ariaCurrent: value === chosen ? 'true' : null });
  return h('div.segments', ...options.map(segment));
}

/** Changes the details of the view. It stays in place, and so does the focus. */
export function narrow(view: string, details: Record<string, string>): void {
  window.history.replaceState(null, '', address(view, details));
  refresh();
}

export function list(items: Child[][], whenEmpty: string): HTMLElement {
  return items.length > 0 ? h('ul.list', ...items.map((item) => h('li', ...item))) : h('p.empty', ...prose(whenEmpty));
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
  return set(h('a', ...prose(text)), { href: address(view, details) });
}

/** Makes a button or a link stand out as the thing to do. */
export function primary<Control extends HTMLElement>(control: Control): Control {
  control.classList.add('primary');
  return control;
}

/** A listener that starts `action` unless that is still under way. */
function oneAtATime(control: HTMLElement, action: () => unknown): (event: Event) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    if (control.ariaBusy) return;
    control.ariaBusy = 'true';
    clearAlert();
    await attempt(action);
    control.ariaBusy = null;
  };
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  const element = set(h('button', label), { type: 'button' });
  element.addEventListener('click', oneAtATime(element, action));
  return element;
}

/** A button that makes a change and then shows its result, or shows what has got in between. */
export function changer(label: string, change: () => Promise<unknown>): HTMLButtonElement {
  return button(label, async () => {
    try {
      await change();
      refresh();
    } catch (error) {
      if (error instanceof Collision) refresh();
      throw error;
    }
  });
}

export function form(submit: () => unknown, ...children: Child[]): HTMLElement {
  const element = h('form.row', ...children);
  element.addEventListener('submit', oneAtATime(element, submit));
  return element;
}

export function refresh(): void {
  dispatchEvent(new Event('refresh'));
}

export function pager(
  { page, pages }: Pick<Paged<never>, 'page' | 'pages'>,
  view: string,
  details: URLSearchParams,
): Child {
  const to = (label: string, target: number): Child =>
    target >= 0 && target < pages && link(label, view, { ...Object.fromEntries(details), page: String(target) });
  return (
    pages > 1 &&
    h(
      'div.row.pager',
      to(t('page-previous'), page - 1),
      h('span.muted', `${page + 1} / ${pages}`),
      to(t('page-next'), page + 1),
    )
  );
}

export function outcomes({ given, cleared, persisted }: Outcomes): string {
  if (given === 0) return t('page-record-none');
  return t('page-record', { given, cleared, persisted });
}

export function history(versions: Version[], controls: (version: Version) => Child[]): HTMLElement {
  const item = (version: Version): Child[] => [
    facts(`#${version.number}`, term(version.reason), when(version.until)),
    ...controls(version),
  ];
  return card(t('page-history'), list(versions.toReversed().map(item), t('page-history-none')));
}

export function diff(patch: string): HTMLElement {
  const kinds: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' };
  const line = (text: string): Child => h(`span.${kinds[text.charAt(0)] ?? 'kept'}`, text);
  return h('pre.diff', ...(patch || t('page-no-difference')).split(/^/m).map(line));
}

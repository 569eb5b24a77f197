// The frame of the page, which view is in it, and keeping that up to date.

import { clearAlert, load } from './alerts.ts';
import { ask } from './api.ts';
import { appear, switches } from './appearance.ts';
import { address, type Child, h, present, refresh, set } from './dom.ts';
import { figures } from './figures.ts';
import { helps } from './helps.ts';
import { icon, type Icon } from './icons.ts';
import { lesson, lessons } from './lessons.ts';
import { losses } from './losses.ts';
import { overview } from './overview.ts';
import { loadProjects } from './projects.ts';
import { rules } from './rules.ts';
import { runbook } from './runbook.ts';
import { session, sessions } from './sessions.ts';
import { proposals, skill, skills } from './skills.ts';
import { snapshot, snapshots } from './snapshots.ts';
import { t } from './words.ts';

interface View {
  draw(details: URLSearchParams): Promise<Child[]>;
  tab: Icon;
  /** It is drawn again as sessions go on. Never while the user types. */
  isLive?: true;
}

const FIRST: View = { draw: overview, tab: 'overview', isLive: true };
const VIEWS = new Map<string, View>([
  ['helps', { draw: helps, tab: 'overview', isLive: true }],
  ['losses', { draw: losses, tab: 'overview', isLive: true }],
  ['figures', { draw: figures, tab: 'overview', isLive: true }],
  ['sessions', { draw: sessions, tab: 'sessions', isLive: true }],
  ['session', { draw: session, tab: 'sessions', isLive: true }],
  ['snapshots', { draw: snapshots, tab: 'snapshots', isLive: true }],
  ['snapshot', { draw: snapshot, tab: 'snapshots' }],
  ['rules', { draw: rules, tab: 'rules' }],
  ['rule', { draw: lesson, tab: 'rules' }],
  ['runbook', { draw: runbook, tab: 'runbook', isLive: true }],
  ['lessons', { draw: lessons, tab: 'lessons' }],
  ['lesson', { draw: lesson, tab: 'lessons' }],
  ['skills', { draw: skills, tab: 'skills' }],
  ['skill', { draw: skill, tab: 'skills' }],
  ['proposals', { draw: proposals, tab: 'proposals' }],
]);
const POLL_MS = 2000;
/** Times age, and proposals and lessons come without a trace in the evidence. */
const STALE_MS = 30_000;
const FOCUSABLE = 'a, button, summary, input, select, textarea, [tabindex]';
const main = document.querySelector('main') ?? h('main');
let latest = 0;
let shown = '';
/** The address has changed, and its view has not been drawn yet. */
let isArriving = true;

function route(): [View, URLSearchParams] {
  const [name = '', details] = location.hash.slice(1).split('?');
  return [VIEWS.get(name) ?? FIRST, new URLSearchParams(details)];
}

async function show(isPoll = false): Promise<void> {
  const [view, details] = route();
  const turn = ++latest;
  const parts = await loadProjects()
    .then(() => view.draw(details))
    .catch((error: unknown) => {
      // The view that the user has left must not pass for the one that they asked for.
      if (isArriving && turn === latest) main.replaceChildren();
      throw error;
    });
  const content = h('div', ...present(parts));
  const isInPlace = !isArriving;
  if (turn !== latest || (isInPlace && isPoll && content.innerHTML === shown)) return;
  [shown, isArriving] = [content.innerHTML, false];
  if (isInPlace) swap(content);
  else arrive(content);
}

/** Keeps the focus, and whatever the user has folded or unfolded. */
function swap(content: HTMLElement): void {
  const folds = new Map([...main.querySelectorAll('details')].map(({ id, open }) => [id, open]));
  const before = [...main.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const focused = before.find((element) => element === document.activeElement);
  main.replaceChildren(content);
  for (const fold of main.querySelectorAll('details')) fold.open = folds.get(fold.id) ?? fold.open;
  if (focused) successor(focused, before).focus({ preventScroll: true });
}

/** The control that now stands for one from `before`. A key pressed twice must not reach the next row's button. */
function successor(control: HTMLElement, before: HTMLElement[]): HTMLElement {
  const twins = (all: HTMLElement[]): HTMLElement[] => all.filter((other) => other.isEqualNode(control));
  const [earlier, now] = [twins(before), twins([...main.querySelectorAll<HTMLElement>(FOCUSABLE)])];
  const isInDoubt = control instanceof HTMLButtonElement && now.length !== earlier.length;
  return (!isInDoubt && now[earlier.indexOf(control)]) || main;
}

/** Starts at the top, or at the entry that the address leads to. */
function arrive(content: HTMLElement): void {
  main.replaceChildren(content);
  document.title = `${main.querySelector('h1')?.textContent ?? ''} · Steersman`;
  scrollTo(0, 0);
  const sought = main.querySelector<HTMLElement>('.sought');
  (sought ?? main).focus({ preventScroll: true });
  sought?.scrollIntoView({ block: 'center' });
}

function drawHeader(): void {
  const tabs: [Icon, string][] = [
    ['overview', t('page-overview')],
    ['sessions', t('page-sessions')],
    ['snapshots', t('page-undo')],
    ['rules', t('page-rules')],
    ['runbook', t('page-runbook')],
    ['lessons', t('page-lessons')],
    ['skills', t('page-skills')],
    ['proposals', t('page-proposals')],
  ];
  const tab = ([name, label]: [Icon, string]): HTMLElement =>
    set(h('a', icon(name), label), { href: address(name), ariaCurrent: name === route()[0].tab ? 'page' : null });
  const parts = [h('strong', icon('helm'), 'Steersman'), h('nav', ...tabs.map(tab)), h('div.row', ...switches(redraw))];
  document.querySelector('header')?.replaceChildren(...parts);
}

function redraw(): void {
  drawHeader();
  refresh();
}

function navigate(): Promise<void> {
  drawHeader();
  isArriving = true;
  clearAlert();
  return load(show);
}

/** Asks only whether anything has happened, which costs far less than the view. */
async function keepUp(drawn: string): Promise<void> {
  let pulse = drawn;
  if (route()[0].isLive && !document.hidden && !document.querySelector('dialog, input:focus')) {
    await load(async () => {
      pulse = `${await ask('pulse', {})} ${Math.floor(Date.now() / STALE_MS)}`;
      if (pulse !== drawn && route()[0].isLive) await show(true);
    });
  }
  setTimeout(() => void keepUp(pulse), POLL_MS);
}

/** By the second click of a double click, another button may stand where the first one did. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}

await load(() => appear(redraw));
addEventListener('click', ignoreSecondClick, { capture: true });
addEventListener('hashchange', () => void navigate());
addEventListener('refresh', () => void load(show));
await navigate();
setTimeout(() => void keepUp(''), POLL_MS);

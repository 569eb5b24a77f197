// The first page: what Steersman has done, what needs a person, and whether it is worth keeping.

import { ask, type Help, type HostActivity, type Overview, type Report } from './api.ts';
import {
  address,
  beside,
  card,
  chart,
  chartWidth,
  type Child,
  facts,
  h,
  heading,
  link,
  list,
  prose,
  set,
  time,
} from './dom.ts';
import { conclusion, total } from './figures.ts';
import { daysOf, headline, HELPS, occasion, period } from './helps.ts';
import { icon } from './icons.ts';
import { lossRow } from './losses.ts';
import { ago, t, term } from './words.ts';

export async function overview(details: URLSearchParams): Promise<Child[]> {
  const days = daysOf(details);
  const answer = await ask('overview', { days, width: chartWidth() });
  const { hosts, latest, report } = answer;
  const needs = needsOf(answer);
  const attention = needs.length > 0 && card(t('page-needs-you'), list(needs, ''));
  if (report.days.length === 0 && latest.length === 0 && hosts.every(({ at }) => !at)) return welcome(attention);

  const quiet = t('page-overview-quiet');
  return [
    heading(t('page-overview-title'), facts(...hosts.map(lastHeard)), period('overview', days)),
    h('div.tiles', ...HELPS.map((help) => tile(help, report, days))),
    attention,
    latest.length > 0 &&
      chart(t('page-overview-day-by-day'), answer.chart, ...HELPS.map((help) => headline(help).title)),
    h('div.columns', card(t('page-lately'), list(latest.map(occasion), quiet)), worth(report, days)),
  ];
}

function tile(help: Help, { helped }: Report, days: number): HTMLElement {
  const { title, meaning, figure } = headline(help);
  const parts = [
    h('span.label', h(`span.${help}`, icon(help)), title),
    h('strong', helped[figure].toLocaleString()),
    h('span.muted', meaning),
  ];
  return set(h('a.card.tile', ...parts), { href: address('helps', { help, days: String(days) }) });
}

function lastHeard({ host, at, silence }: HostActivity): HTMLElement {
  const state = at ? t('page-last-heard', { time: ago(at) }) : t('page-overview-not-heard-yet');
  return h('span', h(silence ? 'span.warn' : 'span.good', '● '), `${host} ${state}`);
}

function worth(report: Report, days: number): HTMLElement {
  const stepped = Object.values(report.helped).reduce((sum, count) => sum + count, 0);
  const sessions = total(report, 'sessions');
  // A token is roughly four characters.
  const tokens = Math.round(total(report, 'characters') / 4 / Math.max(sessions, 1)).toLocaleString();
  const point = (label: string, text: string): Child[] => [h('dt', label), h('dd', ...prose(text))];
  return card(
    t('page-overview-worth-keeping'),
    h(
      'dl',
      ...point(
        t('page-overview-what-you-got'),
        t('page-worth-helped', { count: stepped, sessions: t('page-session-count', { count: sessions }) }),
      ),
      ...point(t('page-overview-what-it-cost'), t('page-worth-tokens', { tokens })),
      ...point(t('page-figures-do-lessons-help'), conclusion(report.effect)),
    ),
    link(t('page-overview-see-the-figures'), 'figures', { days: String(days) }),
  );
}

/** The most pressing first. */
function needsOf({ losses, openLosses, hosts, problems, openProposals, report }: Overview): Child[][] {
  const warning = (...children: Child[]): Child[] => [beside('warning', 'warn', ...children)];
  const waiting = t('page-proposals-waiting', { count: openProposals });
  const all = t('page-losses-all', { count: openLosses });
  return [
    ...losses.map(lossRow),
    ...(openLosses > losses.length ? [[beside('warning', 'bad', link(all, 'losses'))]] : []),
    ...hosts.filter(({ silence }) => silence).map((heard) => warning(...silenceOf(heard))),
    ...problems.map(({ what, at }) => warning(...prose(what), facts(time(at)))),
    ...report.worstLessons.map(({ title, id: { path }, standing }) =>
      warning(link(title, 'lesson', { path }), facts(t('page-overview-a-doubtful-lesson'), term(standing))),
    ),
    ...report.regressedSkills.map((name) =>
      warning(link(name, 'skill', { name }), facts(t('page-overview-skill-regressed'))),
    ),
    ...(openProposals > 0 ? [[beside('proposals', 'accent', link(waiting, 'proposals'))]] : []),
  ];
}

function silenceOf({ host, at, silence }: HostActivity): Child[] {
  const what = at ? t('page-host-gone-silent', { host, time: ago(at) }) : t('page-host-never-heard', { host });
  const advice = silence === 'sinceItsHooksChanged' ? t('page-host-hooks-changed') : t('page-host-ask-doctor');
  return [what, h('div.muted', ...prose(advice))];
}

function welcome(attention: Child): Child[] {
  const step = (title: string, text: string): HTMLElement =>
    h('li', h('strong', title), h('div.muted', ...prose(text)));
  const steps = h(
    'ol.steps',
    step(t('page-welcome-connect'), t('page-welcome-connect-how')),
    step(t('page-welcome-work'), t('page-welcome-work-how')),
    step(t('page-welcome-learn'), t('page-welcome-learn-how')),
  );
  const promise = (help: Help): HTMLElement =>
    h(
      'div.card.tile',
      h('span.label', h(`span.${help}`, icon(help)), headline(help).title),
      h('span.muted', headline(help).meaning),
    );
  return [
    heading(t('page-welcome-aboard'), t('page-welcome-about')),
    card(t('page-welcome-steps'), steps),
    attention,
    h('h2', t('page-overview-what-page-will-count')),
    h('div.tiles', ...HELPS.map(promise)),
  ];
}

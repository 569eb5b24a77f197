// The figures of `steersman report`, one level below the first page.

import { ask, type Comparison, type Day, type Effect, type Recoveries, type Report } from './api.ts';
import {
  badge,
  card,
  chart,
  chartWidth,
  type Child,
  facts,
  fold,
  h,
  heading,
  link,
  list,
  outcomes,
  prose,
  table,
} from './dom.ts';
import { daysOf, period } from './helps.ts';
import { t } from './words.ts';
import { projectName } from './projects.ts';

export function total({ days }: Report, figure: Exclude<keyof Day, 'date'>): number {
  return days.reduce((sum, day) => sum + day[figure], 0);
}

/** What may be claimed about lessons. */
export function conclusion(effect: Effect | null): string {
  if (!effect) {
    return t('page-not-measured');
  }
  const { given, withheld } = effect.repeatedErrors;
  const means = { given: decimal(given.mean), withheld: decimal(withheld.mean) };
  return {
    tooEarly: t('page-effect-too-early', { count: given.sessions, withheld: withheld.sessions }),
    helps: t('page-effect-helps', means),
    harms: t('page-effect-harms', means),
  }[effect.conclusion];
}

export async function figures(details: URLSearchParams): Promise<Child[]> {
  const days = daysOf(details);
  const { errorsChart, charactersChart, report } = await ask('figures', { days, width: chartWidth() });
  const best = report.bestLessons.map(({ title, id: { path }, standing, record }) => [
    h('div', link(title, 'lesson', { path }), facts(outcomes(record))),
    badge(standing),
  ]);
  const unmended = report.unmendedErrors.map(({ error, project, sessions }) => [
    h('div', h('code', error), facts(projectName(project), t('page-session-count', { count: sessions }))),
  ]);
  return [
    heading(t('page-the-figures'), h('span', ...prose(t('page-figures-about'))), period('figures', days)),
    card(
      t('page-figures-do-lessons-help'),
      h('p', ...prose(conclusion(report.effect))),
      ...(report.effect ? [measured(report.effect)] : described(report)),
    ),
    h(
      'div.errors',
      chart(t('page-figures-errors-by-day'), errorsChart, t('page-figures-met-before-project'), t('page-new')),
    ),
    chart(t('page-figures-characters-given-agent'), charactersChart),
    card(t('page-best-lessons'), list(best, t('page-best-lessons-none'))),
    unmended.length > 0 && card(t('page-unmended-errors'), list(unmended, '')),
    card('', fold('table', t('page-figures-charts-table'), daily(report.days))),
  ];
}

function decimal(figure: number | null): string {
  return figure?.toFixed(2) ?? '–';
}

function measured({ repeatedErrors, callsToRecovery }: Effect): HTMLElement {
  const side = ({ mean, sessions }: Comparison['given']): string =>
    `${decimal(mean)} (${t('page-session-count', { count: sessions })})`;
  const row = (label: string, { given, withheld, difference: gap }: Comparison): string[] => [
    label,
    side(given),
    side(withheld),
    gap ? `${decimal(gap.estimate)} (${decimal(gap.low)} … ${decimal(gap.high)})` : t('page-figures-too-early-tell'),
  ];
  return table(
    [t('page-measure'), t('page-with-lessons'), t('page-without'), t('page-figures-difference-95-interval')],
    [
      row(t('page-figures-repeated-errors-session'), repeatedErrors),
      row(t('page-figures-calls-from-error-recovery'), callsToRecovery),
    ],
  );
}

function described({ recoveryWithLesson, recoveryWithoutLesson }: Report): Child[] {
  const row = (label: string, { count, medianCalls }: Recoveries): string[] => [
    label,
    String(count),
    String(medianCalls ?? '–'),
  ];
  return [
    table(
      [t('page-figures-errors-that-cleared'), t('page-how-many'), t('page-figures-median-calls-recovery')],
      [row(t('page-figures-with-a-lesson'), recoveryWithLesson), row(t('page-without'), recoveryWithoutLesson)],
    ),
    h('p.muted', t('page-figures-caveat')),
  ];
}

function daily(days: Day[]): HTMLElement {
  return table(
    [t('page-day'), t('page-sessions'), t('page-errors'), t('page-met-before'), t('page-characters')],
    days.map((day) => [day.date, day.sessions, day.errors, day.repeatedErrors, day.characters].map(String)),
  );
}

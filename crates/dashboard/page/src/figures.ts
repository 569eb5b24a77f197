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
import { counted, t } from './words.ts';

export function total({ days }: Report, figure: Exclude<keyof Day, 'date'>): number {
  return days.reduce((sum, day) => sum + day[figure], 0);
}

/** What may be claimed about lessons. */
export function conclusion(effect: Effect | null): string {
  if (!effect) {
    return t(
      'Not measured. To find out, set `learning.holdout` to 0.2 in `config.yaml`: one session in five then goes without them.',
      '尚未测量。想知道的话，在 `config.yaml` 中把 `learning.holdout` 设为 0.2：五分之一的会话将不使用经验。',
    );
  }
  const { given, withheld } = effect.repeatedErrors;
  const [ours, theirs] = [decimal(given.mean), decimal(withheld.mean)];
  const comparison = t(
    `${ours} repeated errors a session with lessons, and ${theirs} without.`,
    `有经验时每个会话重复出错 ${ours} 次，没有时 ${theirs} 次。`,
  );
  return {
    tooEarly: t(
      `Too early to tell, after ${counted(given.sessions, 'session', '')} with lessons and ${withheld.sessions} without.`,
      `现在下结论还太早：有经验的会话 ${given.sessions} 个，没有的 ${withheld.sessions} 个。`,
    ),
    helps: t('Yes: ', '有用：') + comparison,
    harms: t('No, they do harm: ', '没有，反而有害：') + comparison,
  }[effect.conclusion];
}

export async function figures(details: URLSearchParams): Promise<Child[]> {
  const days = daysOf(details);
  const { errorsChart, charactersChart, report } = await ask('figures', { days, width: chartWidth() });
  const best = report.bestLessons.map(({ title, path, standing, record }) => [
    h('div', link(title, 'lesson', { path }), facts(outcomes(record))),
    badge(standing),
  ]);
  return [
    heading(
      t('The figures', '数据'),
      h('span', ...prose(t('The same as `steersman report` gives.', '与 `steersman report` 给出的一致。'))),
      period('figures', days),
    ),
    card(
      t('Do lessons help?', '经验有用吗？'),
      h('p', ...prose(conclusion(report.effect))),
      ...(report.effect ? [measured(report.effect)] : described(report)),
    ),
    h(
      'div.errors',
      chart(
        t('Errors by day', '每日错误'),
        errorsChart,
        t('Met before in the project', '该项目此前遇到过'),
        t('New', '新错误'),
      ),
    ),
    chart(t('Characters given to the agent', '提供给智能体的字符数'), charactersChart),
    card(
      t('Best lessons', '最有用的经验'),
      list(best, t('None has been followed by a recovery yet.', '还没有经验带来过恢复。')),
    ),
    card('', fold('table', t('The charts as a table', '以表格查看图表'), daily(report.days))),
  ];
}

function decimal(figure: number | null): string {
  return figure?.toFixed(2) ?? '–';
}

function measured({ repeatedErrors, callsToRecovery }: Effect): HTMLElement {
  const side = ({ mean, sessions }: Comparison['given']): string =>
    `${decimal(mean)} (${counted(sessions, 'session', '个会话')})`;
  const row = (label: string, { given, withheld, difference: gap }: Comparison): string[] => [
    label,
    side(given),
    side(withheld),
    gap ? `${decimal(gap.estimate)} (${decimal(gap.low)} … ${decimal(gap.high)})` : t('too early to tell', '为时尚早'),
  ];
  return table(
    [
      t('Measure', '指标'),
      t('With lessons', '有经验'),
      t('Without', '无经验'),
      t('Difference (95% interval)', '差值（95% 区间）'),
    ],
    [
      row(t('Repeated errors a session', '每个会话的重复错误'), repeatedErrors),
      row(t('Calls from an error to recovery', '从出错到恢复的调用次数'), callsToRecovery),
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
      [
        t('Errors that cleared', '已消除的错误'),
        t('How many', '数量'),
        t('Median calls to recovery', '恢复所需调用（中位数）'),
      ],
      [row(t('With a lesson', '有经验'), recoveryWithLesson), row(t('Without', '无经验'), recoveryWithoutLesson)],
    ),
    h(
      'p.muted',
      t('These figures say what followed, not what caused it.', '这些数字只说明随后发生了什么，不说明原因。'),
    ),
  ];
}

function daily(days: Day[]): HTMLElement {
  return table(
    [t('Day', '日期'), t('Sessions', '会话'), t('Errors', '错误'), t('Met before', '遇到过'), t('Characters', '字符')],
    days.map((day) => [day.date, day.sessions, day.errors, day.repeatedErrors, day.characters].map(String)),
  );
}

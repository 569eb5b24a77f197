import { ask, type Day, type Recoveries, type Scored } from './api.ts';
import { badge, card, chart, chartWidth, type Child, facts, h, link, list, outcomes, set } from './dom.ts';
import { t, when } from './words.ts';

export async function overview(): Promise<Child[]> {
  const { lastPrompt, problems, lessons, errorsChart, charactersChart, report } = await ask('overview', {
    width: chartWidth(),
  });
  const state = lastPrompt
    ? h(
        'p',
        h('span.good', '● '),
        t(
          `The last prompt reached Steersman on ${when(lastPrompt)}.`,
          `最近一次提问于 ${when(lastPrompt)} 到达 Steersman。`,
        ),
      )
    : h(
        'p.warn',
        t(
          'No prompt has reached Steersman yet. Restart DSH after installing it, and start a session.',
          '还没有提问到达 Steersman。安装后请重启 DSH 并开始一个会话。',
        ),
      );
  const head = [
    h('h1', t('The last 30 days', '最近 30 天')),
    state,
    problems.length > 0 &&
      card(
        t('Needs a look', '需要留意'),
        list(
          problems.map(({ what, at }) => [what, facts(when(at))]),
          '',
        ),
      ),
  ];
  if (report.days.length === 0) return head;

  const sum = (figure: Exclude<keyof Day, 'date'>): number =>
    report.days.reduce((total, day) => total + day[figure], 0);
  const tile = (figure: number | undefined, label: string): HTMLElement =>
    card('', h('strong', (figure ?? 0).toLocaleString()), h('span.muted', label));
  return [
    ...head,
    h(
      'div.tiles',
      tile(sum('sessions'), t('sessions', '个会话')),
      tile(lessons, t('lessons in store', '条已存经验')),
      tile(report.decisions.recall, t('recalls', '次召回')),
      tile(report.decisions.ask, t('approvals asked', '次请求审批')),
      tile(report.decisions.hold, t('turns held', '次拦下交付')),
    ),
    chart(
      t('Errors by day', '每日错误'),
      errorsChart,
      h('span.accent', t('■ new', '■ 新错误')),
      h('span.bad', t('■ met by an earlier session of the project', '■ 该项目此前的会话遇到过')),
    ),
    card(
      t('Calls from an error to recovery', '从出错到恢复的调用次数'),
      recovery(t('With a lesson', '有经验'), report.recoveryWithLesson),
      recovery(t('Without', '无经验'), report.recoveryWithoutLesson),
      h(
        'p.muted',
        t('These figures say what followed, not what caused it.', '这些数字只说明随后发生了什么，不说明原因。'),
      ),
    ),
    chart(t('Characters given to the model', '提供给模型的字符数'), charactersChart),
    ranking(
      t('Best lessons', '最有用的经验'),
      report.bestLessons,
      t('None has been followed by a recovery yet.', '还没有经验带来过恢复。'),
    ),
    ranking(
      t('Worst lessons', '最无用的经验'),
      report.worstLessons,
      t('None has a poor record.', '没有记录不佳的经验。'),
    ),
    report.regressedSkills.length > 0 &&
      card(
        t('Skills that do worse since their last patch', '上次修补后变差的技能'),
        list(
          report.regressedSkills.map(({ name, rollback }) => [
            link(name, 'skill', { name }),
            facts(h('code', rollback)),
          ]),
          '',
        ),
      ),
    card(
      '',
      set(h('details', h('summary', t('The charts as a table', '以表格查看图表')), table(report.days)), {
        id: 'table',
      }),
    ),
  ];
}

function recovery(label: string, { count, medianCalls }: Recoveries): HTMLElement {
  const figure =
    medianCalls === null
      ? t('none yet', '暂无')
      : t(`median ${medianCalls} (errors: ${count})`, `中位数 ${medianCalls}（${count} 个错误）`);
  return h('p', `${label}: `, h('strong', figure));
}

function ranking(title: string, lessons: Scored[], whenEmpty: string): HTMLElement {
  return card(
    title,
    list(
      lessons.map(({ title: text, path, standing, record }) => [
        link(text, 'lesson', { path }),
        ' ',
        badge(standing),
        facts(outcomes(record)),
      ]),
      whenEmpty,
    ),
  );
}

function table(days: Day[]): HTMLElement {
  const heads = [
    t('Day', '日期'),
    t('Sessions', '会话'),
    t('Errors', '错误'),
    t('Met before', '遇到过'),
    t('Characters', '字符'),
  ];
  const row = (day: Day): HTMLElement =>
    h(
      'tr',
      ...[day.date, day.sessions, day.errors, day.repeatedErrors, day.characters].map((cell) => h('td', String(cell))),
    );
  return h('div.scroll', h('table', h('tr', ...heads.map((head) => h('th', head))), ...days.map(row)));
}

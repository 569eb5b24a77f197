// The list of sessions, and the frame around the story of one.

import { ask, type Call, type Session } from './api.ts';
import {
  badge,
  beside,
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
  pager,
  segments,
  set,
  table,
  time,
} from './dom.ts';
import { headline, HELPS } from './helps.ts';
import { icon } from './icons.ts';
import { projectName } from './projects.ts';
import { size, titleOf, turns } from './story.ts';
import { t, term } from './words.ts';

export async function sessions(details: URLSearchParams): Promise<Child[]> {
  const filter = (['wrong', 'running'] as const).find((name) => name === details.get('filter')) ?? 'all';
  const answer = await ask('sessions', { filter, page: Number(details.get('page')) });
  const { all, wrong, running } = answer.counts;
  const filters: [string, string][] = [
    ['all', `${t('All', '全部')} ${all.toLocaleString()}`],
    ['wrong', `${t('Went wrong', '出过问题')} ${wrong.toLocaleString()}`],
    ['running', `${t('Running', '进行中')} ${running.toLocaleString()}`],
  ];
  const families = Map.groupBy(answer.rows, ({ parent }) => parent);
  const item = (row: Session): Child[] => {
    const below = (families.get(row.id) ?? []).map((subagent) =>
      beside('subagent', 'muted', way(subagent), facts(size(subagent))),
    );
    return [h('div', way(row), about(row), ...below), signs(row)];
  };
  const whenEmpty = {
    all: t('No sessions yet. Start one, and it shows here as it runs.', '还没有会话。开始一个，它会实时显示在这里。'),
    wrong: t('No session has gone wrong.', '没有会话出过问题。'),
    running: t('No session is running.', '没有正在进行的会话。'),
  }[filter];
  return [
    heading(
      t('Sessions', '会话'),
      t('What your agents did, and where Steersman stepped in.', '智能体做了什么，Steersman 在哪里出了手。'),
      segments('sessions', 'filter', filters, filter),
    ),
    card('', list((families.get(null) ?? []).map(item), whenEmpty)),
    pager(answer, 'sessions', details),
  ];
}

export async function session(details: URLSearchParams): Promise<Child[]> {
  const [page, moment, mark] = ['page', 'moment', 'mark'].map((name) =>
    details.has(name) ? Number(details.get(name)) : null,
  );
  const answer = await ask('session', { id: details.get('id'), spot: { page, moment, mark }, width: chartWidth() });
  const { parent } = answer.session;
  return [
    parent
      ? link(t('← The session that started this subagent', '← 启动这个子智能体的会话'), 'session', { id: parent })
      : null,
    heading(titleOf(answer.session), about(answer.session), signs(answer.session)),
    ...turns(answer, moment ? `moment-${moment}` : `mark-${mark}`),
    pager(answer, 'session', details),
    answer.calls.length > 0 && controlLoop(answer.chart, answer.calls),
  ];
}

function way(row: Session): HTMLElement {
  return link(titleOf(row), 'session', { id: row.id });
}

function about(row: Session): HTMLElement {
  return facts(projectName(row.project), time(row.seen), size(row));
}

function signs({ helps, isRunning, wentWrong }: Session): HTMLElement {
  const symbols = HELPS.filter((help) => helps.includes(help)).map((help) => {
    const { title } = headline(help);
    return set(h(`span.symbol.${help}`, icon(help)), { title, role: 'img', ariaLabel: title });
  });
  return h('div.row', ...symbols, wentWrong && badge('wrong'), isRunning && badge('running'));
}

function controlLoop(svg: string, calls: Call[]): HTMLElement {
  const rows = calls.map(({ number, summary, outcome, pHat, mode }) => [
    String(number),
    h('code', summary),
    term(outcome),
    pHat.toFixed(2),
    term(mode),
  ]);
  return fold(
    'control',
    t('Technical details: the control loop’s figures', '技术细节：控制回路的数据'),
    chart(
      t('Estimated chance that the next call fails. Dots are failures.', '下一次调用失败的估计概率。圆点表示失败。'),
      svg,
    ),
    card(
      '',
      table(
        [
          '#',
          t('Call', '调用'),
          t('Outcome', '结果'),
          t('Chance of failure (pHat)', '失败概率（pHat）'),
          t('Mode', '模式'),
        ],
        rows,
      ),
    ),
  );
}

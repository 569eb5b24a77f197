// The first page: what Steersman has done, what needs a person, and whether it is worth keeping.

import { type Answer, ask, type Heard, type Help, type Report } from './api.ts';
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
import { lossTitle, rescue } from './remarks.ts';
import { ago, counted, t, term } from './words.ts';

export async function overview(details: URLSearchParams): Promise<Child[]> {
  const days = daysOf(details);
  const answer = await ask('overview', { days, width: chartWidth() });
  const { hosts, latest, report } = answer;
  const needs = needsOf(answer);
  const attention = needs.length > 0 && card(t('Needs you', '需要你处理'), list(needs, ''));
  if (report.days.length === 0 && latest.length === 0 && hosts.every(({ at }) => !at)) return welcome(attention);

  const quiet = t(
    'It has not had to step in. Steersman stays silent while all goes well.',
    '还不需要它出手。一切顺利时，Steersman 保持安静。',
  );
  return [
    heading(
      t('What Steersman did for you', 'Steersman 为你做了什么'),
      facts(...hosts.map(lastHeard)),
      period('overview', days),
    ),
    h('div.tiles', ...HELPS.map((help) => tile(help, report, days))),
    attention,
    latest.length > 0 && chart(t('Day by day', '每日情况'), answer.chart, ...HELPS.map((help) => headline(help).title)),
    h('div.columns', card(t('Lately', '最近'), list(latest.map(occasion), quiet)), worth(report, days)),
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

function lastHeard({ host, at, silence }: Heard): HTMLElement {
  const state = at ? t(`last heard ${ago(at)}`, `最近活动：${ago(at)}`) : t('not heard yet', '尚无活动');
  return h('span', h(silence ? 'span.warn' : 'span.good', '● '), `${host} ${state}`);
}

function worth(report: Report, days: number): HTMLElement {
  const stepped = Object.values(report.helped).reduce((sum, count) => sum + count, 0);
  const sessions = total(report, 'sessions');
  // A token is roughly four characters.
  const tokens = Math.round(total(report, 'characters') / 4 / Math.max(sessions, 1)).toLocaleString();
  const [times, over] = [counted(stepped, 'time', '次'), counted(sessions, 'session', '个会话')];
  const point = (label: string, text: string): Child[] => [h('dt', label), h('dd', ...prose(text))];
  return card(
    t('Is it worth keeping?', '值得留着吗？'),
    h(
      'dl',
      ...point(t('What you got', '你得到了'), t(`It helped ${times} in ${over}.`, `在 ${over}中帮了 ${times}。`)),
      ...point(
        t('What it cost', '代价'),
        t(
          `Its messages to the agent came to about ${tokens} tokens a session, besides its fixed tool descriptions.`,
          `它给智能体的消息每个会话约 ${tokens} 个 token，固定的工具说明另计。`,
        ),
      ),
      ...point(t('Do lessons help?', '经验有用吗？'), conclusion(report.effect)),
    ),
    link(t('See the figures →', '查看数据 →'), 'figures', { days: String(days) }),
  );
}

/** The most pressing first. */
function needsOf({ losses, hosts, problems, proposals, report }: Answer<'overview'>): Child[][] {
  const warning = (...children: Child[]): Child[] => [beside('warning', 'warn', ...children)];
  const loss = ({ id, at, moment, session, title }: (typeof losses)[number]): Child[] => {
    const origin =
      session && link(title || t('Its session', '所在会话'), 'session', { id: session, moment: String(id) });
    return [beside('warning', 'bad', ...prose(lossTitle(moment)), facts(origin, time(at))), rescue(moment)];
  };
  const waiting = t(`${counted(proposals, 'proposal', '')} to accept or reject`, `${proposals} 个提案等你决定`);
  return [
    ...losses.map(loss),
    ...hosts.filter(({ silence }) => silence).map((heard) => warning(...silenceOf(heard))),
    ...problems.map(({ what, at }) => warning(...prose(what), facts(time(at)))),
    ...report.worstLessons.map(({ title, path, standing }) =>
      warning(
        link(title, 'lesson', { path }),
        facts(t('A doubtful lesson: correct it or archive it', '可疑的经验：请修改或归档'), term(standing)),
      ),
    ),
    ...report.regressedSkills.map(({ name }) =>
      warning(
        link(name, 'skill', { name }),
        facts(t('This skill does worse since its last change: roll it back?', '这个技能上次修改后变差了：要回滚吗？')),
      ),
    ),
    ...(proposals > 0 ? [[beside('proposals', 'accent', link(waiting, 'proposals'))]] : []),
  ];
}

function silenceOf({ host, at, silence }: Heard): Child[] {
  const what = at
    ? t(`${host} has gone silent: it was last heard ${ago(at)}`, `${host} 没有动静了：最近一次活动是${ago(at)}`)
    : t(`${host} is connected, but nothing has come from it`, `${host} 已连接，但还没有收到任何事件`);
  const advice =
    silence === 'sinceItsHooksChanged'
      ? t('Its hooks have changed. Approve them again in `/hooks`.', '它的钩子有改动，请在 `/hooks` 中重新批准。')
      : t(
          'If you have used it since, `steersman doctor` says why.',
          '如果你此后用过它，`steersman doctor` 会说明原因。',
        );
  return [what, h('div.muted', ...prose(advice))];
}

function welcome(attention: Child): Child[] {
  const step = (title: string, text: string): HTMLElement =>
    h('li', h('strong', title), h('div.muted', ...prose(text)));
  const steps = h(
    'ol.steps',
    step(
      t('Connect your agent', '连接你的智能体'),
      t(
        'Restart DSH after adding the plugin, or run `steersman connect claude` or `steersman connect codex`.',
        '添加插件后重启 DSH，或运行 `steersman connect claude`、`steersman connect codex`。',
      ),
    ),
    step(
      t('Work as you always do', '照常工作'),
      t(
        'Your first session shows here by itself. If it does not, run `steersman doctor`.',
        '第一个会话会自动出现在这里。如果没有，请运行 `steersman doctor`。',
      ),
    ),
    step(
      t('Give it a head start', '让它先学起来'),
      t('`steersman learn` finds the fixes in your past sessions.', '`steersman learn` 会从过去的会话中找出修复方法。'),
    ),
  );
  const promise = (help: Help): HTMLElement =>
    h(
      'div.card.tile',
      h('span.label', h(`span.${help}`, icon(help)), headline(help).title),
      h('span.muted', headline(help).meaning),
    );
  return [
    heading(t('Welcome aboard', '欢迎使用'), t('No session has reached Steersman yet.', '还没有会话到达 Steersman。')),
    card(t('What to do next', '接下来做什么'), steps),
    attention,
    h('h2', t('What this page will count', '这一页会统计什么')),
    h('div.tiles', ...HELPS.map(promise)),
  ];
}

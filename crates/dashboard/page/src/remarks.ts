// What each mark and moment of a session means, in plain words.

import type { Call, Check, Fate, Mark, Moment, MomentOf, Placed } from './api.ts';
import { badge, beside, type Child, fold, h, link, primary, prose } from './dom.ts';
import { code, gist, named } from './helps.ts';
import type { Icon } from './icons.ts';
import { undoButton } from './undo.ts';
import { t } from './words.ts';

/** The guard's own name for a rule, which stays in the exact text. */
const RULE_ID = /\s*[(（](?:rule|规则) [\w-]+[)）]/g;

function note(symbol: Icon, tone: string, title: string, ...children: Child[]): HTMLElement {
  const element = beside(symbol, tone, h('strong', ...prose(title)), ...children);
  element.classList.add('note');
  return element;
}

function lines(text: string): HTMLElement[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => h('p', ...prose(line)));
}

/** A rule's reminders are messages to the agent. Its objections are worded for the user. */
export function isForTheAgent({ text }: Mark): boolean {
  return text.startsWith('Steersman');
}

/** A host that asks by itself does not tell of a yes, but the call that ran does. */
export function fateOf(own: Placed[], call?: Call): Fate | undefined {
  const answer = own.map(({ moment }) => moment).findLast((moment) => moment.kind === 'answer')?.answer;
  return answer ?? (call && (call.outcome === 'refusal' ? 'notGranted' : 'approved'));
}

/** What we said and why. Marks that are only bookkeeping give nothing. */
export function remark(mark: Mark, own: Moment[], fate?: Fate): HTMLElement | null {
  const { id, kind, reason, text } = mark;
  const exact = fold(`text-${id}`, t('The exact message', '消息原文'), h('pre', text));
  switch (kind) {
    case 'hold':
      return note(
        'held',
        'held',
        t('Steersman held the turn, and sent the agent back to work', 'Steersman 拦下了这一轮，让智能体继续处理'),
        ...whyHeld(reason, own),
        exact,
      );
    case 'unverified':
      return note(
        'warning',
        'bad',
        t('The turn ended unverified: check the result yourself', '这一轮结束时未通过验证：请自行检查结果'),
        ...lines(reason),
      );
    case 'ask':
      return objection(t('This call needed your approval', '这次调用需要你批准'), text, fate);
    case 'rule':
      return isForTheAgent(mark)
        ? note(
            'rules',
            'accent',
            t('Told the agent of your rule', '向智能体提示了你的规则'),
            ...lines(text.replace(/^Steersman: /, '')),
          )
        : objection(t('One of your rules applied', '触发了你的一条规则'), text, fate);
    case 'recall':
      return note('lessons', 'accent', whyRecalled(reason), ...lines(lessonsIn(text)), exact);
    case 'withheld':
      return note(
        'lessons',
        'muted',
        t('Kept a lesson back, to measure whether lessons help', '为测量经验是否有用，这次没有给出经验'),
      );
    case 'learn':
      return note(
        'lessons',
        'accent',
        t('Learnt this for next time', '记下了这一点，供下次使用'),
        ...lines(text.split('\n\n')[0] ?? ''),
      );
    case 'invite':
      return note('lessons', 'muted', t('Asked the agent to save your correction', '请智能体保存你的纠正'), exact);
    case 'notice':
      return note('warning', 'muted', whyNoticed(reason), exact);
    case 'warn':
      return note('sessions', 'muted', whyAdvised(reason), exact);
    default:
      return null;
  }
}

function whyHeld(reason: string, own: Moment[]): HTMLElement[] {
  const claims = own.filter((moment) => moment.kind === 'claim').filter(({ claim }) => claim);
  if (claims.length === 0) return lines(t(`Why: ${reason}`, `原因：${reason}`));
  return claims.flatMap(({ claim, evidence, inChinese }) =>
    lines(
      t(`The agent said: “${claim}”\nBut ${evidence}`, `智能体说：“${claim}”\n但记录显示：${inChinese ?? evidence}`),
    ),
  );
}

function objection(title: string, text: string, fate?: Fate): HTMLElement {
  const answer = fate ? answerOf(fate) : t('No answer yet.', '尚未答复。');
  return note('stopped', 'stopped', title, ...lines(text.replaceAll(RULE_ID, '')), h('p.answer', answer));
}

function answerOf(fate: Fate): string {
  return {
    approved: t('You approved it.', '你批准了。'),
    permitted: t('You had allowed this call, so it ran.', '你已放行这次调用，所以它执行了。'),
    ranUnasked: t('No one could be asked, and your settings let it run.', '无法询问任何人，按你的设置它执行了。'),
    denied: t('You said no, so it did not run.', '你拒绝了，所以它没有执行。'),
    blocked: t('It was blocked, and did not run.', '它被拦截，没有执行。'),
    unanswered: t('No one could be asked, so it did not run.', '无法询问任何人，所以它没有执行。'),
    notGranted: t('It was not approved, and did not run.', '它未获批准，没有执行。'),
  }[fate];
}

/** A recall without the wrapping that is there for the model. */
function lessonsIn(message: string): string {
  const bodies = [...message.matchAll(/^<lesson [^\n]*\n(.*?)\n<\/lesson>$/gms)].map(([, body]) => body);
  return bodies.length > 0 ? bodies.join('\n') : message.replace(/^Steersman: (?:.*\n)?/, '');
}

function whyRecalled(reason: string): string {
  const reasons = new Map([
    ['failure', t('This error was known, so the agent was given its lesson', '这是已知错误，已把相应经验告诉智能体')],
    ['command', t('This command has failed before, so the agent was warned', '这条命令以前失败过，已提醒智能体')],
    ['briefing', t('Told the agent how this project is run', '把本项目的运行方法告诉了智能体')],
    ['compaction', t('Gave again the lessons that the agent had forgotten', '再次给出了智能体已遗忘的经验')],
  ]);
  return reasons.get(reason) ?? t('Gave the agent lessons that match your prompt', '把与提问相关的经验告诉了智能体');
}

function whyNoticed(reason: string): string {
  const reasons = new Map([
    ['repeat', t('The agent was repeating itself, and was told so', '智能体在重复同一调用，已提醒')],
    ['cycle', t('The agent was going round in circles, and was told so', '智能体在原地打转，已提醒')],
    ['reverted-edits', t('The agent kept undoing its own edits, and was told so', '智能体反复撤回自己的修改，已提醒')],
    [
      'stalled-polling',
      t('The agent was waiting on something that had stalled, and was told so', '智能体在等待已停滞的任务，已提醒'),
    ],
    ['recurring-error', t('One error kept coming back, and the agent was told so', '同一错误反复出现，已提醒智能体')],
    ['stop', t('After many failures, the agent was told to stop and report', '多次失败后，已让智能体停下并汇报')],
  ]);
  return reasons.get(reason) ?? t('Advised the agent on how carefully to go on', '就接下来该多谨慎给了智能体建议');
}

function whyAdvised(reason: string): string {
  const reasons = new Map([
    ['lost-work', t('Told the agent of the loss', '把这次丢失告诉了智能体')],
    ['undone', t('Told the agent that you took changes back', '告诉智能体你撤销了改动')],
    ['allowed', t('Told the agent that you allow the call', '告诉智能体你已放行该调用')],
    ['forgotten', t('Told the agent that you withdrew a lesson', '告诉智能体你撤回了一条经验')],
    ['claimed-write', t('A file that a tool said it wrote is not there', '工具声称写入的文件并不存在')],
  ]);
  return reasons.get(reason) ?? t('Gave the agent advice on this call', '就这次调用给了智能体建议');
}

/** A moment that stands by itself, in the light of those that came `later`. */
export function report(moment: Moment, later: Moment[]): HTMLElement | null {
  switch (moment.kind) {
    case 'answer':
      return note('stopped', 'muted', code(moment.call), h('p', answerOf(moment.answer)));
    case 'changed':
      return moment.lost.count > 0 ? loss(moment, later) : null;
    case 'reused':
      return note('reused', 'reused', gist(moment));
    case 'undone':
      return note(
        'restored',
        'restored',
        gist(moment),
        h('p', link(t('See the changes', '查看改动'), 'snapshot', { root: moment.root, id: moment.snapshot })),
      );
    case 'receipt':
      return receipt(moment);
    default:
      return null;
  }
}

export function lossTitle({ call, lost }: MomentOf<'changed'>): string {
  return t(`${code(call)} removed or replaced your ${named(lost)}`, `${code(call)} 删除或覆盖了你的 ${named(lost)}`);
}

/** Brings back what was lost, and nothing else. */
export function rescue({ root, snapshot }: MomentOf<'changed'>): HTMLElement {
  return primary(undoButton(t('Bring it back…', '找回…'), { root, id: snapshot, only: [], lost: true }));
}

function loss(moment: MomentOf<'changed'>, later: Moment[]): HTMLElement {
  const restored = later.flatMap((next) => (next.kind === 'undone' ? next.restored.names : []));
  if (moment.lost.names.every((name) => restored.includes(name)))
    return note('warning', 'muted', lossTitle(moment), h('p', t('You have brought that back.', '你已经找回了。')));
  const comfort = t(
    'Git cannot restore that, but a snapshot was taken first.',
    'Git 无法恢复这些内容，但事先已保存了快照。',
  );
  return note('warning', 'bad', lossTitle(moment), h('p', comfort), h('p', rescue(moment)));
}

function receipt({ changed, checks, concerns }: MomentOf<'receipt'>): HTMLElement {
  const check = ({ command, outcome, fresh }: Check): HTMLElement =>
    h(
      'p',
      badge(outcome),
      ' ',
      h('code', command),
      !fresh && h('span.muted', t(' · the code has changed since', ' · 此后代码又有改动')),
    );
  const files =
    changed.count > 0
      ? t(`Changed ${named(changed)}`, `改动了 ${named(changed)}`)
      : t('No file changed', '没有文件改动');
  const element = beside(
    'receipt',
    'muted',
    h('strong', t('Receipt', '回执')),
    h('p', ...prose(files)),
    ...checks.map(check),
    ...concerns.map((concern) => h('p.warn', ...prose(concern))),
  );
  element.classList.add('receipt');
  return element;
}

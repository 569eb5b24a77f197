// What each mark and moment of a session means, in plain words.

import type { Fate, Mark, Moment, MomentOf } from './api.ts';
import { badge, beside, type Child, fold, h, lines, link, prose } from './dom.ts';
import { code, gist } from './helps.ts';
import type { Icon } from './icons.ts';
import { lossState, lossTitle, rescue } from './losses.ts';
import { receipt } from './receipt.ts';
import { t } from './words.ts';

/** What became of an objection. It is `open` while its turn goes on, and `dropped` if that ended with no word of it. */
export type Outcome = Fate | 'open' | 'dropped';

function note(symbol: Icon, tone: string, title: string, ...children: Child[]): HTMLElement {
  const element = beside(symbol, tone, h('strong', ...prose(title)), ...children);
  element.classList.add('note');
  return element;
}

/** What we said and why. Marks that are only bookkeeping give nothing. Only an objection has an `outcome`. */
export function remark(mark: Mark, own: Moment[], outcome?: Outcome): HTMLElement | null {
  const { id, kind, reason, account, text } = mark;
  const exact = fold(`text-${id}`, t('page-remarks-the-exact-message'), h('pre', text));
  switch (kind) {
    case 'hold':
      return note('held', 'held', t('page-mark-hold'), ...whyHeld(account, own), exact);
    case 'unverified':
      return note('warning', 'bad', t('page-mark-unverified'), ...lines(account));
    case 'ask':
      return objection(t('page-mark-ask'), account, outcome ?? 'open');
    case 'rule':
      return outcome
        ? objection(t('page-mark-rule-objected'), account, outcome)
        : note('rules', 'accent', t('page-mark-rule-told'), ...lines(account), exact);
    case 'recall':
      return note('lessons', 'accent', whyRecalled(reason), ...lines(account), exact);
    case 'withheld':
      return note('lessons', 'muted', t('page-mark-withheld'));
    case 'learn':
      return note('lessons', 'accent', t('page-mark-learn'), ...lines(account));
    case 'invite':
      return note('lessons', 'muted', t('page-mark-invite'), exact);
    case 'notice':
      return note('warning', 'muted', whyNoticed(reason), exact);
    case 'warn':
      return advice(mark, exact);
    default:
      return null;
  }
}

function whyHeld(account: string, own: Moment[]): HTMLElement[] {
  const claims = own.filter((moment) => moment.kind === 'claim').filter(({ claim }) => claim);
  if (claims.length === 0) return lines(account);
  return claims.flatMap(({ claim, evidence }) => [
    h('p', t('page-claim-said', { claim })),
    ...lines(t('page-claim-denied', { evidence })),
  ]);
}

function objection(title: string, account: string, outcome: Outcome): HTMLElement {
  return note('stopped', 'stopped', title, ...lines(account), h('p.answer', answerOf(outcome)));
}

function answerOf(fate: Outcome): string {
  return {
    open: t('page-answer-open'),
    dropped: t('page-answer-dropped'),
    approved: t('page-answer-approved'),
    permitted: t('page-answer-permitted'),
    ranUnasked: t('page-answer-ran-unasked'),
    denied: t('page-answer-denied'),
    blocked: t('page-answer-blocked'),
    unanswered: t('page-answer-unanswered'),
    notGranted: t('page-answer-not-granted'),
  }[fate];
}

function whyRecalled(reason: string): string {
  const reasons = new Map([
    ['failure', t('page-recall-at-failure')],
    ['command', t('page-recall-at-command')],
    ['briefing', t('page-recall-briefing')],
    ['compaction', t('page-recall-after-compaction')],
  ]);
  return reasons.get(reason) ?? t('page-recall-at-prompt');
}

function whyNoticed(reason: string): string {
  const reasons = new Map([
    ['repeat', t('page-notice-repeat')],
    ['cycle', t('page-notice-cycle')],
    ['reverted-edits', t('page-notice-reverted-edits')],
    ['stalled-polling', t('page-notice-stalled')],
    ['recurring-error', t('page-notice-recurring-error')],
    ['stop', t('page-notice-stop')],
  ]);
  return reasons.get(reason) ?? t('page-notice-other');
}

function advice({ reason, account }: Mark, exact: HTMLElement): HTMLElement {
  const reasons = new Map([
    ['lost-work', t('page-advice-lost-work')],
    ['undone', t('page-advice-undone')],
    ['allowed', t('page-advice-allowed')],
    ['forgotten', t('page-advice-forgotten')],
    ['claimed-write', t('page-advice-claimed-write')],
  ]);
  const title = reasons.get(reason);
  return note('sessions', 'muted', title ?? t('page-advice-other'), ...(title ? [] : lines(account)), exact);
}

/** A moment that stands by itself. */
export function report(moment: Moment): HTMLElement | null {
  switch (moment.kind) {
    case 'answer':
      return note('stopped', 'muted', code(moment.call), h('p', answerOf(moment.answer)));
    case 'changed':
      return moment.lost.count > 0 ? loss(moment) : null;
    case 'reused':
      return note('reused', 'reused', gist(moment));
    case 'undone':
      return note(
        'restored',
        'restored',
        gist(moment),
        moment.isTakenBack && h('p', badge('undone')),
        h('p', link(t('page-remarks-see-the-changes'), 'snapshot', { root: moment.root, id: moment.snapshot })),
      );
    case 'receipt':
      return receipt(moment);
    default:
      return null;
  }
}

function loss(moment: MomentOf<'changed'>): HTMLElement {
  const { call, lost, loss: present } = moment;
  return note(
    'warning',
    present?.state === 'open' ? 'bad' : 'muted',
    lossTitle(call, lost),
    ...lines(lossState(moment)),
    rescue(moment),
  );
}

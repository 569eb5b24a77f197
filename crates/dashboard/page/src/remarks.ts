// What each mark and moment of a session means, in plain words.

import type { Fate, Mark, Moment, MomentOf } from './api.ts';
import { beside, type Child, fold, h, lines, link, prose } from './dom.ts';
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
      return note(
        'held',
        'held',
        t('page-remarks-steersman-held-turn-sent'),
        ...whyHeld(account, own),
        exact,
      );
    case 'unverified':
      return note(
        'warning',
        'bad',
        t('page-remarks-turn-ended-unverified'),
        ...lines(account),
      );
    case 'ask':
      return objection(t('page-remarks-call-needed-approval'), account, outcome ?? 'open');
    case 'rule':
      return outcome
        ? objection(t('page-remarks-one-rules-applied'), account, outcome)
        : note('rules', 'accent', t('page-remarks-told-agent-rule'), ...lines(account), exact);
    case 'recall':
      return note('lessons', 'accent', whyRecalled(reason), ...lines(account), exact);
    case 'withheld':
      return note(
        'lessons',
        'muted',
        t('page-remarks-kept-lesson-back-measure'),
      );
    case 'learn':
      return note(
        'lessons',
        'accent',
        t('page-remarks-learnt-next-time'),
        ...lines(account),
      );
    case 'invite':
      return note('lessons', 'muted', t('page-remarks-asked-agent-save-correction'), exact);
    case 'notice':
      return note('warning', 'muted', whyNoticed(reason), exact);
    case 'warn':
      return note('sessions', 'muted', whyAdvised(reason), exact);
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
    approved: t('page-remarks-you-approved-it'),
    permitted: t('page-remarks-had-allowed-call-ran'),
    ranUnasked: t('page-remarks-no-one-could-asked'),
    denied: t('page-remarks-said-no-did-not'),
    blocked: t('page-remarks-blocked-did-not-run'),
    unanswered: t('page-remarks-no-one-could-be-asked-so'),
    notGranted: t('page-remarks-not-approved-did-not'),
  }[fate];
}

function whyRecalled(reason: string): string {
  const reasons = new Map([
    ['failure', t('page-remarks-error-known-agent-given')],
    ['command', t('page-remarks-command-failed-before-agent')],
    ['briefing', t('page-remarks-told-agent-how-project')],
    ['compaction', t('page-remarks-gave-again-lessons-agent')],
  ]);
  return reasons.get(reason) ?? t('page-remarks-gave-agent-lessons-match');
}

function whyNoticed(reason: string): string {
  const reasons = new Map([
    ['repeat', t('page-remarks-agent-repeating-itself-told')],
    ['cycle', t('page-remarks-agent-going-round-circles')],
    ['reverted-edits', t('page-remarks-agent-kept-undoing-own')],
    [
      'stalled-polling',
      t('page-remarks-agent-waiting-something-had'),
    ],
    ['recurring-error', t('page-remarks-one-error-kept-coming')],
    ['stop', t('page-remarks-after-many-failures-agent')],
  ]);
  return reasons.get(reason) ?? t('page-remarks-advised-agent-how-carefully');
}

function whyAdvised(reason: string): string {
  const reasons = new Map([
    ['lost-work', t('page-remarks-told-agent-loss')],
    ['undone', t('page-remarks-told-agent-took-changes')],
    ['allowed', t('page-remarks-told-agent-allow-call')],
    ['forgotten', t('page-remarks-told-agent-withdrew-lesson')],
    ['claimed-write', t('page-remarks-file-tool-said-wrote')],
  ]);
  return reasons.get(reason) ?? t('page-remarks-gave-agent-advice-call');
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
  return note('warning', present?.state === 'open' ? 'bad' : 'muted', lossTitle(call, lost), ...lines(lossState(moment)), rescue(moment));
}

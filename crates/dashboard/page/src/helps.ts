// The four ways in which Steersman is of use, and the moments behind each.

import { ask, type Files, type Help, type Moment, type Occasion, type Report } from './api.ts';
import { badge, beside, card, type Child, facts, h, heading, link, list, pager, segments, time } from './dom.ts';
import { projectName } from './projects.ts';
import { t } from './words.ts';

export const HELPS: Help[] = ['stopped', 'restored', 'held', 'reused'];

interface Headline {
  title: string;
  meaning: string;
  figure: keyof Report['helped'];
}

export function headline(help: Help): Headline {
  const headlines: Record<Help, Headline> = {
    stopped: {
      title: t('page-mistakes-stopped'),
      meaning: t('page-mistakes-stopped-meaning'),
      figure: 'mistakesStopped',
    },
    restored: {
      title: t('page-work-brought-back'),
      meaning: t('page-work-brought-back-meaning'),
      figure: 'workBroughtBack',
    },
    held: {
      title: t('page-false-claims-held'),
      meaning: t('page-false-claims-held-meaning'),
      figure: 'falseClaimsHeld',
    },
    reused: {
      title: t('page-fixes-reused'),
      meaning: t('page-fixes-reused-meaning'),
      figure: 'fixesReused',
    },
  };
  return headlines[help];
}

export function daysOf(details: URLSearchParams): number {
  return Number(details.get('days')) || 30;
}

export function period(view: string, days: number): HTMLElement {
  const options = [7, 30, 90].map((count): [string, string] => [String(count), t('page-day-count', { count })]);
  return segments(view, 'days', options, String(days));
}

/** The first few names, each set as code. */
export function named({ names, count }: Files): string {
  const shown = names.slice(0, 4).map(code);
  const files = shown.join(t('page-comma'));
  return count > shown.length ? t('page-files-and-more', { files, count: count - shown.length }) : files;
}

/** A backtick in the text would end the code early. */
export function code(text: string): string {
  return `\`${text.replaceAll('`', '´')}\``;
}

/** A moment that helped, in one line. */
export function gist(moment: Moment): string {
  switch (moment.kind) {
    case 'answer':
      return t('page-stopped', { call: code(moment.call) });
    case 'claim':
      return moment.claim ? t('page-helps-held-the-claim', { claim: moment.claim }) : t('page-helps-held-a-claim');
    case 'reused':
      return moment.fix
        ? t('page-helps-cleared-with-fix', { fix: code(moment.fix) })
        : t('page-helps-cleared-after-lesson');
    case 'undone':
      if (moment.isRedo) return t('page-undo-taken-back');
      return moment.restored.count > 0
        ? t('page-brought-back', { restored: named(moment.restored) })
        : t('page-helps-an-undo-removed', { removed: named(moment.removed) });
    default:
      return '';
  }
}

/** It leads to its place in the session. An undo of what no session did leads to its snapshot. */
export function occasion({ id, at, help, moment, session, title, project }: Occasion): Child[] {
  const way =
    !session && moment.kind === 'undone'
      ? link(gist(moment), 'snapshot', { root: moment.root, id: moment.snapshot })
      : link(gist(moment), 'session', { id: session ?? '', moment: String(id) });
  return [
    beside(
      help ?? 'dot',
      help ?? 'muted',
      way,
      h('div.clipped', facts(time(at), project && projectName(project), title)),
    ),
    moment.kind === 'undone' && moment.isTakenBack && badge('undone'),
  ];
}

export async function helps(details: URLSearchParams): Promise<Child[]> {
  const [help, days] = [HELPS.find((name) => name === details.get('help')) ?? 'stopped', daysOf(details)];
  const answer = await ask('helps', { help, days, page: Number(details.get('page')) });
  const { title, meaning } = headline(help);
  return [
    heading(`${title} (${answer.total.toLocaleString()})`, meaning),
    card('', list(answer.rows.map(occasion), t('page-helps-none', { days }))),
    pager(answer, 'helps', details),
  ];
}

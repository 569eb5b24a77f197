// Work of the user's that a call has destroyed, and how that stands now.

import { ask, type Files, type MomentOf, type Occasion } from './api.ts';
import {
  beside,
  card,
  changer,
  type Child,
  facts,
  h,
  heading,
  link,
  list,
  pager,
  primary,
  prose,
  time,
} from './dom.ts';
import { code, named } from './helps.ts';
import { projectName } from './projects.ts';
import { undoButton } from './undo.ts';
import { t } from './words.ts';

export function lossTitle(call: string, files: Files): string {
  return t('page-loss-title', { call: code(call), files: named(files) });
}

export function lossState({ loss }: MomentOf<'changed'>): string {
  if (loss?.state === 'open') {
    const files = named(loss.files);
    return loss.canComeBack ? t('page-loss-open', { files }) : t('page-loss-unkept', { files });
  }
  const states = {
    back: t('page-loss-back'),
    rewritten: t('page-loss-rewritten'),
    gone: t('page-loss-gone'),
  };
  return loss ? states[loss.state] : '';
}

/** Brings back what was lost, and nothing else. */
export function rescue({ root, snapshot, loss }: MomentOf<'changed'>): Child {
  const canHelp = loss?.state === 'open' && loss.canComeBack;
  return canHelp && primary(undoButton(t('page-bring-back'), { root, id: snapshot, lost: true }));
}

export function lossRow({ id, at, moment, session, title, project }: Occasion): Child[] {
  if (moment.kind !== 'changed' || moment.loss?.state !== 'open') return [];
  const { call, root, snapshot, loss } = moment;
  const origin = session && link(title || t('page-its-session'), 'session', { id: session, moment: String(id) });
  const about = facts(
    origin,
    project && projectName(project),
    time(at),
    !loss.canComeBack && h('span', ...prose(lossState(moment))),
  );
  const dismiss = changer(t('page-dismiss'), () => ask('dismissLoss', { root, snapshot }));
  return [
    beside('warning', 'bad', ...prose(lossTitle(call, loss.files)), about),
    h('div.row', dismiss, rescue(moment)),
  ];
}

export async function losses(details: URLSearchParams): Promise<Child[]> {
  const answer = await ask('losses', { page: Number(details.get('page')) });
  return [
    heading(t('page-losses-title'), t('page-losses-about')),
    card('', list(answer.rows.map(lossRow), t('page-losses-none'))),
    pager(answer, 'losses', details),
  ];
}

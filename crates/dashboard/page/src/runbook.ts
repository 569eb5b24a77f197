// How a project is set up, tested and built, as each new session is told.

import { ask } from './api.ts';
import { card, type Child, facts, h, heading, link, list, outcomes, prose } from './dom.ts';
import { remover } from './editing.ts';
import { chosenProject, projectPicker } from './projects.ts';
import { t, term } from './words.ts';

export async function runbook(details: URLSearchParams): Promise<Child[]> {
  const project = chosenProject(details);
  const { lines, isGiven } = await ask('runbook', { project });
  const items = lines.map(({ job, run, isOnce, lesson, stamp }) => [
    h(
      'div',
      h('strong', term(job)),
      isOnce && h('span.muted', ' · ', t('page-runbook-once')),
      h('pre', run),
      facts(link(t('page-runbook-how-learnt'), 'lesson', { path: lesson.id.path }), outcomes(lesson.record)),
    ),
    remover(lesson.id.path, stamp),
  ]);
  const about = isGiven ? t('page-runbook-about') : t('page-runbook-off');
  const whenEmpty = t('page-runbook-none');
  return [
    heading(t('page-runbook'), h('span', ...prose(about)), project && projectPicker('runbook', project)),
    card('', list(items, whenEmpty)),
  ];
}

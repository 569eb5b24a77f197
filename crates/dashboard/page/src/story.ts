// Putting a session's calls, marks and moments in order, turn by turn.

import type { Call, Mark, MomentOf, Placed, Session, Story } from './api.ts';
import { badge, beside, type Child, facts, fold, h, link, prose, time } from './dom.ts';
import { named } from './helps.ts';
import { icon } from './icons.ts';
import { fateOf, isForTheAgent, remark, report } from './remarks.ts';
import { counted, t } from './words.ts';

/** This many uneventful calls in a row are folded into one line. */
const FOLDED_FROM = 4;

interface Entry {
  /** The call that it stands before, the mark that it follows, and its own turn among those. */
  place: [number, number, number];
  element: HTMLElement;
  /** The names by which an address can lead to it. */
  anchors: string[];
  role?: 'prompt' | 'uneventful';
}

export function titleOf({ title, parent }: Session): string {
  return title || (parent ? t('A subagent', '子智能体') : t('A session without a prompt', '没有提问的会话'));
}

export function size({ calls, failures }: Session): string {
  return counted(calls, 'call', '次调用') + (failures > 0 ? t(`, ${failures} failed`, `，${failures} 次失败`) : '');
}

/** A card for each turn. The entry with the anchor `sought` stands out. */
export function turns(story: Story, sought: string): HTMLElement[] {
  const entries = entriesOf(story).toSorted(({ place: a }, { place: b }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
  const found = entries.find(({ anchors }) => anchors.includes(sought))?.element;
  found?.classList.add('sought');
  found?.setAttribute('tabindex', '-1');
  return split(entries, ({ role }) => role === 'prompt').map((turn) => h('section.card.turn', ...folded(turn)));
}

/** Begins a new group at each entry that `begins` one. */
function split(entries: Entry[], begins: (entry: Entry, previous: Entry) => boolean): Entry[][] {
  const starts = entries.flatMap((entry, at) => (at === 0 || begins(entry, entries[at - 1] ?? entry) ? [at] : []));
  return starts.map((start, at) => entries.slice(start, starts[at + 1]));
}

function folded(turn: Entry[]): HTMLElement[] {
  return split(turn, (entry, previous) => entry.role !== 'uneventful' || previous.role !== 'uneventful').flatMap(
    (run) => {
      const elements = run.map(({ element }) => element);
      const label = t(`${run.length} uneventful calls`, `${run.length} 次平常的调用`);
      return run.length < FOLDED_FROM ? elements : [fold(`calls-${run[0]?.place[0]}`, label, ...elements)];
    },
  );
}

function entriesOf(story: Story): Entry[] {
  const { calls, marks, moments, subagents } = story;
  const told = new Set<Placed>();
  const ofMark = (mark: Mark): Entry[] => {
    // A claim and an answer are told as a part of the hold or the question that they belong to.
    const own = moments.filter((placed) => belongsTo(placed, mark));
    for (const placed of own) told.add(placed);
    const call = calls.find(({ number }) => number + 1 === mark.before);
    const element = remark(
      mark,
      own.map(({ moment }) => moment),
      fateOf(own, call),
    );
    const anchors = [`mark-${mark.id}`, ...own.map(({ id }) => `moment-${id}`)];
    return element ? [{ place: [mark.before, mark.id, 0], element, anchors }] : [];
  };
  const ofMoment = (placed: Placed): Entry[] => {
    const { id, at, before, mark, moment } = placed;
    const shared = { place: [before, mark, id] satisfies Entry['place'], anchors: [`moment-${id}`] };
    // A host may not tell what a subagent was asked.
    if (moment.kind === 'prompt' && moment.text)
      return [{ ...shared, role: 'prompt', element: prompt(moment.text, at, story.session) }];
    const later = moments.filter((other) => other.id > id).map((other) => other.moment);
    const element = told.has(placed) ? null : report(moment, later);
    return element ? [{ ...shared, element }] : [];
  };
  const ofCall = (call: Call): Entry => {
    const change = moments.find(
      ({ before, moment }) => before === call.number + 1 && moment.kind === 'changed',
    )?.moment;
    const isUneventful = !change && ['success', 'unknown'].includes(call.outcome);
    const element = callLine(call, change?.kind === 'changed' ? change : undefined);
    return { place: [call.number, Infinity, 0], element, anchors: [], ...(isUneventful && { role: 'uneventful' }) };
  };
  const ofSubagent = (subagent: Session): Entry[] => {
    const earlier = moments.findLast(({ at }) => Date.parse(at) <= Date.parse(subagent.started));
    if (!earlier) return [];
    return [{ place: [earlier.before, Number.MAX_SAFE_INTEGER, 0], element: subagentLine(subagent), anchors: [] }];
  };
  return [
    ...marks.flatMap(ofMark),
    ...moments.flatMap(ofMoment),
    ...calls.map(ofCall),
    ...subagents.flatMap(ofSubagent),
  ];
}

function belongsTo({ before, mark: after, moment }: Placed, mark: Mark): boolean {
  if (moment.kind === 'claim') return after === mark.id;
  const isObjection = mark.kind === 'ask' || (mark.kind === 'rule' && !isForTheAgent(mark));
  return moment.kind === 'answer' && isObjection && before === mark.before;
}

function prompt(text: string, at: string, { parent }: Session): HTMLElement {
  return h(
    'div.prompt',
    facts(parent ? t('Its task', '它的任务') : t('You asked', '你的提问'), time(at)),
    h('p', text),
  );
}

function callLine({ summary, outcome, error }: Call, change?: MomentOf<'changed'>): HTMLElement {
  const signs = { success: 'success', failure: 'failure', refusal: 'stopped', unknown: 'dot', pending: 'dot' } as const;
  const files: Child[] = change
    ? [
        ...prose(t(`Changed ${named(change.files)} · `, `改动了 ${named(change.files)} · `)),
        link(t('See the changes', '查看改动'), 'snapshot', { root: change.root, id: change.snapshot }),
      ]
    : [];
  return h(
    'div.call',
    h(`span.${outcome}`, icon(signs[outcome])),
    h('div', h('code', summary), error && h('div.bad', error), files.length > 0 && h('div.muted', ...files)),
    outcome !== 'success' && outcome !== 'unknown' && badge(outcome),
  );
}

function subagentLine(subagent: Session): HTMLElement {
  const way = link(titleOf(subagent), 'session', { id: subagent.id });
  return beside(
    'subagent',
    'muted',
    way,
    facts(t('Handed to a subagent', '交给了子智能体'), size(subagent), subagent.wentWrong && badge('wrong')),
  );
}

import { ask } from './api.js';
import { badge, button, card, changer, diff, facts, h, heading, history, link, list, outcomes, pager, rendered, } from './dom.js';
import { projectName } from './projects.js';
import { t, when } from './words.js';
export async function skills(details) {
    const answer = await ask('skills', { page: Number(details.get('page')) });
    const items = answer.rows.map((row) => [
        h('div', link(row.id.name, 'skill', { name: row.id.name, project: row.id.project ?? '' }), h('div', row.description), usage(row)),
        badge(row.status),
    ]);
    const whenEmpty = t('page-skills-none');
    return [
        heading(`${t('page-skills')} (${answer.total})`, t('page-skills-about')),
        card('', list(items, whenEmpty)),
        pager(answer, 'skills', details),
    ];
}
function usage({ id, uses, lastUsedAt, daysUntilStale, errors }) {
    return facts(projectName(id.project), t('page-uses', { uses }), lastUsedAt && t('page-last-on', { lastUsedAt: when(lastUsedAt) }), daysUntilStale !== null && t('page-skills-days-until-stale', { daysUntilStale }), ...errors.map((error) => h('span.bad', t('page-skill-ignored', { error }))));
}
export async function skill(details) {
    const id = { name: details.get('name') ?? '', project: details.get('project') || null };
    const answer = await ask('skill', { skill: id });
    const [{ status, description }, shown] = [answer.skill, { skill: id, stamp: answer.stamp }];
    const pin = changer(t('page-pin'), () => ask('pinSkill', { ...shown, pinned: true }));
    const inUse = [pin, changer(t('page-archive'), () => ask('archiveSkill', shown))];
    const controls = {
        active: inUse,
        stale: inUse,
        pinned: [changer(t('page-unpin'), () => ask('pinSkill', { ...shown, pinned: false }))],
        archived: [changer(t('page-restore'), () => ask('restoreSkill', { ...shown, version: null }))],
        foreign: [],
    }[status];
    const versionControls = ({ number: version }) => {
        const changes = h('div');
        const compare = button(t('page-changes-since'), async () => changes.replaceChildren(diff(await ask('skillDiff', { skill: id, version }))));
        return [
            h('div.row', compare, changer(t('page-roll-back'), () => ask('restoreSkill', { ...shown, version }))),
            changes,
        ];
    };
    return [
        heading(id.name, usage(answer.skill), badge(status), ...controls),
        h('p', description),
        card('', rendered(answer.html, 'markdown')),
        status !== 'foreign' && card(t('page-lessons-has-it-helped'), outcomes(answer.record)),
        status !== 'foreign' && history(answer.versions, versionControls),
    ];
}
export async function proposals(details) {
    const answer = await ask('proposals', { page: Number(details.get('page')) });
    const whenEmpty = t('page-no-proposals');
    return [
        heading(t('page-proposals'), t('page-proposals-about')),
        answer.total === 0 && card('', list([], whenEmpty)),
        ...answer.rows.map(proposal),
        pager(answer, 'proposals', details),
    ];
}
function proposal({ id, project, createdAt, state, title, reason, evidence, patch }) {
    return card(title, facts(badge(state), when(createdAt)), h('p', reason), ...evidence.map((line) => facts(line)), diff(patch), state === 'open' &&
        h('div.row', changer(t('page-accept'), () => ask('decide', { id, project, accept: true })), changer(t('page-reject'), () => ask('decide', { id, project, accept: false }))));
}

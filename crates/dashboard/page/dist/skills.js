import { ask } from './api.js';
import { badge, button, card, changer, diff, facts, h, heading, history, link, list, outcomes, pager, rendered, } from './dom.js';
import { t, when } from './words.js';
export async function skills(details) {
    const answer = await ask('skills', { page: Number(details.get('page')) });
    const items = answer.rows.map((row) => [
        h('div', link(row.name, 'skill', { name: row.name }), h('div', row.description), usage(row)),
        badge(row.status),
    ]);
    const whenEmpty = t('No skills yet. The agent writes one after a hard-won success, or when you ask it to.', '还没有技能。智能体在攻克难题后，或在你要求时，会写下技能。');
    return [
        heading(`${t('Skills', '技能')} (${answer.total})`, t('Procedures that the agent has written down for itself.', '智能体为自己写下的操作流程。')),
        card('', list(items, whenEmpty)),
        pager(answer, 'skills', details),
    ];
}
function usage({ uses, lastUsedAt, daysUntilStale, errors }) {
    return facts(t(`uses: ${uses}`, `使用 ${uses} 次`), lastUsedAt && t(`last on ${when(lastUsedAt)}`, `最近 ${when(lastUsedAt)}`), daysUntilStale !== null && t(`days until stale: ${daysUntilStale}`, `${daysUntilStale} 天后闲置`), ...errors.map((error) => h('span.bad', t('DSH ignores it: ', 'DSH 会忽略它：'), error)));
}
export async function skill(details) {
    const answer = await ask('skill', { name: details.get('name') });
    const { name, status } = answer;
    const pin = changer(t('Pin', '固定'), 'pinSkill', { name, pinned: true });
    const inUse = [pin, changer(t('Archive', '归档'), 'archiveSkill', { name })];
    const controls = {
        active: inUse,
        stale: inUse,
        pinned: [changer(t('Unpin', '取消固定'), 'pinSkill', { name, pinned: false })],
        archived: [changer(t('Restore', '恢复'), 'restoreSkill', { name })],
        foreign: [],
    }[status];
    const versionControls = ({ number: version }) => {
        const changes = h('div');
        const compare = button(t('Changes since', '此后的改动'), async () => changes.replaceChildren(diff(await ask('skillDiff', { name, version }))));
        return [h('div.row', compare, changer(t('Roll back', '回滚'), 'restoreSkill', { name, version })), changes];
    };
    return [
        heading(name, usage(answer), badge(status), ...controls),
        h('p', answer.description),
        card('', rendered(answer.html, 'markdown')),
        status !== 'foreign' && card(t('Has it helped?', '它有用吗？'), outcomes(answer.record)),
        status !== 'foreign' && history(answer.versions, versionControls),
    ];
}
export async function proposals(details) {
    const answer = await ask('proposals', { page: Number(details.get('page')) });
    const whenEmpty = t('No proposals. To have a model suggest changes to skills, run `steersman review`.', '没有提案。要让模型对技能提出修改建议，请运行 `steersman review`。');
    return [
        heading(t('Proposals', '提案'), t('Changes to skills that wait for your word.', '等待你决定的技能修改。')),
        answer.total === 0 && card('', list([], whenEmpty)),
        ...answer.rows.map(proposal),
        pager(answer, 'proposals', details),
    ];
}
function proposal({ id, createdAt, state, title, reason, evidence, patch }) {
    return card(title, facts(badge(state), when(createdAt)), h('p', reason), ...evidence.map((line) => facts(line)), diff(patch), state === 'open' &&
        h('div.row', changer(t('Accept', '接受'), 'decide', { id, accept: true }), changer(t('Reject', '拒绝'), 'decide', { id, accept: false })));
}

import { ask } from './api.js';
import { card, facts, h, heading, link, list, outcomes, prose } from './dom.js';
import { chosenProject, projectPicker } from './projects.js';
import { t, term } from './words.js';
export async function runbook(details) {
    const project = chosenProject(details);
    const { lines, isGiven } = await ask('runbook', { project });
    const items = lines.map(({ job, run, isOnce, lesson }) => [
        h('div', h('strong', term(job)), isOnce && h('span.muted', t(' · the first time in a fresh checkout', ' · 新检出后第一次需要')), h('pre', run), facts(link(t('How this was learnt', '这是怎么学到的'), 'lesson', { path: lesson.path }), outcomes(lesson.record))),
    ]);
    const about = isGiven
        ? t('The commands that work where the obvious ones failed. Each new session is told.', '常规命令失败时真正可用的命令。每个新会话都会被告知。')
        : t('Sessions are not told of it, since `learning.briefing` is off.', '`learning.briefing` 已关闭，因此不会告知会话。');
    const whenEmpty = t('No runbook yet. A line is added when setting up, testing or building fails, and the agent finds what works.', '还没有运行手册。当安装、测试或构建失败而智能体找到可行办法时，就会添加一行。');
    return [
        heading(t('Runbook', '运行手册'), h('span', ...prose(about)), project && projectPicker('runbook', project)),
        card('', list(items, whenEmpty)),
    ];
}

// What the page says, in English and Chinese.

let chinese = false;

export function setLanguage(language: string): void {
  chinese = language.startsWith('zh');
  document.documentElement.lang = chinese ? 'zh-CN' : 'en';
}

export function t(english: string, inChinese: string): string {
  return chinese ? inChinese : english;
}

export function when(time: string): string {
  return new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
}

/** The names of states and kinds, where they are not simply the API's own words. */
const ENGLISH: Record<string, string> = {
  ask: 'approval',
  warn: 'advice',
  learn: 'learnt',
  invite: 'asked to save',
  foreign: 'not the agent’s',
  refusal: 'refused',
};

const CHINESE: Record<string, string> = {
  recall: '召回',
  ask: '审批',
  rule: '规则',
  warn: '建议',
  notice: '提醒',
  learn: '学到',
  invite: '提议保存',
  hold: '拦下',
  unverified: '未验证',
  failure: '失败',
  refusal: '被拒',
  pending: '进行中',
  fast: '快速',
  deep: '深入',
  conservative: '保守',
  unproven: '待验证',
  confirmed: '已证实',
  failing: '屡次无效',
  obsolete: '已过时',
  active: '使用中',
  stale: '闲置',
  pinned: '已固定',
  foreign: '非智能体所写',
  archived: '已归档',
  open: '待定',
  accepted: '已接受',
  rejected: '已拒绝',
  patterns: '做法',
  entities: '事实',
  preferences: '偏好',
  experiences: '经历',
  replaced: '被替换',
  relearnt: '重新学到',
  superseded: '被取代',
  forgotten: '已撤回',
  promoted: '已设为全局',
  patched: '已修补',
  edited: '已编辑',
  unpinned: '取消固定',
  'rolled-back': '已回滚',
  'edited-by-hand': '手动编辑',
  'file-written': '写入文件',
  'file-removed': '删除文件',
  prompt: '提问',
  briefing: '开场简报',
  compaction: '上下文压缩',
};

export function term(word: string): string {
  const names = chinese ? CHINESE : ENGLISH;
  return (Object.hasOwn(names, word) && names[word]) || word;
}

// What the page says, in English and Chinese.

let chinese = false;

export function setLanguage(language: string): void {
  chinese = language.startsWith('zh');
  document.documentElement.lang = chinese ? 'zh-CN' : 'en';
}

export function t(english: string, inChinese: string): string {
  return chinese ? inChinese : english;
}

/** A number with its noun. The English plural is the singular with an "s". */
export function counted(count: number, english: string, inChinese: string): string {
  return t(`${count.toLocaleString()} ${english}${count === 1 ? '' : 's'}`, `${count.toLocaleString()} ${inChinese}`);
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function ago(time: string): string {
  const passed = Date.now() - Date.parse(time);
  const [unit, length] = UNITS.find(([, milliseconds]) => passed >= milliseconds) ?? [];
  if (!unit) return t('just now', '刚刚');
  return new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(passed / length), unit);
}

export function when(time: string): string {
  return new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
}

/** The names of states and kinds, where they are not simply the API's own words. */
const ENGLISH: Record<string, string> = {
  block: 'blocks',
  ask: 'asks you',
  remind: 'reminds',
  wrong: 'went wrong',
  undone: 'taken back',
  unsure: 'may be your change',
  unproven: 'not yet proven',
  confirmed: 'has worked',
  failing: 'does not help',
  obsolete: 'no longer needed',
  patterns: 'how-to',
  entities: 'fact',
  preferences: 'preference',
  experiences: 'fix',
  setup: 'Set up',
  test: 'Test',
  lint: 'Lint',
  types: 'Check types',
  build: 'Build',
  failure: 'failed',
  pending: 'still running',
  unknown: 'outcome unknown',
  foreign: 'not the agent’s',
  refusal: 'did not run',
};

const CHINESE: Record<string, string> = {
  block: '拦截',
  ask: '先问你',
  remind: '提醒',
  wrong: '出过问题',
  running: '进行中',
  undone: '已撤销',
  unsure: '可能是你的改动',
  added: '新增',
  removed: '删除',
  setup: '安装',
  test: '测试',
  lint: '代码检查',
  types: '类型检查',
  build: '构建',
  success: '成功',
  passed: '通过',
  failed: '失败',
  unknown: '结果未知',
  failure: '失败',
  refusal: '未执行',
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
};

export function term(word: string): string {
  const names = chinese ? CHINESE : ENGLISH;
  return (Object.hasOwn(names, word) && names[word]) || word;
}

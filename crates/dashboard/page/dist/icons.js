const PATHS = {
    helm: 'M8 1v4M8 11v4M1 8h4M11 8h4M3 3l3 3M10 10l3 3M13 3l-3 3M6 10l-3 3M3 8a5 5 0 1 0 10 0A5 5 0 1 0 3 8M7 8a1 1 0 1 0 2 0 1 1 0 1 0-2 0',
    overview: 'M2 7.5 8 2.5l6 5v6H2zM6.5 13.5v-4h3v4',
    sessions: 'M2 3h12v8H7l-3 3v-3H2z',
    snapshots: 'M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M8 4.5V8l2.5 1.5',
    rules: 'M8 1.5 13.5 3.5v4c0 3.5-2.5 6-5.5 7-3-1-5.5-3.5-5.5-7v-4z',
    runbook: 'M3 4l4 4-4 4M9 12h4',
    lessons: 'M8 4C6.5 2.8 4 2.5 2 3v9.5c2-.5 4.5-.2 6 1 1.5-1.2 4-1.5 6-1V3c-2-.5-4.5-.2-6 1v9.5',
    skills: 'M9 1.5 3 9h4.5L7 14.5 13 7H8.5z',
    proposals: 'M2 9l2-6h8l2 6v4H2zM2 9h3.5l1 1.5h3l1-1.5H14',
    stopped: 'M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M3.8 3.8l8.4 8.4',
    restored: 'M5.5 2.5 2.5 5.5l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6',
    held: 'M3.5 14.5v-12h9l-2 3 2 3h-9',
    reused: 'M2.5 7V6.5A2.5 2.5 0 0 1 5 4h8.5M11 1.5 13.5 4 11 6.5M13.5 9v.5A2.5 2.5 0 0 1 11 12H2.5M5 9.5 2.5 12 5 14.5',
    warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01',
    success: 'M3.5 8.5l3 3 6-7',
    failure: 'M4 4l8 8M12 4l-8 8',
    dot: 'M6 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
    receipt: 'M3.5 2h9v12l-2.2-1.5L8 14l-2.3-1.5L3.5 14zM6 5.5h4M6 8.5h4',
    subagent: 'M4 2v5a3 3 0 0 0 3 3h6M10.5 7.5 13 10l-2.5 2.5',
};
export function icon(name) {
    const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
    svg.setAttribute('viewBox', '0 0 16 16');
    svg.classList.add('icon');
    svg.ariaHidden = 'true';
    svg.innerHTML = `<path d="${PATHS[name]}"/>`;
    return svg;
}

const PREFIX = 'steersman ';
export function draft(key) {
    return sessionStorage.getItem(PREFIX + key);
}
export function keep(key, value) {
    sessionStorage.setItem(PREFIX + key, value);
    return value;
}
export function discard(group) {
    for (const key of Object.keys(sessionStorage))
        if (key.startsWith(`${PREFIX}${group} `))
            sessionStorage.removeItem(key);
}
export function kept(key, control) {
    const box = control instanceof HTMLInputElement && control.type === 'checkbox' ? control : null;
    const earlier = draft(key);
    if (earlier !== null && box)
        box.checked = earlier === 'true';
    else if (earlier !== null)
        control.value = earlier;
    control.addEventListener('input', () => keep(key, box ? String(box.checked) : control.value));
    return control;
}

import { language } from './words.js';
export class Collision extends Error {
}
export async function ask(call, details) {
    const response = await fetch('api', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ call, language: language(), ...details }),
    });
    if (response.ok)
        return response.json();
    const { error } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
    throw response.status === 409 ? new Collision(error) : new Error(error);
}

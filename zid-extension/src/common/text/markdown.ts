/** Text that stays text, whatever backticks and line breaks it holds. */
export function inlineCode(text: string): string {
    const ticks = backticksAround(text, 1);
    const padding = ticks.length > 1 ? ' ' : '';
    return ticks + padding + text.replace(/\s*\n\s*/g, ' ') + padding + ticks;
}

export function fenced(text: string): string {
    const fence = backticksAround(text, 3);
    return `${fence}\n${text}\n${fence}`;
}

function backticksAround(text: string, least: number): string {
    return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

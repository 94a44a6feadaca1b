import type { LineEdit } from '../text/line-edit';

export interface Replacement {
    old: string;
    new: string;
}

export interface Rewrite {
    /** To be applied in this order; each `old` fits one place when its turn comes. */
    replacements: Replacement[];
    /** The outcome. Like the replacements, it has `\n` between lines whatever the file has. */
    text: string;
}

/** Turns edits by line number into arguments for `replace_text`. `undefined` if the file no longer has those lines there. */
export function toReplacements(fileText: string, edits: LineEdit[]): Rewrite | undefined {
    const lines = fileText.split(/\r?\n/);
    const replacements: Replacement[] = [];
    let shift = 0;
    for (const { startLine, removed, added } of edits.toSorted((a, b) => a.startLine - b.startLine)) {
        const start = startLine - 1 + shift;
        const end = start + removed.length;
        if (removed.some((line, index) => lines[start + index] !== line)) {
            return undefined;
        }
        const whole = lines.join('\n');
        // A line that vanishes takes its line break along, so it needs a neighbour.
        let margin = added.length === 0 ? 1 : 0;
        const between = (middle: string[]): string =>
            [...lines.slice(Math.max(0, start - margin), start), ...middle, ...lines.slice(end, end + margin)].join('\n');
        while (whole.indexOf(between(removed)) !== whole.lastIndexOf(between(removed))) {
            margin = margin * 2 || 1;
        }
        if (between(removed) !== between(added)) {
            replacements.push({ old: between(removed), new: between(added) });
        }
        lines.splice(start, removed.length, ...added);
        shift += added.length - removed.length;
    }
    return { replacements, text: lines.join('\n') };
}

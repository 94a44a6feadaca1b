import type { LineEdit } from './diff-reply';

type Repair = (edit: LineEdit, lines: string[]) => string[];

const SEPARATOR = /[,;]$/;

/** Each gives an edit's added lines with one of a small model's usual slips undone. */
const REPAIRS: Repair[] = [
    // The comma at the very end is lost, or one is put where the list ends.
    ({ removed, added }) => withLast(added, last => last.replace(SEPARATOR, '') + (SEPARATOR.exec(removed.at(-1) ?? '')?.[0] ?? '')),
    // A new entry follows what was the last one.
    ({ removed, added }) =>
        added.map((line, index) => line.replace(/,$/, '') + (index < added.length - 1 || removed.at(-1)?.endsWith(',') ? ',' : '')),
    // The line that opens a block is replaced by new lines that were meant to go before or after it.
    ({ removed, added }) => (indentOf(added[0]) > indentOf(removed[0]) ? [...removed, ...added] : [...added, ...removed]),
    withoutCopies
];

/** The model goes on to copy the lines that follow, without having removed them. */
function withoutCopies({ startLine, removed, added }: LineEdit, lines: string[]): string[] {
    const following = lines.slice(startLine - 1 + removed.length, startLine + removed.length + 2 * added.length).filter(line => line.trim());
    const isCopiedFrom = (start: number): boolean => added.slice(start).every((line, index) => line.trim() === following[index]?.trim());
    const copied = added.findIndex((_, start) => start > 0 && isCopiedFrom(start));
    return copied > 0 ? added.slice(0, copied) : added;
}

/** Undoes the slips that would parse. */
export function tidied(written: LineEdit[], lines: string[]): LineEdit[] {
    const edits = written.map(edit => {
        const added = withoutCopies(edit, lines);
        // Closing brackets alone may well be needed twice.
        return /\w/.test(edit.added.slice(added.length).join('')) ? { ...edit, added } : edit;
    });
    const isIdle = ({ removed, added }: LineEdit): boolean => removed.join('\n') === added.join('\n');
    // A model that copies lines back unchanged is walking through the excerpt, and removes the last ones only because it stopped there.
    const meant = edits.some(isIdle) ? edits.filter(({ added }) => added.length > 0) : edits;
    return meant.map(edit => ({ ...edit, added: realigned(edit) }));
}

/** In a diff, a space after the sign is easily taken for part of the sign, or the other way round. */
function realigned({ removed: [old], added }: LineEdit): string[] {
    const [first = ''] = added;
    const shift = indentOf(old) - indentOf(first);
    if (Math.abs(shift) !== 1 || [old, first].some(line => /^\s*(\t|\*|$)/.test(line)) || first.trim() === old.trim()) {
        return added;
    }
    const isOff = (line: string): boolean => line.trim() !== '' && indentOf(line) % 2 === indentOf(first) % 2;
    return added.map(line => isOff(line) ? ' '.repeat(Math.max(0, indentOf(line) + shift)) + line.trimStart() : line);
}

/** Variants of edits that broke the syntax, the likeliest first. Mending them here costs no model round. */
export function mended(edits: LineEdit[], lines: string[]): LineEdit[][] {
    return REPAIRS.flatMap(repair => {
        const repaired = edits.map(edit => edit.added.length > 0 ? { ...edit, added: repair(edit, lines) } : edit);
        return edits.length > 1 ? [...edits.map((_, index) => edits.with(index, repaired[index])), repaired] : [repaired];
    });
}

function withLast(lines: string[], change: (last: string) => string): string[] {
    return lines.with(-1, change(lines[lines.length - 1]));
}

export function indentOf(line: string): number {
    return line.length - line.trimStart().length;
}

import { diffLineLists } from './line-diff';
import { endingOf, splitLines, withoutEnding } from './lines';

/** A whole file's new text, with the line endings and the final newline, or lack of one, that it had `before`. */
export function adoptLineEndings(before: string, after: string): string {
    if (before === '' || after === '') {
        return after;
    }
    const closed = after.endsWith('\n') ? after : `${after}\n`;
    return withEndingsOf(before, before.endsWith('\n') ? closed : withoutEnding(after), '\n');
}

/** Each line of `after` ends as the line of `before` that it keeps or replaces, else as the line above that. */
export function withEndingsOf(before: string, after: string, fallback: string): string {
    const old = splitLines(before);
    const lines = splitLines(after);
    const endingAt = (index: number): string => endingOf(old[Math.max(index, 0)] ?? '') || endingOf(old[index - 1] ?? '') || fallback;
    const endings: string[] = [];
    let next = 0;
    const keepUpTo = (count: number): void => {
        while (endings.length < count) {
            endings.push(endingAt(next++));
        }
    };
    for (const hunk of diffLineLists(old.map(withoutEnding), lines.map(withoutEnding))) {
        keepUpTo(hunk.afterStart);
        hunk.added.forEach((_, index) => endings.push(endingAt(next + Math.min(index, hunk.removed.length - 1))));
        next += hunk.removed.length;
    }
    keepUpTo(lines.length);
    return lines.map((line, index) => endingOf(line) ? withoutEnding(line) + endings[index] : line).join('');
}

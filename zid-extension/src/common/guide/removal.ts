import type { RankedLine } from '../excerpts/rank-lines';
import type { LineEdit } from '../text/line-edit';
import { unexportEdits } from './exports';
import { functionToRemove } from './wording/edits';

/** For a request to remove a function: all of it, with its comment and its export. A model sees only a part of it, and would copy every line. */
export function removalEdits(request: string, likely: readonly RankedLine[]): LineEdit[] {
    const name = functionToRemove(request);
    const [found, other] = [...new Set(likely.map(({ file }) => file))].flatMap(file =>
        file.definitions.filter(unit => unit.name === name && unit.kind === 'function').map(unit => ({ file, unit })));
    if (!found || other) {
        return [];
    }
    const { file, unit } = found;
    const start = file.startOfHeading(unit.startLine - 1);
    const next = file.lines.findIndex((text, line) => line >= unit.endLine && text.trim() !== '');
    const previous = file.lines.slice(0, start).findLastIndex(text => text.trim() !== '');
    // One of the gaps around it stays: the wider, or none at the edge of a block or of the file.
    const isLast = next < 0 || /^\s*[})\]]/.test(file.lines[next]);
    const isFirst = previous < 0 || file.opensBlock(previous);
    const [first, end] = isLast || (!isFirst && start - previous - 1 < next - unit.endLine) ? [previous + 1, unit.endLine] : [start, next];
    const removal = { path: file.path, startLine: first + 1, removed: file.lines.slice(first, end), added: [] };
    return [removal, ...unexportEdits(file, unit.name).filter(({ startLine }) => startLine <= first || startLine > end)];
}

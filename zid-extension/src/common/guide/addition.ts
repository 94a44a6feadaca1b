import type { Excerpt } from '../agent/events';
import type { ProjectFiles } from '../agent/project-files';
import { SourceFile } from '../excerpts/source-file';
import { extensionOf, nameOf } from '../text/paths';
import type { LineEdit } from './diff-reply';
import { indentOf } from './slips';

const LIST_OF_LINES = /^\.\w*ignore$|^\.gitattributes$|^requirements.*\.txt$/;

/**
 * Finds the place for lines that the model only added. That is safe just where order does not matter:
 * a new function goes after a shown one of the same depth, and an entry at the end of a list such as `.gitignore`.
 */
export async function placeAddition(files: ProjectFiles, added: string[], excerpts: Excerpt[]): Promise<LineEdit[]> {
    const file = await SourceFile.load(files, excerpts[0].path);
    if (!file) {
        return [];
    }
    const after = (line: number, lines: string[]): LineEdit[] =>
        [{ path: file.path, startLine: line, removed: [file.lines[line - 1]], added: [file.lines[line - 1], ...lines] }];
    if (LIST_OF_LINES.test(nameOf(file.path))) {
        return after(file.lines.length, added);
    }
    const body = added.slice(added.findIndex(line => line.trim()));
    const depth = indentOf(body[0]);
    const peers = file.definitions.filter(
        ({ kind, startLine }) => kind === 'function' && indentOf(file.lines[startLine - 1]) === depth && !file.isTest(startLine)
    );
    const isShown = (line: number): boolean =>
        excerpts.some(({ path, startLine, endLine }) => path === file.path && startLine <= line && line <= endLine);
    const end = (peers.findLast(({ startLine }) => isShown(startLine)) ?? peers.at(-1))?.endLine ?? file.lines.length;
    const spaced = [...extensionOf(file.path) === 'py' && depth === 0 ? ['', ''] : [''], ...body];
    const defined = await files.definitions(file.path, file.lines.toSpliced(end, 0, ...spaced).join('\n'));
    const isNew = defined.some(({ name, kind }) => kind !== 'value' && !file.definitions.some(known => known.name === name));
    return isNew ? after(end, spaced) : [];
}

import type { Excerpt } from '../agent/events';
import type { Definition, ProjectFiles } from '../agent/project-files';
import { linesOf, SourceFile } from '../excerpts/source-file';
import { extensionOf } from '../text/paths';
import type { LineEdit } from '../text/line-edit';
import { indentOf } from '../text/lines';
import { exportEdits } from './exports';

/** Puts a new function after one that was shown, if possible one of the same depth. Empty unless the lines are new functions and no more. */
export async function placeAddition(files: ProjectFiles, added: string[], excerpts: Excerpt[]): Promise<LineEdit[]> {
    const file = await SourceFile.load(files, excerpts[excerpts.length - 1].path);
    if (!file) {
        return [];
    }
    const depthOf = ({ startLine }: Definition): number => indentOf(file.lines[startLine - 1]);
    const isShown = ({ startLine: line }: Definition): boolean =>
        excerpts.some(({ path, startLine, endLine }) => path === file.path && startLine <= line && line <= endLine);
    const functions = file.definitions.filter(({ kind, startLine }) => kind === 'function' && !file.isTest(startLine));
    const peers = functions.filter(definition => depthOf(definition) === indentOf(added[0]));
    const neighbour = peers.findLast(isShown) ?? functions.find(isShown) ?? peers.at(-1);
    const indent = neighbour ? file.lines[neighbour.startLine - 1].slice(0, depthOf(neighbour)) : '';
    const body = added.map(line => line.trim() && indent + line.slice(Math.min(indentOf(line), indentOf(added[0]))));
    const spaced = [...extensionOf(file.path) === 'py' && !indent ? ['', ''] : [''], ...body];
    const end = neighbour?.endLine ?? file.lines.length;
    const defined = await files.definitions(file.path, file.lines.toSpliced(end, 0, ...spaced).join('\n'));
    const fresh = defined.filter(({ name, kind }) => kind === 'function' && !file.definitions.some(known => known.name === name));
    const isLoose = (text: string, index: number): boolean => /^\s*\w/.test(text) && !fresh.some(unit => linesOf(unit).includes(end + index));
    const isNew = fresh.length > 0 && !spaced.some((text, index) => isLoose(text, index) && !/^\s*(module\.)?exports?\b/.test(text));
    const addition = { path: file.path, startLine: end, removed: [file.lines[end - 1]], added: [file.lines[end - 1], ...spaced] };
    const isHidden = isNew && !indent && /^(async )?(function|def|const) [^_]/.test(added[0].trim()) && !added.some(line => /\bexports?\b/.test(line));
    return isNew ? [addition, ...isHidden ? exportEdits(file, fresh[0].name) : []] : [];
}

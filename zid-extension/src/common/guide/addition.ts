import type { Excerpt } from '../agent/events';
import type { Definition, ProjectFiles } from '../agent/project-files';
import { LineSelection } from '../excerpts/line-selection';
import type { RankedLine } from '../excerpts/rank-lines';
import { linesOf, SourceFile } from '../excerpts/source-file';
import { identifiersIn, looksLikeCode } from '../excerpts/terms';
import { extensionOf } from '../text/paths';
import type { LineEdit } from '../text/line-edit';
import { indentOf } from '../text/lines';
import { exportEdits } from './exports';
import { nameToAdd } from './wording/edits';

const MAX_MODEL_LINES = 30;

/** A name that the request wants added and the code lacks: one with brackets, or a variant of a function that the request names too. */
export function newFunctionName(request: string, likely: readonly RankedLine[]): string | undefined {
    const files = [...new Set(likely.map(({ file }) => file))];
    const words = identifiersIn(request);
    const named = files.flatMap(({ definitions }) => definitions.filter(({ name, kind }) => kind === 'function' && words.includes(name)));
    const variants = words.filter((word, at) => /^(add|need|write|füge|dodaj)$/i.test(words[at - 1 - Number(/^an?$/.test(words[at - 1]))] ?? '')
        && looksLikeCode(word) && named.some(({ name }) => word.includes(name)));
    return [nameToAdd(request), ...variants].find(name => name && !files.some(({ lines }) => identifiersIn(lines.join('\n')).includes(name)));
}

/** A whole function to go by: the one that the new one is named after, or one with the parameters that the request gives. */
export function likeNewFunction(request: string, likely: readonly RankedLine[]): Excerpt[] | undefined {
    const parametersIn = (text: string): string => identifiersIn(/\(([^()]*)\)/.exec(text)?.[1] ?? '').join();
    const [name = '', wanted] = [newFunctionName(request, likely), parametersIn(request)];
    const file = likely.at(0)?.file;
    const functions = file?.definitions.filter(({ kind, startLine, endLine }) => kind === 'function' && endLine - startLine < MAX_MODEL_LINES) ?? [];
    const model = functions.filter(unit => identifiersIn(request).includes(unit.name) && name.includes(unit.name))
        .sort((a, b) => b.name.length - a.name.length)[0]
        ?? functions.find(({ startLine }) => wanted.includes(',') && parametersIn(file?.lines[startLine - 1] ?? '') === wanted);
    const lines = new LineSelection(Infinity);
    return file && model && lines.add(file, linesOf(model).filter(line => !file.isComment(line))) ? lines.toExcerpts() : undefined;
}

/** Puts a new function after one that was shown, if possible one of the same depth. Empty unless the lines are new functions and no more. */
export async function placeAddition(files: ProjectFiles, written: string[], excerpts: Excerpt[]): Promise<LineEdit[]> {
    // The model does not see what the file exports, and would write over it.
    const exporting = written.findIndex((line, index) => index > 0 && /^\s*((module\.)?exports\b(?!.*(function|=>))|export \{)/.test(line));
    const added = written.slice(0, written.slice(0, exporting < 0 ? Infinity : exporting).findLastIndex(line => line.trim()) + 1);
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
    const isNew = fresh.length > 0 && !spaced.some(isLoose);
    const addition = { path: file.path, startLine: end, removed: [file.lines[end - 1]], added: [file.lines[end - 1], ...spaced] };
    const isHidden = isNew && !indent && /^(async )?(function|def|const) [^_]/.test(added[0].trim());
    return isNew ? [addition, ...isHidden ? exportEdits(file, fresh[0].name) : []] : [];
}

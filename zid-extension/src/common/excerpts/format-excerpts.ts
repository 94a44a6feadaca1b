import type { Excerpt } from '../agent/events';

const GAP = '⋮';

/** With line numbers, for a model that is to talk about the code. One block an excerpt, so that a block is never sent twice. */
export function formatNumbered({ path, startLine, endLine, text }: Excerpt, lineCount: number | undefined): string {
    const [isFirst, isLast] = [startLine === 1, endLine === lineCount];
    const place = startLine === endLine ? `line ${startLine}` : `lines ${startLine}-${endLine}`;
    const edge = startLine === endLine ? [' (the first line)', ' (the last line)'] : [' (the start)', ' (the end)'];
    const label = isFirst && isLast ? ', whole file' : `, ${place}${isFirst ? edge[0] : isLast ? edge[1] : ''}`;
    return `${path}${label}:\n${fenced(text)}`;
}

/** One block a file, for a model that is to copy lines. */
export function formatByFile(excerpts: Excerpt[]): string {
    const paths = [...new Set(excerpts.map(({ path }) => path))];
    const textsOf = (path: string): string[] => excerpts.filter(excerpt => excerpt.path === path).map(({ text }) => text);
    return paths.map(path => `${path}:\n${fenced(textsOf(path).join(`\n${GAP}\n`))}`).join('\n');
}

function fenced(text: string): string {
    const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(run => run.length)) + 1);
    return `${fence}\n${text}\n${fence}`;
}

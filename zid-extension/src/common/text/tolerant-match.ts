import { diffLineLists } from './line-diff';

/** Replaces the characters from `start` up to `end`. */
export interface Splice {
    start: number;
    end: number;
    text: string;
}

/** How a quotation's indentation maps onto the file's. */
interface Shift {
    tabWidth: number;
    columns: number;
}

const TAB_WIDTHS = [4, 2, 8, 3];

/**
 * The first `limit` runs of whole lines that equal `old` but for trailing spaces and a uniform change of indentation,
 * each with `replacement` indented to fit. All texts have LF endings, and `text` ends with one.
 */
export function tolerantMatches(text: string, old: string, replacement: string, limit: number): Splice[] {
    const lines = text.split('\n').slice(0, -1);
    const { quoted, wanted } = withoutSharedMargins(old.split('\n'), replacement.split('\n'));
    if (quoted[0].trim() === '') {
        return [];
    }
    const looks = lines.map(lookOf);
    const [needle, haystack] = [quoted.map(lookOf), looks].map(each => `\n${each.join('\n')}\n`);
    const splices: Splice[] = [];
    let [first, start, seen] = [0, 0, 0];
    for (let at = haystack.indexOf(needle); at >= 0 && splices.length < limit; at = haystack.indexOf(needle, at + 1)) {
        for (; seen < at; first++) {
            seen += looks[first].length + 1;
            start += lines[first].length + 1;
        }
        const found = lines.slice(first, first + quoted.length);
        const shift = findShift(quoted, found);
        if (shift) {
            const usesTabs = (found.find(indentOf) ?? lines.find(line => /^(\t| {2})/.test(line)) ?? '').startsWith('\t');
            const fitted = fit(quoted, found, wanted, line => reindent(line, shift, usesTabs));
            const [matched, inserted] = [found.join('\n'), fitted.join('\n')];
            // Spaces after the quotation's last character lie outside it.
            const beyond = old === old.trimEnd() && inserted === inserted.trimEnd() ? matched.slice(matched.trimEnd().length) : '';
            const end = start + matched.length;
            splices.push(wanted.length === 0 ? { start, end: end + 1, text: '' } : { start, end, text: inserted + beyond });
        }
    }
    return splices;
}

/** A model cannot tell a no-break space from a plain one, nor a composed letter from a decomposed one. */
function lookOf(line: string): string {
    return line.trim().normalize().replaceAll('\u00a0', ' ');
}

/** Blank lines around a quotation say nothing about where it is. The replacement loses as many. */
function withoutSharedMargins(old: string[], replacement: string[]): { quoted: string[]; wanted: string[] } {
    const [quoted, wanted] = [[...old], [...replacement]];
    for (const [edge, drop] of [[0, 'shift'], [-1, 'pop']] as const) {
        while (quoted.length > 1 && quoted.at(edge)?.trim() === '') {
            quoted[drop]();
            if (wanted.at(edge)?.trim() === '') {
                wanted[drop]();
            }
        }
    }
    return { quoted, wanted: replacement.join('\n') === '' ? [] : wanted };
}

function findShift(quoted: string[], found: string[]): Shift | undefined {
    const shifts = TAB_WIDTHS.flatMap(tabWidth => {
        const columns = new Set(quoted.flatMap((line, index) => line.trim() ? [widthOf(found[index], tabWidth) - widthOf(line, tabWidth)] : []));
        return columns.size === 1 ? [{ tabWidth, columns: [...columns][0] }] : [];
    });
    return shifts.find(shift => shift.columns === 0) ?? shifts[0];
}

/** The wanted lines. Those that the edit only repeats stay as the file has them. */
function fit(quoted: string[], found: string[], wanted: string[], indent: (line: string) => string): string[] {
    const hunks = diffLineLists(quoted.map(line => line.trimEnd()), wanted.map(line => line.trimEnd()));
    return hunks.reduceRight((lines, { beforeStart, afterStart, removed, added }) =>
        lines.toSpliced(beforeStart, removed.length, ...wanted.slice(afterStart, afterStart + added.length).map(indent)), found);
}

function reindent(line: string, { tabWidth, columns }: Shift, usesTabs: boolean): string {
    if (line.trim() === '') {
        return '';
    }
    const width = Math.max(widthOf(line, tabWidth) + columns, 0);
    const tabs = usesTabs ? Math.floor(width / tabWidth) : 0;
    return '\t'.repeat(tabs) + ' '.repeat(width - tabs * tabWidth) + line.slice(indentOf(line).length);
}

function indentOf(line: string): string {
    return /^[ \t]+(?=\S)/.exec(line)?.[0] ?? '';
}

function widthOf(line: string, tabWidth: number): number {
    return indentOf(line).replaceAll('\t', ' '.repeat(tabWidth)).length;
}

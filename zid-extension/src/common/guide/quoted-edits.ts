import type { Excerpt } from '../agent/events';
import { quotesIn } from '../excerpts/terms';
import type { LineEdit } from '../text/line-edit';
import { asksToReplace, namesAsNew } from './wording/edits';

const MIN_LENGTH = 4;

/**
 * For a request that quotes pairs of an old and a new text. The new text is then the user's, letter for letter, and the model writes nothing.
 * Empty unless one text of every pair stands on just one of the lines, and the other on none.
 */
export function quotedEdits(request: string, excerpts: Excerpt[]): LineEdit[] {
    const quotes = quotesIn(request);
    const lines = excerpts.flatMap(({ path, startLine, text }) =>
        text.split('\n').map((line, index) => ({ path, startLine: startLine + index, line }))
    );
    const edits: LineEdit[] = [];
    for (let index = 0; index < quotes.length && asksToReplace(request); index += 2) {
        const pair = quotes.slice(index, index + 2);
        const holders = pair.map(quote => lines.filter(({ line }) => standsIn(line, quote) && !/^\s*(\/\/|\/?\*)/.test(line)));
        const old = holders.findIndex(found => found.length === 1);
        const [place] = holders[old] ?? [];
        if (!place || holders[1 - old]?.length !== 0 || pair[old].length < MIN_LENGTH || place.line.split(pair[old]).length > 2) {
            return [];
        }
        // The change has been made already, and must not be undone.
        if (namesAsNew(request, pair[old], pair[1 - old])) {
            return [];
        }
        edits.push({
            path: place.path,
            startLine: place.startLine,
            removed: [place.line],
            added: [place.line.replace(pair[old], () => pair[1 - old])]
        });
    }
    return edits;
}

/** A single word must be a whole string there: as a name or a key, it means the place rather than the text. */
function standsIn(line: string, quote: string): boolean {
    return quote.includes(' ') ? line.includes(quote) : quotesIn(line).includes(quote) && !/^["']?\s*[:=]/.test(line.split(quote)[1]);
}

import { diffLineLists } from './line-diff';
import { toLf } from './lines';

const FENCE = /^(`{3,}|~{3,})[\w+#.:/ -]*$/;
const FENCED = /^\s*(`{3,}|~{3,})[^`\n]*\n((?:[^]*\n)?)\1\s*$/;

const COMMENT = /^\{?(?:\/\/+|\/\*+|#+|--|<!--|;+|%|\*|'(?= )|rem\b|[[(<])\s*(.*?)\s*(?:\*\/\}?|-->|[\])>])?$/i;
const ELLIPSIS = /^(\.{3}|…)|(\.{3}|…)$/;
const LEFT_OUT = '(?:rest|remainder|remaining|existing|previous|original|other|more|same|unchanged)';
const CONTENT = '(?:code|file|content|implementation|function|method|class|logic|line|import|test|setting|config|field|propert|section|document|text)';
const MENTIONS_OMISSION = new RegExp(`\\b(?:${LEFT_OUT}|omitted|snip|etc|as before)\\b`, 'i');
const STATES_OMISSION = [
    `^(?:the |all |keep |your )*(?:rest|remainder) (?:of (?:\\w+ ){0,2}${CONTENT}|unchanged|is |stays|remains)`,
    `^(?:the |all |keep |your )*${LEFT_OUT} (?:\\w+ )?${CONTENT}\\w*(?: (?:goes |go )?here| above| below| continues?| follows)?\\.?$`,
    `^(?:[\\w()]+ ){0,5}(?:unchanged|omitted|(?:remains?|stays?) the same|(?:same )?as before)(?: here)?\\.?$`,
    '^(?:same as above|no (?:other )?changes?(?: \\w+)?)\\.?$', '\\bfor brevity\\b'
].map(pattern => new RegExp(pattern, 'i'));

/** The text inside, if all of `text` is one fenced block. */
export function withoutFence(text: string): string {
    const match = FENCED.exec(text);
    return match && !match[2].split('\n').some(line => line.startsWith(match[1])) ? match[2] : text;
}

/** Whether the text begins or ends with a fence, as a chat message does and a source file does not. */
export function hasFenceAtEdge(text: string): boolean {
    const lines = toLf(text).trim().split('\n');
    return FENCE.test(lines[0]) || FENCE.test(lines[lines.length - 1]);
}

export function countFences(text: string): number {
    return toLf(text).split('\n').filter(line => FENCE.test(line)).length;
}

/** A new line such as `// ... rest unchanged` that stands in for lines that the change drops. */
export function findPlaceholder(before: string, after: string): string | undefined {
    const [old, next] = [before, after].map(text => text.split('\n').map(line => line.trim()).filter(Boolean));
    const hunks = diffLineLists(old, next);
    const shrinks = next.length <= old.length;
    return hunks
        .filter(hunk => shrinks || hunk.removed.some(line => !isPlaceholder(line)))
        .flatMap(hunk => hunk.added.filter(line => isPlaceholder(line) && !hunk.removed.some(isPlaceholder)))[0];
}

function isPlaceholder(line: string): boolean {
    if (line.length > 200) {
        return false;
    }
    const comment = COMMENT.exec(line)?.[1];
    if (comment === undefined) {
        // Outside a comment, `...rest` is code and a trailing ellipsis is prose.
        return /^(\.{3}|…),?$/.test(line) || (/^(\.{3} |…)/.test(line) && MENTIONS_OMISSION.test(line));
    }
    const words = comment.replace(/\.{3,}|…|[()[\]]/g, '').trim();
    if (/^\.{3}\w+(,|$)/.test(comment) && line.startsWith('[')) {
        return false;
    }
    return (ELLIPSIS.test(comment) && (words === '' || MENTIONS_OMISSION.test(words))) || STATES_OMISSION.some(pattern => pattern.test(words));
}

import { diffLineLists, type Hunk } from './line-diff';

const MAX_PLACEHOLDER_LENGTH = 200;
const COMMENT = /^\{?(?:\/\/+|\/\*+|#+|--|<!--|;+|%|\*|'(?= )|rem\b)\s*(.*?)\s*(?:\*\/\}?|-->)?$/i;
/** As prose marks a gap. Not `[...rest]`. */
const BRACKETED = /^[[(](?!\.{3}[\w$]+[,.\])(])(.*)[\])]$/;
const ONE_LINE_BODY = /\{\s*(\.{3}|…|\/\*.*\*\/)\s*\}/;
const AFTER_CODE = /(?<=\S) +((?:\/\/|\/\*|#) .*)$/;
const BARE_ELLIPSIS = /^(\.{3}|…),?$/;
const ELLIPSIS = /^(\.{3}|…)|(\.{3}|…)$/;
const BETWEEN_ELLIPSES = /^(\.{3}|…).*(\.{3}|…)$/;

const KEPT = '(?:rest|remainder|remaining|existing|previous|original|unchanged)';
const CONTENT =
    '(?:code|file|content|implementation|function|method|class|logic|line|import|test|setting|config|field|propert|section|document|text)\\w*';
const SAME = '(?:unchanged|omitted|(?:remains?|stays?) (?:the same|unchanged|as is)|(?:same )?as before|unverändert|bez zmian)';
const HINTS_AT_OMISSION = new RegExp(`\\b(?:${KEPT}|other|more|same|omitted|snip|etc|as before|unverändert|bez zmian)\\b`, 'i');
const STATES_OMISSION = new RegExp([
    `^(?:the |all |keep |your )*(?:rest|remainder) (?:of (?:\\w+ ){0,2}${CONTENT}|(?:is )?${SAME})`,
    `^(?:the |all |keep |your )*(?:${KEPT} (?:\\w+ )?${CONTENT}(?: above| below| continues?| follows)?|(?:${KEPT}|other) (?:\\w+ ){1,3}here)\\.?$`,
    `^(?:[\\w()]+ |(?:\\w+ ){0,3}(?:${CONTENT}|${KEPT}|else) (?:\\w+ ){0,2})?(?:is |are )?${SAME}(?: here)?\\.?$`,
    `^(?:keep|leave) (?:\\w+ ){0,3}(?:${CONTENT}|rest|else) as (?:is|it is|they are)\\.?$`,
    '^(?:same as above|no (?:other )?changes?(?: \\w+)?)\\.?$',
    '\\bfor brevity\\b'
].join('|'), 'i');

/** A new line such as `// ... rest unchanged` that stands in for lines that the change drops. */
export function findPlaceholder(before: string, after: string): string | undefined {
    // Without bare brackets, which the diff would align between the placeholder and the lines that it stands for.
    const [old, next] = [before, after].map(text => text.split('\n').map(line => line.trim()).filter(line => /[^\s{}()[\];,]/.test(line)));
    const hunks = diffLineLists(old, next);
    const dropsLines = next.length < old.length;
    const isNew = (line: string): boolean => next.filter(each => each === line).length > old.filter(each => each === line).length;
    return hunks.flatMap(hunk => hunk.added.filter(line => isPlaceholder(line) && (dropsLines || replacesLines(hunk, line)))).find(isNew);
}

function replacesLines({ removed, added }: Hunk, placeholder: string): boolean {
    const real = removed.filter(line => line !== 'pass' && !COMMENT.test(line) && !isPlaceholder(line));
    // Alone, an ellipsis is also Python's empty body.
    return real.length >= (BARE_ELLIPSIS.test(placeholder) ? added.length : 1);
}

function isPlaceholder(line: string): boolean {
    if (line.length > MAX_PLACEHOLDER_LENGTH) {
        return false;
    }
    const text = COMMENT.test(line) ? line : ONE_LINE_BODY.exec(line)?.[1] ?? line;
    const trailing = COMMENT.test(text) ? undefined : AFTER_CODE.exec(text)?.[1];
    if (trailing) {
        // Beside real code, a remark such as "unchanged" is mostly about that code.
        const code = text.slice(0, -trailing.length).trim();
        return (/^(pass|\.{3})$/.test(code) || /^\S+ (\.{3}|…)/.test(trailing)) && isPlaceholder(trailing);
    }
    const remark = (COMMENT.exec(text) ?? BRACKETED.exec(text))?.[1];
    if (remark === undefined) {
        // Outside a comment, `...rest` is code and a closing ellipsis is prose.
        return BARE_ELLIPSIS.test(text) || (/^(\.{3} |…)[\w ().…]+$/.test(text) && HINTS_AT_OMISSION.test(text));
    }
    const words = remark.replace(/\.{3,}|…|^[(<]|[)>]$|^TODO:|[[\]]/g, '').trim();
    return BETWEEN_ELLIPSES.test(remark) || (ELLIPSIS.test(remark) && (words === '' || HINTS_AT_OMISSION.test(words))) || STATES_OMISSION.test(words);
}

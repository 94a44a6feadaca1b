import { identifiersIn } from '../excerpts/terms';
import { blanked } from '../text/code';
import { areConfused } from './near-misses';
import type { Proof } from './proofs';

export const MAX_DROPPED_LEXEMES = 2;

/** With the blanks before each. */
export function lexemesOf(code: string): string[] {
    return code.match(/\s*(?:[\w$]+|[<>=!]==?|&&|\|\||\+\+|--|\S)/g) ?? [];
}

/** Whether the model's version of a line, or the start of it, differs in a way that it can judge and that matters. */
export function isPlausibleSlip({ file, line, text, above }: Proof, version: string, isWhole: boolean): boolean {
    const [old, fresh] = [text, version].map(code => lexemesOf(withoutStyle(code)).map(lexeme => lexeme.trim()));
    const at = fresh.findIndex((lexeme, index) => lexeme !== old[index]);
    const [dropped = '', added = ''] = [old[at], fresh[at]];
    const isMessage = /^\w+$/.test(dropped) && isInMessage(text, dropped);
    if (at < 0 ? !isWhole || old.length === fresh.length : isMessage || /\/\/|\s#|\/\*/.test(blanked(version)) || blanked(version).endsWith('  ')) {
        return false;
    }
    const sameEnd = fresh.slice(at).reverse().findIndex((lexeme, index) => lexeme !== old.slice(at).at(-1 - index));
    // A longer piece is the model's own way to say it, and a number in place of a name is a guess.
    const isLong = isWhole && old.length - at - (sameEnd < 0 ? fresh.length - at : sameEnd) > MAX_DROPPED_LEXEMES;
    if (isLong || (/^[a-z_$]/i.test(dropped) && /^\d/.test(added))) {
        return false;
    }
    const elsewhere = new Set(identifiersIn(file.lines.toSpliced(line, 1).join('\n')));
    // A name that the model has not seen surprises it, right or wrong. One that is used nowhere else may well be wrong.
    const seen = identifiersIn([...above, ...old.slice(0, at)].join(' '));
    const isUnseen = /^[a-z_$]/i.test(dropped) && elsewhere.has(dropped) && !seen.includes(dropped);
    if (isUnseen && !areConfused(dropped, added, isWhole)) {
        return false;
    }
    const invented = identifiersIn(blanked(version).replace(/\.\w+\(/g, '(')).filter(name => !elsewhere.has(name) && !text.includes(name));
    return !isWhole || invented.every(name => /^(true|false|null|none|nil|not)$/i.test(name));
}

/** One spelling for what means the same. */
function withoutStyle(code: string): string {
    return code.replace(/\b(var|let|const)\b/g, 'let').replace(/([=!])==/g, '$1=').replace(/["`]/g, '\'').replace(/\+\+(\w+)/g, '$1++')
        .replace(/ \+= 1\b/g, '++').replace(/[;,{]\s*$/, '').replace(/\bundefined\b/g, 'null');
}

function isInMessage(line: string, word: string): boolean {
    return [...line.matchAll(/(["'`])(.*?)\1/g)].some(([, , content]) => /\w \w/.test(content) && content.includes(word));
}

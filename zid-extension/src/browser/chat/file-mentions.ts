/** Words that may name a file. Whether one exists is for the project to say. */
export interface FileMention {
    path: string;
    line?: number;
}

const NAME = String.raw`[\p{L}\p{N}_@.\-/]`;
const LINE = String.raw`(?:(?::|#L)(\d+)(?:[-:]L?\d+)?)?`;
const IN_PROSE = new RegExp(String.raw`(?<!${NAME})@?(${NAME}{0,255}\.\p{L}[\p{L}\p{N}]{0,15})(?![\p{L}\p{N}_/])${LINE}`, 'gu');
const WHOLE = new RegExp(String.raw`^([^\n:#*?"<>|(){};=]{1,255})${LINE}$`, 'u');

/** The text in order: plain stretches, and those that look like a file name. */
export function splitAtMentions(text: string): { text: string; mention?: FileMention }[] {
    const parts = [];
    let end = 0;
    for (const match of text.matchAll(IN_PROSE)) {
        parts.push({ text: text.slice(end, match.index) }, { text: match[0], mention: toMention(match) });
        end = match.index + match[0].length;
    }
    return [...parts, { text: text.slice(end) }].filter(part => part.text);
}

/** For inline code and link targets, where the whole text is the name, spaces and all. */
export function asMention(text: string): FileMention | undefined {
    const match = WHOLE.exec(text);
    return match && /\.\p{L}[\p{L}\p{N}]*$|\/|file$/u.test(match[1]) ? toMention(match) : undefined;
}

function toMention([, path, line]: RegExpExecArray): FileMention {
    return { path: path.replaceAll('\\', '/').replace(/^\.\//, ''), line: line ? Number(line) : undefined };
}

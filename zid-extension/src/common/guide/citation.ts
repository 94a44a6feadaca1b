import type { RankedLine } from '../excerpts/rank-lines';

const WORD = /\d+(?:\.\d+)*|[\p{L}_$][\p{L}\p{N}_$]{2,}/gu;

/** Where an answer comes from, as `path:line`. Code finds it, since a model that counts lines is mostly wrong. */
export function citationFor(answer: string, question: string, likely: RankedLine[]): string | undefined {
    const inNamedFile = likely.filter(({ file }) => answer.includes(file.path));
    const asked = new Set(question.toLowerCase().match(WORD));
    // Values and names, and no words of the sentence around them.
    const facts = [...answer.matchAll(/`([^`]+)`|"([^"]+)"|'([^']+)'|\d[\d.]*\d|\d/g)].flatMap(([fact]) => fact.match(WORD) ?? [])
        .filter(word => !asked.has(word.toLowerCase()));
    const scoreOf = ({ file, line }: RankedLine): number => new Set(file.lines[line].match(WORD)?.filter(word => facts.includes(word))).size;
    const best = (inNamedFile.length > 0 ? inNamedFile : likely.filter(one => scoreOf(one) > 0)).sort((a, b) => scoreOf(b) - scoreOf(a)).at(0);
    return best && `${best.file.path}:${best.line + 1}`;
}

import { clip } from './lines';

const MAX_LINES = 8;
const MAX_LINE_LENGTH = 160;

/** The passage of `text` that shares most words with `quoted`, if any does. Both have LF endings. */
export function nearestLines(text: string, quoted: string): { line: number; text: string } | undefined {
    const wanted = new Set(wordsOf(quoted));
    const lines = text.split('\n');
    const size = Math.min(quoted.trim().split('\n').length, MAX_LINES);
    const scores = lines.map(line => {
        const words = [...new Set(wordsOf(line))];
        const shared = words.filter(word => wanted.has(word)).join('').length;
        return shared && shared * shared / words.join('').length;
    });
    let [best, bestScore] = [0, 0];
    scores.forEach((_, first) => {
        const score = scores.slice(first, first + size).reduce((sum, each) => sum + each);
        if (score > bestScore) {
            [best, bestScore] = [first, score];
        }
    });
    return bestScore > 0 ? { line: best + 1, text: lines.slice(best, best + size).map(line => clip(line, MAX_LINE_LENGTH)).join('\n') } : undefined;
}

function wordsOf(text: string): string[] {
    return text.toLowerCase().match(/[\p{L}\p{N}_]+|[{}]/gu) ?? [];
}

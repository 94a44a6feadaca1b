import { toLf } from './lines';

const FENCE = /^(`{3,}|~{3,})[\w+#.:/ -]*$/;
const FENCED = /^\s*(`{3,}|~{3,})[^`\n]*\n((?:[^]*\n)?)\1\s*$/;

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

import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { colourLines } from './code-colours';

const state = { clone: () => state };
const tokenizerOf = (tokenize: (line: string) => number[]): any => ({
    getInitialState: () => state,
    tokenizeEncoded: (line: string) => ({ tokens: tokenize(line), endState: state })
});

describe('colourLines', () => {
    afterEach(() => mock.restoreAll());

    it('colours only the lines from the first that changed', () => {
        const seen: string[] = [];
        const tokenizer = tokenizerOf(line => [0, seen.push(line)]);
        colourLines('a\nbc\nz', tokenizer, colourLines('a\nb\nz', tokenizer, []));
        assert.deepEqual(seen, ['a', 'b', 'z', 'bc', 'z']);
    });

    it('leaves a very long line plain', () => {
        const [line] = colourLines('x'.repeat(30_000), tokenizerOf(assert.fail), []);
        assert.deepEqual([line.text.length, line.spans], [30_000, []]);
    });

    it('colours a line again if the tokenizer ran out of time', () => {
        let now = 0;
        mock.method(Date, 'now', () => now);
        const slowAtFirst = tokenizerOf(() => now ? [0, 1, 3, 2] : (now = 600, [0, 1]));
        assert.deepEqual(colourLines('let a', slowAtFirst, [])[0].spans, [{ text: 'let', style: 1 }, { text: ' a', style: 2 }]);
    });
});

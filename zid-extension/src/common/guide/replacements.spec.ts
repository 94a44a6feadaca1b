import assert from 'node:assert/strict';
import fc from 'fast-check';
import { replaceOnce } from '../text/replace-once';
import { toReplacements } from './replacements';

describe('toReplacements', () => {
    const line = fc.constantFrom('a();', 'b();', '  a();', '}', 'x = $&;');

    it('gives calls that change just the chosen lines, however often they stand in the file', () => {
        const cases = fc.tuple(
            fc.array(line, { minLength: 1, maxLength: 12 }),
            fc.nat(),
            fc.nat(2),
            fc.array(line, { maxLength: 3 }),
            fc.constantFrom('\n', '\r\n')
        );
        fc.assert(fc.property(cases, ([lines, seed, extra, added, ending]) => {
            const start = seed % lines.length;
            const removed = lines.slice(start, start + extra + 1);
            const join = parts => parts.map(part => part + ending).join('');
            const { replacements } = toReplacements(join(lines), [{ path: 'a.js', startLine: start + 1, removed, added }]);
            const after = replacements.reduce((text, replacement) => replaceOnce(text, replacement.old, replacement.new), join(lines));
            assert.equal(after, join(lines.toSpliced(start, removed.length, ...added)));
        }), { seed: 5, numRuns: 300 });
    });

    it('follows the lines that an earlier hunk moved', () => {
        const edits = [{ path: 'a', startLine: 3, removed: ['c'], added: ['C'] }, { path: 'a', startLine: 1, removed: ['a'], added: ['A', 'A'] }];
        assert.equal(toReplacements('a\nb\nc\n', edits).text, 'A\nA\nb\nC\n');
    });

    it('gives nothing once the file has other lines there', () => {
        assert.equal(toReplacements('typed\na\n', [{ path: 'a', startLine: 1, removed: ['a'], added: ['b'] }]), undefined);
    });
});

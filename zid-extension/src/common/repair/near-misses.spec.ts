import assert from 'node:assert/strict';
import { nearMisses, RANKS } from './near-misses';

const AROUND = { isPython: false, next: '', variables: ['low', 'high'], literals: ['7'], strings: ['header'] };
const all = (line, more = {}) => Array.from({ length: RANKS }, (_, rank) => nearMisses(line, rank, { ...AROUND, ...more })).flat();

describe('near misses', () => {
    for (const [wrong, right, more] of [
        ['if (low < high && ok) {', 'if (low <= high && ok) {'],
        ['return list[list.length];', 'return list[list.length - 1];'],
        ['end = high + 1;', 'end = high;'],
        ['return clamp(high, low);', 'return clamp(low, high);'],
        ['return Math.floor(low);', 'return Math.round(low);'],
        ['const WORD = /^[a-z]$/;', 'const WORD = /^[a-z]+$/;'],
        ['if (kind === "haeder") {', 'if (kind === "header") {'],
        ['size = 30;', 'size = 90;', { ratio: 3 }],
        ['  low = 1;', '  low = 1;\n  break;', { next: 'case 2:' }],
        ['if day in (5, 6):', 'if day in (5, 6, 7):', { isPython: true }]
    ]) {
        it(`of ${wrong} hold the repair`, () => assert.ok(all(wrong, more).includes(right)));
    }

    it('leave comments, and the code within strings, alone', () => {
        assert.ok(all('say("1 < 2", low); // Not 3 > 4').every(line => line.includes('1 < 2') && line.endsWith('// Not 3 > 4')));
    });
});

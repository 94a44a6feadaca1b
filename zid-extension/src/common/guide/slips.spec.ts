import assert from 'node:assert/strict';
import { mended, tidied } from './slips';

const edit = (removed, added, startLine = 1) => ({ path: 'a', startLine, removed, added });

describe('slips in a diff', () => {
    it('puts right an indentation that is off by one space, and no other', () => {
        assert.deepEqual(tidied([edit(['    a = 1'], ['   a = 2', '       b()'])], [])[0].added, ['    a = 2', '        b()']);
        for (const meant of [edit(['    a = 1'], ['        a = 2']), edit(['   a'], ['    a']), edit(['\ta'], ['\t\tb']), edit(['a'], [])]) {
            assert.deepEqual(tidied([meant], []), [meant]);
        }
    });

    it('removes no lines at which a model merely stopped copying', () => {
        const edits = [edit(['a'], ['a']), edit(['b'], ['B'], 2), edit(['c', 'd'], [], 3)];
        assert.deepEqual(tidied(edits, []), edits.slice(0, 2));
        assert.deepEqual(tidied(edits.slice(1), []), edits.slice(1));
    });

    it('never doubles the lines that follow, but for closing brackets', () => {
        assert.deepEqual(tidied([edit(['if a:'], ['if b:', '    go()'])], ['if a:', '    go()'])[0].added, ['if b:']);
        assert.deepEqual(tidied([edit(['go();'], ['if (a) {', 'go();', '}'])], ['go();', '}'])[0].added, ['if (a) {', 'go();', '}']);
    });

    it('offers to keep a replaced opening line, and to drop lines copied from below', () => {
        const offered = (wrong, lines) => mended([wrong], lines).map(([{ added }]) => added.join('|'));
        assert.ok(offered(edit(['f() {'], ['  check();']), ['f() {', '}']).includes('f() {|  check();'));
        assert.ok(offered(edit(['  a();'], ['  b();', '  c();', '}'], 2), ['f() {', '  a();', '  c();', '}']).includes('  b();'));
    });
});

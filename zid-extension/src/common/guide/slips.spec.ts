import assert from 'node:assert/strict';
import { beforeMusing, declaresTwice, losingNothing, mended, tidied } from './slips';

const edit = (removed, added, startLine = 1) => ({ path: 'a', startLine, removed, added });

describe('slips in a diff', () => {
    it('puts right an indentation that is off by one space, and no other', () => {
        assert.deepEqual(tidied([edit(['    a = 1'], ['   a = 2', '       b()'])], [])[0].added, ['    a = 2', '        b()']);
        assert.deepEqual(tidied([edit(['\t\t\ta'], ['\t\tb'])], [])[0].added, ['\t\t\tb']);
        for (const meant of [edit(['  a'], ['    b', '  a']), edit(['   a'], ['    a']), edit(['\ta'], ['\t\tb', '\ta']), edit(['a'], [])]) {
            assert.deepEqual(tidied([meant], []), [meant]);
        }
    });

    it('removes no lines at which a model merely stopped copying', () => {
        const edits = [edit(['a'], ['a']), edit(['b'], ['B'], 2), edit(['c', 'd'], [], 3)];
        assert.deepEqual(tidied(edits, []), [edits[1]]);
        assert.deepEqual(tidied(edits.slice(1), []), edits.slice(1));
    });

    it('never doubles the lines that follow, but for closing brackets', () => {
        assert.deepEqual(tidied([edit(['if a:'], ['if b:', '    log()', '    go()'])], ['if a:', '    go()'])[0].removed, ['if a:', '    go()']);
        assert.deepEqual(tidied([edit(['go();'], ['if (a) {', 'go();', '}'])], ['go();', '}'])[0].removed, ['go();']);
    });

    it('loses no line to a request that only adds', () => {
        const shown = [{ text: '"tasks": {\n  "build": "make all",\n  "check": "make test"' }];
        const added = wrong => losingNothing([wrong], shown)[0].added;
        assert.deepEqual(added(edit(['  "build": "make all",'], ['  "zip": "tar",'])), ['  "build": "make all",', '  "zip": "tar",']);
        assert.deepEqual(added(edit(['"tasks": {'], ['"tasks": {', '  "zip": "tar",', '  "build": "make all"', '}'])), [
            '"tasks": {',
            '  "zip": "tar",'
        ]);
        assert.deepEqual(added(edit(['f(a) {'], ['f(a, b) {'])), ['f(a, b) {']);
    });

    it('cuts a fix off at a comment of the model\'s own, but not at one that it copies', () => {
        assert.equal(beforeMusing('-a = 1\n+a = 2  # This is'), '-a = 1\n+a = 2');
        assert.deepEqual(['-a = 1 # The size\n+a = 2 # The size', '-a\n+a // b + c', '-a\n+  // Now it'].map(beforeMusing), [
            undefined,
            undefined,
            undefined
        ]);
    });

    it('tells a declaration that is doubled from one that is only kept', () => {
        const lines = ['const a = 1;', 'const b = 2;'];
        const edits = [edit([lines[1]], [lines[1], lines[0]], 2), edit([lines[1]], [lines[1], 'const c = 3;'], 2)];
        assert.deepEqual(edits.map(one => declaresTwice(one, lines)), [true, false]);
    });

    it('offers to keep a replaced opening line, and to drop lines copied from below', () => {
        const offered = (wrong, lines) => mended([wrong], lines).map(([{ removed, added }]) => `${removed.length} ${added.join('|')}`);
        assert.ok(offered(edit(['f() {'], ['  check();']), ['f() {', '}']).includes('1 f() {|  check();'));
        assert.ok(offered(edit(['  a();'], ['  b();', '  c();', '}'], 2), ['f() {', '  a();', '  c();', '}']).includes('3   b();|  c();|}'));
    });
});

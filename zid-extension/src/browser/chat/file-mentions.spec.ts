import fc from 'fast-check';
import assert from 'node:assert/strict';
import { asMention, splitAtMentions } from './file-mentions';

const mentionsIn = (text: string) => splitAtMentions(text).flatMap(({ mention }) => mention ? [[mention.path, mention.line]] : []);

describe('file mentions', () => {
    it('finds names and lines in prose', () => {
        assert.deepEqual(mentionsIn('See src/a.test.ts:12-14, (./größe.py) and @lib/b.js. Also .gitignore, c.go#L7.'),
            [['src/a.test.ts', 12], ['größe.py', undefined], ['lib/b.js', undefined], ['.gitignore', undefined], ['c.go', 7]]);
    });

    it('passes over numbers and plain words', () => {
        assert.deepEqual(mentionsIn('Version 1.2.3 costs 4.50, and/or more. Next sentence.'), []);
    });

    it('takes inline code as a whole', () => {
        assert.deepEqual(['my docs/read me.md:3:9', 'Makefile', 'a.run()', 'count'].map(asMention),
            [{ path: 'my docs/read me.md', line: 3 }, { path: 'Makefile', line: undefined }, undefined, undefined]);
    });

    it('loses no text', () => {
        const text = fc.string({ unit: fc.constantFrom('a', '.', '/', ':', '1', '@', ' ', 'ż', '🙂') });
        fc.assert(fc.property(text, whole => splitAtMentions(whole).map(part => part.text).join('') === whole), { seed: 1 });
    });
});

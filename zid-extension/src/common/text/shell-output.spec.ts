import assert from 'node:assert/strict';
import { trimOutput } from './shell-output';

describe('trimOutput', () => {
    it('keeps the complaint and the summary of a long failure', () => {
        const passing = Array.from({ length: 2000 }, (_, index) => `ok ${index}`);
        const text = trimOutput([...passing, 'AssertionError: 1 is not 2', '  at sum.js:3', ...passing, '1 of 4001 went wrong'].join('\n'), true);
        assert.match(text, /^ok 0\n[^]*\[…\]\nok 1999\nAssertionError: 1 is not 2\n {2}at sum\.js:3\n[^]*1 of 4001 went wrong$/);
        assert.ok(text.length < 2100);
    });

    it('drops colours, overwritten progress and binary bytes', () => {
        assert.equal(trimOutput('10%\r100%\r\n\x1b[32mdone\x1b[0m\n', false), '100%\ndone');
        assert.equal(trimOutput('\x7fELF\0\0', false), '[Binary output.]');
    });
});

import assert from 'node:assert/strict';
import { splitRequest } from './request-parts';

const texts = request => splitRequest(request, []).map(({ text }) => text);

describe('the parts of a request', () => {
    it('are its separate changes', () => {
        assert.deepEqual(texts('Set the port to 80, the host to "a, and b" and turn logging off'), [
            'Set the port to 80', 'the host to "a, and b"', 'turn logging off'
        ]);
        assert.deepEqual(texts('Entferne den Cache. Außerdem soll das Limit 5 sein'), ['Entferne den Cache', 'soll das Limit 5 sein']);
        assert.equal(texts('Two things:\n- the title is wrong\n- drop the footer').length, 2);
        assert.equal(texts('Tweaks:\n- drop the footer\n- it should not blink any more').length, 2);
        assert.equal(texts('Set the width to 80, end the output with a newline, and exit with 2 on errors').length, 3);
    });

    it('are one where the rest explains, limits or continues the change', () => {
        for (const request of [
            'Raise the limit to 500. Large forms get cut off.',
            'The greeting is "Hi". Change it to "Hello"',
            'Set the timeout to 5, but leave the tests at 1',
            'Add a function wrap(text, 80) that cuts lines, and use spaces',
            'Move a.js to lib and update the imports',
            'If the list is empty, log a warning and stop the loop',
            'Add ITALIC = 3 and BOLD = 4',
            'Change the delays to 1, 2 and 5 seconds',
            'Make the timeout 10 seconds, currently 5',
            'Raise the cap to 80, up from 50. The tests should pass',
            'Fix it:\n    at load (lib/a.js:1:2)\n    at main (app.js:3:5)',
            'Make a.js read the file (in one go, set module.exports to it)',
            'Have Frame.file() and Frame.name() return 0',
            'Create a .prettierrc: tabs off, width 100'
        ]) {
            assert.deepEqual(texts(request), [request]);
        }
    });

    it('are one for each file that is to get the same change', () => {
        const named = ['a.js', 'lib/b.js'].map(mention => ({ mention, paths: [mention] }));
        assert.deepEqual(splitRequest('Make the size 8 in a.js and in lib/b.js', named).map(part => part.named), named.map(file => [file]));
        assert.equal(splitRequest('Make the size in a.js the same as in lib/b.js', named).length, 1);
    });

    it('share a file that leads in, and not one that only another part names', () => {
        const named = [{ mention: 'a.js', paths: ['src/a.js'] }];
        assert.deepEqual(splitRequest('In a.js set x to 1, y to 2', named).map(part => part.named), [named, named]);
        assert.deepEqual(splitRequest('Set x to 1 in a.js and bump the version', named)[1], {
            text: 'bump the version',
            named: [],
            nearby: ['src/a.js']
        });
    });
});

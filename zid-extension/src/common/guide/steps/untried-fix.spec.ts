import assert from 'node:assert/strict';
import { chatOn } from '../../agent/test/chat-on-disk';

const SOURCE = ['a', 'b', 'c', 'd', 'e', 'f'].map(name => `function ${name}Of(prices) {\n  return prices.at(-1);\n}\n`).join('\n');

describe('a bug without an example', () => {
    it('changes nothing and names the likeliest places if the report points at none', async () => {
        const chat = chatOn({ 'a.js': SOURCE }, { sort: ['bug'] });
        const done = await chat.send('The shop shows the wrong one of the prices');
        assert.deepEqual([done.outcome, chat.model.asked('edit')], ['gave-up', []]);
        assert.match(done.text, /could not find the cause\. The likeliest places are a\.js:\d+, a\.js:\d+, a\.js:\d+\./);
    });

    for (const [path, broken, sound] of [
        ['a.json', '{\n  "a": 1\n  "b": 2\n}\n', '{\n  "a": 1,\n  "b": 2\n}\n'],
        ['a.json', '{\n  "a": 1,\n}\n', '{\n  "a": 1\n}\n'],
        ['a.py', 'def f(a)\n    return a\n', 'def f(a):\n    return a\n'],
        ['a.js', 'use(f(1);\n', 'use(f(1));\n']
    ]) {
        it(`is fixed by code where one sign keeps ${JSON.stringify(broken)} from parsing`, async () => {
            const chat = chatOn({ [path]: broken }, { sort: ['bug'] });
            await chat.send(`I broke ${path}`);
            assert.equal(chat.read(path), sound);
        });
    }
});

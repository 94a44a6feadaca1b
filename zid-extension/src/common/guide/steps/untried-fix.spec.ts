import assert from 'node:assert/strict';
import { chatOn } from '../../agent/test/chat-on-disk';

const SOURCE = 'function cheapest(prices) {\n  return Math.max(...prices); // in cents\n}\n\nfunction dearest(prices) {\n  return prices.at(-1);\n}\n';
const REPORT = 'The shop shows the wrong one of the prices';

/** A model that writes what the grammar forces, but would rather have `wanted` than `found`. */
function preferring(chat, found, wanted) {
    const listed = chat.model.chat.bind(chat.model);
    chat.model.chat = (request, onDelta, signal) => {
        const choices = [...request.grammar?.matchAll(/"((?:[^"\\]|\\.)*)"/g) ?? []].map(([, text]) => text).filter(text => text !== '/');
        const text = `${request.grammar?.includes('{0,') ? wanted + choices[1] : choices[0]}\n`;
        const tokens = text.match(/\w+|\W/g).map(token => token === found
            ? { text: token, probability: 0.001, likeliest: [{ text: wanted, probability: 0.99 }] }
            : { text: token, probability: 0.99, likeliest: [{ text: token, probability: 0.99 }] });
        chat.model.replies.proofread = [{ text, tokens }];
        return listed(request, onDelta, signal);
    };
    return chat;
}

describe('a bug without an example', () => {
    it('is fixed where the model was sure of something else, and keeps the line\'s comment', async () => {
        const chat = preferring(chatOn({ 'a.js': SOURCE }, { sort: ['bug'] }), 'max', 'min');
        assert.match((await chat.send(REPORT)).text, /I have not run it/);
        assert.deepEqual([chat.read('a.js'), chat.model.asked('edit')], [SOURCE.replace('max', 'min'), []]);
    });

    it('changes nothing and names the likeliest places if no line looks wrong', async () => {
        const chat = preferring(chatOn({ 'a.js': SOURCE }, { sort: ['bug'] }));
        const done = await chat.send(REPORT);
        assert.deepEqual([done.outcome, chat.read('a.js')], ['gave-up', SOURCE]);
        assert.match(done.text, /could not find the cause\. The likeliest places are a\.js:\d, a\.js:\d\./);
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

    it('takes no name that the model made up for a slip', async () => {
        const chat = preferring(chatOn({ 'a.js': SOURCE }, { sort: ['bug'] }), 'prices', 'costs');
        assert.deepEqual([(await chat.send(REPORT)).outcome, chat.read('a.js')], ['gave-up', SOURCE]);
    });
});

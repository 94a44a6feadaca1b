import assert from 'node:assert/strict';
import { chatOn } from '../../agent/test/chat-on-disk';

const ONE = '/** The first. */\nfunction one() {\n  return 1;\n}\n';
const TWO = 'function two() {\n  return 2;\n}\n';
const THREE = 'function three() {\n  return 3;\n}\n';
const asDiff = text => text.trimEnd().replace(/^/gm, '+');

async function edited(path, content, request, ...replies) {
    const chat = chatOn({ [path]: content }, { sort: ['edit', 'done'], edit: replies, chat: ['No.'] });
    await chat.send(request);
    return chat.read(path);
}

describe('an edit', () => {
    for (const [form, [withOne, withTwo, withThree]] of Object.entries({
        'a list on one line': ['two', 'one, two', 'one, two, three'].map(names => `module.exports = { ${names} };\n`),
        'a list of lines': ['two: two', 'one: one,\n  two: two', 'one: one,\n  two: two,\n  three: three'].map(names => `module.exports = {\n  ${names}\n};\n`),
        'assignments': [['two'], ['one', 'two'], ['one', 'two', 'three']].map(names => names.map(name => `exports.${name} = ${name};\n`).join(''))
    })) {
        const source = `${ONE}\n${TWO}\n${withTwo}`;

        it(`exports a new function by ${form}, as the file does`, async () => {
            assert.equal(await edited('a.js', source, 'Add three() to a.js', asDiff(THREE)), `${ONE}\n${TWO}\n${THREE}\n${withThree}`);
        });

        it(`removes a function by code, with its comment and its export by ${form}`, async () => {
            assert.equal(await edited('a.js', source, 'Remove the function one from a.js'), `${TWO}\n${withOne}`);
        });
    }

    it('removes the last method of a class with the gap above it', async () => {
        const source = 'class A {\n  keep() {\n  }\n\n  oldWay() {\n    return 1;\n  }\n}\n';
        assert.equal(await edited('a.js', source, 'oldWay is unused, delete A.oldWay()'), 'class A {\n  keep() {\n  }\n}\n');
    });

    it('removes no function when the request speaks of something in it', async () => {
        for (const request of ['Remove the two call in a.js', 'Remove the comment from one in a.js', 'Drop one\'s comment in a.js']) {
            assert.equal(await edited('a.js', ONE + TWO, request, 'none'), ONE + TWO);
        }
    });

    it('takes a call of something that exists for no new function', async () => {
        const source = `${TWO}start();\n`;
        assert.equal(await edited('a.js', source, 'Add two() to a.js', '-start();\n+start();\n+two();'), `${source}two();\n`);
    });

    it('drops the comma above a last entry that is removed, and leaves no remark', async () => {
        assert.equal(await edited('a.json', '{\n  "a": 1,\n  "b": 2\n}\n', 'Remove b from a.json', '-  "b": 2\n+  // b is gone'), '{\n  "a": 1\n}\n');
    });

    it('removes the rest of a block that the model began to remove', async () => {
        const source = 'start();\nif (debug) {\n  log(1);\n  log(2);\n}\nstop();\n';
        assert.equal(await edited('a.js', source, 'Remove the debug block in a.js', '-if (debug) {\n-  log(1);'), 'start();\nstop();\n');
    });

    it('brings the import that it needs', async () => {
        const source = 'import os\n\nA = 3\nB = os.sep\n';
        assert.equal(await edited('a.py', source, 'Make A pi in a.py', '-A = 3\n+A = math.pi'), 'import os\nimport math\n\nA = math.pi\nB = os.sep\n');
    });

    it('ends when the model only talks about it', async () => {
        const talk = Array.from({ length: 400 }, (_, index) => `Step ${index}.`).join(' ');
        const chat = chatOn({ 'a.js': TWO }, { sort: ['edit'], edit: ['none'], chat: [talk] });
        const done = await chat.send('Make two in a.js faster');
        assert.deepEqual([done.outcome, chat.events.some(({ type }) => type === 'text-withdrawn')], ['gave-up', true]);
        assert.ok(chat.shown().length < talk.length / 2);
    });
});

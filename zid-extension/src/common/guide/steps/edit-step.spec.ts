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
        'a list of lines': ['two: two', 'one: one,\n  two: two', 'one: one,\n  two: two,\n  three: three']
            .map(names => `module.exports = {\n  ${names}\n};\n`),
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

    for (const [form, save] of Object.entries({
        'CRLF': text => Buffer.from(text.replaceAll('\n', '\r\n')),
        'a BOM': text => Buffer.from(`\ufeff${text}`),
        'UTF-16': text => Buffer.from(`\ufeff${text}`, 'utf16le'),
        'Latin-1': text => Buffer.from(text, 'latin1'),
        'tabs': text => Buffer.from(text.replaceAll('  ', '\t')),
        'no final newline': text => Buffer.from(text.trimEnd())
    })) {
        it(`removes, adds, rewrites and imports alike in a file with ${form}`, async () => {
            const chat = chatOn({ 'a.js': save(`${ONE}\n// café\n${TWO}\nexports.one = one;\nexports.two = two;\n`) }, {
                sort: ['edit', 'edit', 'edit'],
                edit: [asDiff('function line() { return os.EOL; }')],
                rewrite: ['```\nfunction two(times) {\n  return 2 * times;\n}\n```']
            });
            for (const request of ['Remove the function one from a.js', 'Give two an optional argument times', 'Add line() to a.js']) {
                await chat.send(request);
            }
            assert.deepEqual(chat.bytes('a.js'), save('const os = require(\'os\');\n\n// café\nfunction two(times) {\n  return 2 * times;\n}\n\n'
                + 'function line() { return os.EOL; }\n\nexports.two = two;\nexports.line = line;\n'));
        });
    }

    it('goes to the function just written if the request opens with "it"', async () => {
        const other = 'function check(text) {\n  if (typeof text !== \'string\') {\n    throw new Error(\'not a string\');\n  }\n}\n';
        const edit = [asDiff(THREE), 'none'];
        const chat = chatOn({ 'a.js': `${other}\n${TWO}` }, { sort: ['edit', 'edit'], edit, chat: ['No.'] });
        await chat.send('Add three() to a.js');
        await chat.send('it should also cope with anything that is not a string, and not throw an error at the caller');
        assert.match(chat.model.asked('edit')[1].messages.at(-1).content, /function three[^]*\}\n```\nEarlier/);
    });

    it('removes the last method of a class with the gap above it', async () => {
        const source = 'class A {\n  keep() {\n  }\n\n  oldWay() {\n    return 1;\n  }\n}\n';
        assert.equal(await edited('a.js', source, 'oldWay is unused, delete A.oldWay()'), 'class A {\n  keep() {\n  }\n}\n');
    });

    it('removes no function when the request speaks of something in it', async () => {
        for (const request of [
            'Remove the two call in a.js', 'Remove the comment from one in a.js', 'Remove one() from two', 'Remove one from the README',
            'Remove one from the exports in a.js', 'Remove one, if nothing uses it', 'Remove Order.one()', 'Remove one, two and three from a.js'
        ]) {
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

    it('brings the import that it needs', async () => {
        const source = 'import os\n\nA = 3\nB = os.sep\n';
        assert.equal(await edited('a.py', source, 'Make A pi in a.py', '-A = 3\n+A = math.pi'),
            'import os\nimport math\n\nA = math.pi\nB = os.sep\n');
    });

    it('takes the model\'s own export for no part of a new function', async () => {
        const source = `${TWO}\nmodule.exports = two;\n`;
        assert.equal(await edited('a.js', source, 'Add three() to a.js', asDiff(`${THREE}module.exports = { three };`)),
            `${TWO}\n${THREE}\nmodule.exports = two;\nmodule.exports.three = three;\n`);
    });

    it('is refused if it uses a name that nothing defines, or declares one that nothing uses', async () => {
        for (const line of ['return timesTwo(1);', 'let spare = 2;']) {
            assert.equal(await edited('a.js', TWO, 'Make two in a.js nicer', `-  return 2;\n+  return 2;\n+  ${line}`), TWO);
        }
        assert.match(await edited('a.js', TWO, 'Make two in a.js nicer', '-  return 2;\n+  return parseInt(\'2\');'), /parseInt/);
    });

    it('may declare, import, call the browser and end a text with a full stop', async () => {
        const source = 'interface Job {\n  id: number;\n}\n';
        for (const line of ['  retryCount?: number;', '  isEmpty(): boolean;']) {
            assert.equal(await edited('a.ts', source, 'Extend Job in a.ts', `-  id: number;\n+  id: number;\n+${line}`),
                source.replace('}', `${line}\n}`));
        }
        for (const value of ['`Saved ${two} items.`', 'requestAnimationFrame(two)']) {
            assert.equal(await edited('a.js', TWO, 'Make two in a.js nicer', `-  return 2;\n+  return ${value};`), TWO.replace('2', value));
        }
    });

    it('keeps a heading or a comment from which only a word is removed', async () => {
        assert.equal(await edited('a.md', '# Setup (old)\n', 'Remove (old) from a.md', '-# Setup (old)\n+# Setup'), '# Setup\n');
        assert.equal(await edited('a.js', '// TODO Sums.\n', 'Remove TODO from a.js', '-// TODO Sums.\n+// Sums.'), '// Sums.\n');
    });

    it('leaves another name\'s export, and a licence, when it removes a function', async () => {
        const source = `// Copyright A.\n${TWO}\nmodule.exports = { legacy: two, one };\n`;
        assert.match(await edited('a.js', source, 'Remove the function two'), /^\/\/ Copyright A.\n\n?module.exports = \{ legacy: two, one \};/);
    });

    it('makes a method of a function that uses `this` among prototypes', async () => {
        const source = 'function Job() {\n}\n\nJob.prototype.run = function () {\n};\n';
        assert.match(await edited('a.js', source, 'Add a method id() to Job', '+function id() {\n+  return this.key;\n+}\n+```'),
            /^Job\.prototype\.id = function \(\) \{\n {2}return this\.key;\n\};$/m);
    });

    it('sets a plain number by code, and mends a name that the model mistyped', async () => {
        const source = 'const options = {\n  tries: 10,\n  pause: 2\n};\n';
        assert.equal(await edited('a.js', source, 'Set tries to 5'), source.replace('10', '5'));
        assert.equal(await edited('a.js', source, 'Set pause to 3 seconds', '-  pause: 2\n+  pausse: 3000'), source.replace('2', '3000'));
    });

    it('asks back instead of making up an address', async () => {
        const chat = chatOn({ 'a.js': 'const HOME = \'https://shop.test\';\n' }, {
            sort: ['edit', 'edit'], edit: Array(2).fill('-const HOME = \'https://shop.test\';\n+const HOME = \'https://staging.shop.test/v2\';')
        });
        assert.match((await chat.send('Point HOME at our other server')).text, /^Which value.*No file was changed/);
        await chat.send('It is staging.shop.test/v2');
        assert.match(chat.read('a.js'), /staging/);
    });

    it('becomes a rename if it only gives a definition another name', async () => {
        const source = 'const maxSzie = 1;\nuse(maxSzie);\n';
        assert.equal(await edited('a.js', source, 'maxSzie is a typo for maxSize', '-const maxSzie = 1;\n+const maxSize = 1;'),
            source.replaceAll('Szie', 'Size'));
        assert.equal(await edited('a.js', source, 'Use the name least for maxSzie in a.js', '-use(maxSzie);\n+use(least);'),
            source.replace('(maxSzie', '(least'));
    });

    it('adds no check that is there', async () => {
        const source = 'function half(size) {\n  if (size < 0) return 0;\n  return size / 2;\n}\n';
        const chat = chatOn({ 'a.js': source }, { sort: ['edit'], edit: ['+if (size < 0) {\n+  return 0\n+}'] });
        assert.match((await chat.send('half has to return 0 if size is negative. Add that check if it is missing')).text, /already so \(a.js:2\)/);
    });

    it('asks for a new line once the model has only copied the place', async () => {
        const copy = '-start();\n+start();';
        assert.equal(await edited('a.js', 'start();\n', 'Add a stop to a.js', copy, `${copy}\n+stop();`), 'start();\nstop();\n');
    });

    it('replaces a text in its test too, and in each function that the request names', async () => {
        const tested = 'fail("too late");\nassert.equal(last(), "too late");\n';
        assert.equal(await edited('a.js', tested, 'Change "too late" to "overdue"'), tested.replaceAll('too late', 'overdue'));
        const source = ['city', 'street', 'owner'].map(name => `function ${name}() {\n  return "none";\n}\n`).join('');
        assert.equal(await edited('a.js', source, 'Have city() and street() say "n/a" rather than "none"'),
            source.replace('none', 'n/a').replace('none', 'n/a'));
    });

    it('is repeated for another file in the words of the request before', async () => {
        const chat = chatOn({ 'a.js': 'let size = 1;\n', 'b.js': 'let size = 1;\n' }, { sort: ['edit', 'edit'] });
        await chat.send('Raise the size in a.js from 1 to 8');
        await chat.send('same for b.js');
        assert.equal(chat.read('b.js'), 'let size = 8;\n');
    });

    it('keeps to a table that the request speaks of', async () => {
        const source = 'const retryStatusCodes = [\n  500,\n  502\n];\n\nfunction retry(status) {\n  return wait(status, 429);\n}\n';
        const chat = chatOn({ 'a.js': source }, { sort: ['edit'], edit: ['none'], chat: ['No.'] });
        await chat.send('429 should count as a retry status');
        assert.match(chat.model.asked('edit')[0].messages.at(-1).content, /^a\.js:\n```\nconst retryStatusCodes = \[\n {2}500,\n {2}502\n/);
    });

    it('begins no plain round once its own attempts have used up the time', async () => {
        const slow = { text: 'none', usage: { cached: 0, read: 3000, written: 1 } };
        const chat = chatOn({ 'a.js': TWO }, { sort: ['edit'], edit: [slow] });
        assert.deepEqual([(await chat.send('Make two in a.js faster')).outcome, chat.model.asked('chat')], ['gave-up', []]);
    });

    it('ends when the model only talks about it', async () => {
        const talk = Array.from({ length: 400 }, (_, index) => `Step ${index}.`).join(' ');
        const chat = chatOn({ 'a.js': TWO }, { sort: ['edit'], edit: ['none'], chat: [talk] });
        const done = await chat.send('Make two in a.js faster');
        assert.deepEqual([done.outcome, chat.events.some(({ type }) => type === 'text-withdrawn')], ['gave-up', true]);
        assert.ok(chat.shown().length < talk.length / 2);
    });
});

import assert from 'node:assert/strict';
import { chatOn } from '../agent/test/chat-on-disk';

const SOURCE = 'function size(item) {\n\tconst limit = 3;\n\treturn Math.min(limit, item.length);\n}\n\n// café\nmodule.exports = size;\n';
const FILES = { 'src/size.js': SOURCE, 'main.js': 'const size = require(\'./src/size\');\nsize([]);\n' };
const RAISE = '-\tconst limit = 3;\n+\tconst limit = 4;';
const REQUEST = 'Raise the limit in src/size.js to four';
const RAISED = SOURCE.replace('= 3', '= 4');
const unsure = (text, shares) => ({
    text,
    tokens: [{ text, likeliest: Object.entries(shares).map(([word, probability]) => ({ text: word, probability })) }]
});

describe('guided steps', () => {
    it('make an ordinary call, and code reports the outcome', async () => {
        const chat = chatOn(FILES, { sort: ['edit', 'done'], edit: [RAISE] });
        const done = await chat.send(REQUEST);
        assert.deepEqual([chat.read('src/size.js'), done.outcome, done.text], [RAISED, 'answered', 'Edited `src/size.js` (+1 −1).']);
        assert.deepEqual(
            chat.events.filter(({ type }) => type === 'call-start').map(({ call, source }) => [call.name, source]),
            [['replace_text', 'guided']]
        );
    });

    const utf16 = text => Buffer.from(`\ufeff${text}`, 'utf16le');
    for (const [form, save] of Object.entries({
        'CRLF': text => Buffer.from(text.replaceAll('\n', '\r\n')),
        'a BOM': text => Buffer.from(`\ufeff${text}`),
        'UTF-16': utf16,
        'Latin-1': text => Buffer.from(text, 'latin1'),
        'no final newline': text => Buffer.from(text.trimEnd())
    })) {
        it(`show the same lines of a file with ${form}, and keep its other bytes`, async () => {
            const [clean, odd] = [SOURCE, save(SOURCE)].map(content => chatOn({ 'src/size.js': content }, { sort: ['edit', 'done'], edit: [RAISE] }));
            await Promise.all([clean.send(REQUEST), odd.send(REQUEST)]);
            assert.deepEqual(odd.model.asked('edit'), clean.model.asked('edit'));
            assert.deepEqual(odd.bytes('src/size.js'), save(RAISED));
        });
    }

    it('discard a candidate that changes nothing or breaks the syntax', async () => {
        for (const useless of ['-module.exports = size;\n+module.exports = size; // fixed', '-\tconst limit = 3;\n+\tconst limit = (4;']) {
            const chat = chatOn(FILES, { sort: ['bug'], edit: [useless, RAISE] });
            assert.match((await chat.send(REQUEST)).text, /I have not run it/);
            assert.equal(chat.read('src/size.js'), RAISED);
            assert.equal(chat.events.filter(({ type }) => type === 'call-start').length, 1);
        }
    });

    it('pass the guards: approval outside Git, protected files, placeholders', async () => {
        const outside = chatOn(FILES, { sort: ['edit'], edit: [RAISE] }, { git: false, allow: false });
        assert.match((await outside.send(REQUEST)).text, /not allowed\. No file was changed/);
        assert.deepEqual([outside.approvals.length, outside.read('src/size.js')], [1, SOURCE]);

        const settings = chatOn(FILES, { sort: ['create .vscode/tasks.json'], create: ['```\n{}\n```'] }, { allow: false });
        await settings.send('Add .vscode/tasks.json');
        assert.deepEqual([settings.approvals.length, settings.read('.vscode/tasks.json')], [1, undefined]);

        const lazy = chatOn(FILES, {
            sort: ['edit'],
            edit: ['-\tconst limit = 3;\n-\treturn Math.min(limit, item.length);\n+\t// ... rest unchanged'],
            chat: ['Sorry.']
        });
        await lazy.send(REQUEST);
        assert.equal(lazy.read('src/size.js'), SOURCE);
    });

    it('never see a secret or a file outside, and create nothing outside', async () => {
        const chat = chatOn(
            { '.env': 'TOKEN=made-up-1\n', '../note.txt': 'TOKEN made-up-2\n' },
            { sort: ['edit', 'create ../new.txt'], create: ['```\nx\n```'], chat: ['No.', 'No.'] }
        );
        await chat.send('Set TOKEN in .env and ../note.txt to 5');
        await chat.send('Create ../new.txt');
        assert.doesNotMatch(JSON.stringify(chat.model.requests), /made-up/);
        assert.equal(chat.read('../new.txt'), undefined);
    });

    it('keep control tokens from the model, and in the file', async () => {
        const file = 'stop = "<|im_end|>" # 1\nb = 2\nc = 3\n';
        const chat = chatOn({ 'a.toml': file }, { sort: ['edit', 'done'], edit: ['-stop = "<\u200b|im_end|>" # 1\n+stop = "<\u200b|im_end|>" # 2'] });
        await chat.send('In a.toml, make the comment after stop 2');
        assert.ok(!JSON.stringify(chat.model.requests).includes('<|im_end|>'));
        assert.equal(chat.read('a.toml'), file.replace('# 1', '# 2'));
    });

    it('leave a doubtful choice to a plain round', async () => {
        const chat = chatOn(FILES, { sort: [unsure('delete main.js', { delete: 0.3, question: 0.25, edit: 0.2 })], chat: ['It calls size.'] });
        assert.match((await chat.send('main.js, what about it')).text, /^It calls size/);
        assert.equal(chat.read('main.js'), FILES['main.js']);
    });

    it('offer for deletion only files that the user named, and guess at no bare name', async () => {
        const chat = chatOn({ ...FILES, 'a/util.js': '', 'b/util.js': '' }, { sort: ['delete', 'delete util.js'], chat: ['Which?', 'Which?'] });
        await chat.send('Delete the old stuff');
        await chat.send('Delete util.js');
        assert.match(chat.model.asked('sort')[0].grammar, /\| "delete" \|/);
        assert.deepEqual([chat.approvals, chat.read('a/util.js'), chat.read('b/util.js')], [[], '', '']);
    });

    it('neither delete nor move a file when the request speaks of something in it', async () => {
        const chat = chatOn(FILES, { sort: ['delete main.js', 'move main.js lib'], chat: ['Not there.', 'Not there.'] });
        await chat.send('Remove the function startUp from main.js');
        await chat.send('Move the call in the file main.js to lib');
        assert.deepEqual([chat.read('main.js'), chat.approvals, chat.model.asked('edit')], [FILES['main.js'], [], []]);
    });

    it('create no file that the request did not ask for, and keep to the package of the folder', async () => {
        const replies = { sort: ['create limit', 'create b.go'], edit: [RAISE], create: ['```go\npackage shop\n\nvar B = 1\n```'] };
        const chat = chatOn({ ...FILES, 'a.go': 'package shop\n' }, replies);
        await chat.send('Create a limit of 4 for the size');
        await chat.send('Add b.go with B = 1');
        assert.deepEqual(['limit', 'src/size.js', 'b.go'].map(chat.read), [undefined, RAISED, 'package shop\n\nvar B = 1\n']);
        assert.match(chat.model.asked('create')[0].grammar, /"package shop/);
    });

    it('go through a request with several parts', async () => {
        const chat = chatOn(
            { ...FILES, 'old.txt': 'x' },
            {
                sort: ['delete old.txt', 'delete old.txt', 'move src/size.js lib', 'create notes.md', 'rename size lengthOf'],
                edit: [RAISE],
                create: ['```\n# Notes\n```']
            }
        );
        await chat.send('Delete old.txt, raise the limit to 4, move src/size.js to lib, start notes.md, and rename size to lengthOf');
        assert.deepEqual(['old.txt', 'src/size.js', 'notes.md'].map(chat.read), [undefined, undefined, '# Notes\n']);
        assert.match(chat.read('lib/size.js'), /function lengthOf[^]*limit = 4/);
        assert.match(chat.read('main.js'), /'\.\/lib\/size'/);
    });

    it('rename a local name only in the function that the request names', async () => {
        const twice = 'function one(item) {\n  return item.item;\n}\n\nfunction two(item) {\n  return item;\n}\n\nmodule.exports = { one, two };\n';
        const chat = chatOn({ 'a.js': twice, 'b.js': 'const item = 1;\n' }, { sort: ['rename item entry', 'done'] });
        await chat.send('In a.js, rename item to entry in one');
        assert.deepEqual([chat.read('a.js'), chat.read('b.js')], [twice.replace('item', 'entry').replace('item.', 'entry.'), 'const item = 1;\n']);
    });

    it('mend a lost comma without asking again', async () => {
        const chat = chatOn(
            { 'a.json': '{\n  "a": 1,\n  "b": 2\n}\n' },
            { sort: ['edit', 'done'], edit: ['-  "a": 1,\n+  "a": 5\n-  "b": 2\n+  "b": 2\n+  "c": 3'] }
        );
        await chat.send('In a.json, make a 5 and add c');
        assert.equal(chat.read('a.json'), '{\n  "a": 5,\n  "b": 2,\n  "c": 3\n}\n');
    });

    it('put a new function after its neighbour, and no lines that define nothing', async () => {
        const chat = chatOn(FILES, {
            sort: ['edit', 'edit'],
            edit: ['+function twice(item) {\n+\treturn 2 * size(item);\n+}', '+log(1);\n+const thrice = () => 3;', '+log(2);'],
            chat: ['No.']
        });
        await chat.send('Add a function twice to src/size.js');
        await chat.send('Add a function thrice to src/size.js');
        assert.equal(chat.read('src/size.js'), SOURCE.replace('}\n', '}\n\nfunction twice(item) {\n\treturn 2 * size(item);\n}\n')
            + 'module.exports.twice = twice;\n');
    });

    it('show one file and its clause at a time when a request has one for each', async () => {
        const chat = chatOn(FILES, { sort: ['edit', 'edit'], edit: [RAISE, '-size([]);\n+size([1]);'] });
        await chat.send('Raise the limit in src/size.js to four and pass a 1 to size in main.js');
        const [first, second] = chat.model.asked('edit').map(({ messages }) => messages.at(-1).content);
        assert.doesNotMatch(first, /main.js/);
        assert.doesNotMatch(second, /limit/);
        assert.deepEqual([chat.read('src/size.js'), chat.read('main.js').endsWith('size([1]);\n')], [RAISED, true]);
    });

    it('take quoted text from the request, but only where it is plainly a replacement', async () => {
        const source = 'const a = 1;\nfail("not found: " + a);\nwarn("too late");\n';
        const chat = chatOn({ 'a.js': source }, { sort: ['edit', 'edit'], edit: ['none'], chat: ['No.'] });
        await chat.send('In a.js say "$& is gone" instead of "not found", and change "too late" to "overdue"');
        assert.deepEqual([chat.read('a.js'), chat.model.asked('edit')], ['const a = 1;\nfail("$& is gone: " + a);\nwarn("overdue");\n', []]);
        await chat.send('Change a.js: after "is gone", log "giving up"');
        assert.equal(chat.model.asked('edit').length, 1);
    });

    it('delete no file whose name only begins with the one given', async () => {
        const chat = chatOn({ 'data.json.bak': '{}' }, { sort: ['delete data.json'], chat: ['There is none.'] });
        await chat.send('Delete data.json');
        assert.deepEqual([chat.read('data.json.bak'), chat.approvals], ['{}', []]);
    });

    it('edit neither of two files of one name when the edit fits both', async () => {
        const chat = chatOn({ 'a/size.js': SOURCE, 'b/size.js': SOURCE }, { sort: ['edit'], edit: [RAISE], chat: ['Which one?'] });
        assert.match((await chat.send('Raise the limit in size.js to 4')).text, /^Which one/);
        assert.deepEqual(['a/size.js', 'b/size.js'].map(chat.read), [SOURCE, SOURCE]);
    });

    it('do not undo a quoted replacement that is asked for again', async () => {
        const source = 'const a = 1;\nwarn("long overdue");\nuse(a);\n';
        for (const request of ['In a.js change "too late" to "long overdue"', 'In a.js say "long overdue" instead of "too late"']) {
            const chat = chatOn({ 'a.js': source }, { sort: ['edit'], edit: ['none'], chat: ['It says so already.'] });
            await chat.send(request);
            assert.equal(chat.read('a.js'), source);
        }
    });

    it('rename a local name where it is spread', async () => {
        const source = 'function copy(list) {\n  return [...list, other.list];\n}\n\nuse(copy);\nuse(other);\n';
        const chat = chatOn({ 'a.js': source }, { sort: ['rename list items', 'done'] });
        await chat.send('In a.js, rename list to items');
        assert.match(chat.read('a.js'), /copy\(items\) {\n {2}return \[\.\.\.items, other\.list\]/);
    });

    it('leave a huge paste or selection to a plain round, and edit_file refuses it', async () => {
        const chat = chatOn({ 'a.txt': '1\n'.repeat(20_000) }, { sort: ['general', 'edit', 'edit'], chat: ['One.', 'Two.', 'Three.'] });
        const selection = { path: 'a.txt', startLine: 1, endLine: 20_000 };
        assert.equal((await chat.send('f'.repeat(1_000_000))).text, 'One.');
        assert.match((await chat.send(Array.from({ length: 100_000 }, (_, index) => `"k${index}"`).join(' '))).text, /^Two/);
        assert.match((await chat.send('Make these 2', { selection })).text, /^Three/);
        const input = { path: 'a.txt', instruction: 'two' };
        assert.match((await chat.agent.call('edit_file', input, { text: 'two', selection }, new AbortController().signal)).text, /at most 400 lines/);
        assert.deepEqual(chat.model.asked('edit'), []);
    });

    it('do not call a request done that failed', async () => {
        const chat = chatOn(FILES, { sort: ['question', 'edit'], edit: [RAISE] });
        assert.equal((await chat.send(REQUEST)).outcome, 'failed');
        await chat.send(REQUEST);
        assert.match(chat.model.asked('edit')[0].messages.at(-1).content, /Earlier request, not done: Raise/);
    });

    it('only answer a question that sounds like a fault, and create a file that is spoken of as new', async () => {
        const sort = ['bug', unsure('edit', { edit: 0.6, create: 0.3 })];
        const chat = chatOn(FILES, { sort, answer: ['3.'], create: ['```\nlib\n```'] });
        assert.equal((await chat.send('size cuts long lists short. What is the limit?')).text, '3. (src/size.js:2)');
        await chat.send('We need a .npmignore with lib');
        assert.deepEqual([chat.read('.npmignore'), chat.model.asked('edit')], ['lib\n', []]);
    });

    it('offer only the kind that a request opens with', async () => {
        const chat = chatOn(FILES, { sort: ['move main.js app', 'question'], answer: ['No.'] });
        await chat.send('Move main.js to app');
        await chat.send('Should I move src/size.js too?');
        assert.deepEqual(chat.model.asked('sort').map(({ grammar }) => grammar.includes('"edit"')), [false, true]);
        assert.match(chat.read('app/main.js'), /'\.\.\/src\/size'/);
    });

    it('never let a plain round pass off a fix as tried', async () => {
        const fix = { calls: [['replace_text', { path: 'src/size.js', old: '= 3', new: '= 4' }]] };
        const chat = chatOn(FILES, { sort: ['bug'], edit: ['none'], chat: [fix, 'It works now.'] });
        assert.match((await chat.send('size is off by one')).text, /^It works now\.\n\nI have not run it/);
    });

    it('take "that" to the function which the last answer cited, however many lines fit the words', async () => {
        const others = Array.from({ length: 40 }, (_, index) => `function f${index}() {\n  throw new Error('error ${index}');\n}\n`).join('');
        const load = 'function load(name) {\n  if (!name) {\n    throw new TypeError(\'no name\');\n  }\n  return cache[name];\n}\n';
        const chat = chatOn(
            { 'a.js': others + load },
            { sort: ['question', 'edit'], answer: ['An entry (a.js:125).'], edit: ['none'], chat: ['No.'] }
        );
        await chat.send('What does load take from the cache?');
        await chat.send('Make that error a RangeError');
        assert.match(chat.model.asked('edit')[0].messages.at(-1).content, /no name/);
    });

    it('carry out the parts that they can, and name the one that is left', async () => {
        const chat = chatOn(FILES, { sort: ['edit', 'edit', 'edit'], edit: ['none', RAISE] });
        const done = await chat.send('In src/size.js turn the cache off, and set the limit to 4');
        assert.equal(done.text, 'Edited `src/size.js` (+1 −1). I could not do this: `In src/size.js turn the cache off`.');
    });

    it('ask back instead of making up a value', async () => {
        const chat = chatOn(FILES, { sort: ['edit', 'edit', 'edit'], edit: [RAISE, RAISE] });
        assert.match((await chat.send('Set the limit to what we agreed on')).text, /What exactly should it be\? No file/);
        assert.match((await chat.send('The limit is too low, raise it')).text, /^Which value should it be\? It is now `const limit = 3;`/);
        await chat.send('4');
        assert.equal(chat.read('src/size.js'), RAISED);
    });

    it('make no change that is there already', async () => {
        const chat = chatOn(FILES, {
            sort: ['edit', 'edit'],
            'already so': [unsure('Yes', { Yes: 0.9 }), unsure('Yes', { Yes: 0.5, No: 0.4 })],
            edit: [RAISE]
        });
        assert.match((await chat.send('Make sure that the limit is 3')).text, /already so \(src\/size.js:2\)\. No file/);
        await chat.send('Make sure that the limit is 4');
        assert.equal(chat.read('src/size.js'), RAISED);
    });

    it('stop an addition once the model only copies the lines that follow', async () => {
        const copying = '-function size(item) {\n+function size(item) {\n+\tcheck(item);\n+\tconst limit = 3;\n+\treturn 0;\n+}\n+never';
        const chat = chatOn(FILES, { sort: ['edit'], edit: [{ text: copying, stop: { reason: 'length' } }] });
        await chat.send('Add a check of the item to size');
        assert.equal(chat.read('src/size.js'), SOURCE.replace('{\n', '{\n\tcheck(item);\n'));
    });

    it('let a new value go only to the line that sets it', async () => {
        const chat = chatOn({ 'a.js': 'const options = {\n  tries: 10,\n  pause: 2\n};\nfor (let i = 0; i < options.tries; i++) {\n  go();\n}\n' },
            { sort: ['edit'], edit: ['none'], chat: ['No.'] });
        await chat.send('Set tries to 5 attempts');
        const { grammar } = chat.model.asked('edit')[0];
        assert.ok(grammar.includes(`\n${/^start ::= (r\d+)$/m.exec(grammar)[1]} ::= minus "tries: 10,"\n`), grammar);
    });

    it('put a check of the arguments first in its function, after the docstring', async () => {
        const source = 'def head(items):\n    """The first."""\n    first = items[0]\n    return first\n\n\nhead([1])\n';
        const chat = chatOn({ 'a.py': source }, { sort: ['edit'], edit: ['+if not items:\n+    return None\n+first = items[0]\n+return'] });
        await chat.send('head should return None for an empty list');
        assert.equal(chat.read('a.py'), source.replace('    first =', '    if not items:\n        return None\n    first ='));
    });

    it('indent such a check as the file does, up to its closing bracket', async () => {
        const source = 'function half(size) {\n  return size / 2;\n}\n\nuse(half);\nuse(half);\n';
        const chat = chatOn({ 'a.js': source }, { sort: ['edit'], edit: ['+\tif (size < 0) {\n+\t\tthrow new RangeError();\n+}\n+\treturn size'] });
        await chat.send('half should throw if size is negative');
        assert.equal(chat.read('a.js'), source.replace('  return', '  if (size < 0) {\n    throw new RangeError();\n  }\n  return'));
    });

    it('warn of an answer that quotes what is not in the code', async () => {
        const chat = chatOn(FILES, { sort: ['question'], answer: ['It is `MAX_SIZE`.'] });
        assert.match((await chat.send('What is the limit?')).text, /^It is `MAX_SIZE`\. I did not see `MAX_SIZE` in the code/);
    });

    it('follow a stack trace from another computer to its line', async () => {
        const chat = chatOn(FILES, { sort: ['bug'], edit: ['none'], chat: ['No.'] });
        await chat.send('RangeError: no\n    at size (/srv/shop/src/size.js:3:9)\n    at /srv/shop/main.js:2:1');
        const [{ grammar, messages }] = chat.model.asked('edit');
        assert.match(grammar, /^start ::= r2$/m);
        assert.match(messages.at(-1).content, /^src\/size.js[^]*Bug: RangeError: no\s*$/);
    });

    it('exchange two numbers without the model, and keep the user\'s spelling of a text', async () => {
        const chat = chatOn({ ...FILES, 'b.js': 'go();\nfail("No such host");\nstop();\n' }, {
            sort: ['edit', 'edit'], edit: ['-fail("No such host");\n+fail("Missing host.");']
        });
        await chat.send('Raise the limit from 3 to 4');
        assert.deepEqual([chat.read('src/size.js'), chat.model.asked('edit')], [RAISED, []]);
        await chat.send('The host error should just say "missing host"');
        assert.match(chat.read('b.js'), /fail\("missing host"\)/);
    });

    it('cite the message that an answer puts in its own words', async () => {
        const source = 'function make(size) {\n  const used = 0;\n  if (!size) {\n    throw new Error("size must be greater than 0");\n  }\n}\n';
        const chat = chatOn({ 'a.js': source }, { sort: ['question'], answer: ['An error, as it must be greater than 0.'] });
        assert.match((await chat.send('What if make in a.js gets no size?')).text, /\(a\.js:4\)$/);
    });

    it('enter what the request spells out into a JSON file, in the object that it names', async () => {
        const json = '{\n\t"name": "a",\n\t"scripts": {\n\t\t"test": "t"\n\t},\n\t"files": [\n\t\t"b"\n\t]\n}\n';
        const chat = chatOn({ 'package.json': json }, { sort: ['edit', 'edit', 'edit'], edit: ['none'], chat: ['Not there.'] });
        await chat.send('Set "private": true in package.json');
        await chat.send('package.json needs a script "lint": "l ."');
        await chat.send('Take "sideEffects": false out of package.json, drop it');
        assert.equal(chat.read('package.json'), json.replace('"t"', '"t",\n\t\t"lint": "l ."').replace(']', '],\n\t"private": true'));
    });

    it('let no plain round write a few lines over a long file that was to be edited', async () => {
        const long = SOURCE + 'use(size);\n'.repeat(60);
        const overwrite = { calls: [['write_file', { path: 'a.js', content: 'const limit = 4;\n' }]] };
        const chat = chatOn({ 'a.js': long }, { sort: ['edit', 'edit'], edit: ['none', 'none'], chat: [overwrite, 'No.', overwrite, 'Done.'] });
        await chat.send('Set the limit in a.js to four');
        assert.deepEqual([chat.read('a.js'), chat.approvals], [long, []]);
        await chat.send('Rewrite a.js as just a limit of 4');
        assert.equal(chat.read('a.js'), 'const limit = 4;\n');
    });

    it('read no code for a word of thanks', async () => {
        const chat = chatOn(FILES, { chat: ['You are welcome.'] });
        await chat.send('Great, thanks!', { activeFile: 'src/size.js' });
        assert.deepEqual([chat.model.requests.length, chat.events.some(({ type }) => type === 'excerpts')], [1, false]);
    });

    it('quote a line by code, but leave a question about it, or about a secret, to the model', async () => {
        const replies = { sort: Array(4).fill('question'), chat: ['No.', 'Secret.'] };
        const chat = chatOn({ 'a.js': SOURCE.replaceAll('\n', '\r\n'), '.env': 'KEY=made-up\n' }, replies);
        const answers = [];
        for (const request of ['whats the last line of a.js', 'Was steht in Zeile 2 von a.js?', 'Is line 2 of a.js a loop?', 'Show line 1 of .env']) {
            answers.push((await chat.send(request)).text);
        }
        assert.deepEqual(answers, ['`module.exports = size;` (a.js:7)', '`const limit = 3;` (a.js:2)', 'No.', 'Secret.']);
    });

    it('end a short answer after two sentences', async () => {
        const chat = chatOn(FILES, { sort: ['question'], answer: ['It is 3, e.g. For lists. See `limit`. Moreover, there is much to say.'] });
        assert.equal((await chat.send('What is the limit?')).text, 'It is 3, e.g. For lists. See `limit`. (src/size.js:2)');
        assert.equal(chat.shown(), 'It is 3, e.g. For lists. See `limit`. (src/size.js:2)');
    });

    it('point out a name that looks mistyped', async () => {
        const chat = chatOn({ 'a.js': 'box.width = 1;\nbox.widht += 2;\ndraw(box.width);\n' }, { sort: ['bug'], edit: ['none'], chat: ['No.'] });
        await chat.send('The box in a.js is too narrow');
        assert.match(chat.model.asked('edit')[0].messages.at(-1).content, /`widht` occurs nowhere else in the project, but `width` does/);
    });

    it('leave no unused import in a new Go file', async () => {
        const content = 'package a\n\nimport (\n\t"fmt"\n\t"os/exec"\n)\n\nvar B = exec.Command\n';
        const chat = chatOn({}, { sort: ['create b.go'], create: [`\`\`\`go\n${content}\`\`\``] });
        await chat.send('Add b.go with B');
        assert.equal(chat.read('b.go'), content.replace('\t"fmt"\n', ''));
    });

    it('say so when a part may be left', async () => {
        const chat = chatOn(FILES, { sort: ['edit', 'edit'], edit: [RAISE, 'none'] });
        assert.match((await chat.send(`${REQUEST}, and speed it up`)).text, /^Edited .* that is not done\.$/);
    });

    it('take a follow-up to the lines that the last turn wrote', async () => {
        const chat = chatOn(FILES, { sort: ['edit', 'edit', 'done'], edit: [RAISE, '-\tconst limit = 4;\n+\tconst limit = 5;'] });
        await chat.send(REQUEST);
        await chat.resumed().send({ text: 'no, 5' }, new AbortController().signal);
        assert.match(chat.model.asked('sort')[1].messages.at(-1).content, /^Earlier: Raise.*changed src\/size.js.*\nNow: no, 5$/);
        assert.match(chat.read('src/size.js'), /limit = 5/);
    });

    it('carry out edit_file aside from the chat, within the selection', async () => {
        const chat = chatOn(FILES, { edit: [RAISE] });
        const selection = { path: 'src/size.js', startLine: 2, endLine: 2 };
        await chat.agent.call('edit_file', { path: 'src/size.js', instruction: 'four' }, { text: 'four', selection }, new AbortController().signal);
        assert.equal(chat.read('src/size.js'), RAISED);
        assert.doesNotMatch(chat.model.asked('edit')[0].grammar, /return|function/);
    });
});

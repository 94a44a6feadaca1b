import assert from 'node:assert/strict';
import { chatOn } from '../agent/test/chat-on-disk';

const fenced = code => `\`\`\`\n${code}\n\`\`\``;

describe('a function that is written again', () => {
    it('keeps its docstring, comments, blank lines, quotes and tabs', async () => {
        const source = 'class A:\n\tdef head(self, items):\n\t\t"""The first."""\n\t\t# Lazy.\n\t\tlog("head")  # noisy\n\n\t\treturn items[0]\n';
        const rewrite = fenced('def head(self, items, at=0):\n    log(\'head\')\n    return items[at]\n\nprint(A().head([1]))');
        const chat = chatOn({ 'a.py': source }, { sort: ['edit'], rewrite: [rewrite] });
        await chat.send('Give head an optional argument at');
        assert.equal(chat.read('a.py'), source.replace('items)', 'items, at=0)').replace('[0]', '[at]'));
        assert.doesNotMatch(chat.model.asked('rewrite')[0].messages.at(-1).content, /The first|Lazy/);
    });

    it('takes the place of a diff that grows, which is not read to its end', async () => {
        const source = 'function sum(list) {\n  let total = 0;\n  list.forEach(one => total += one);\n  return total;\n}\n';
        const wanted = source.replace('total += one', 'total += one ?? 0');
        const diff = `-  let total = 0;\n+  let total = 0;\n+  skip();\n+  more();\n${'+  never();\n'.repeat(9)}`;
        const chat = chatOn({ 'a.js': source }, {
            sort: ['edit'], edit: [{ text: diff, stop: { reason: 'length' } }], rewrite: [fenced(wanted.trim())]
        });
        await chat.send('Let the total of sum skip holes');
        assert.equal(chat.read('a.js'), wanted);
    });

    it('gets new lines below its docstring, and changed ones under their comments', async () => {
        const source = 'def part(x):\n    """Doc."""\n    n = x // 2  # floor\n    # Joined.\n    return ", ".join(n)\n';
        const rewrite = fenced('def part(x, parts=2):\n    check(parts)\n    n = x // parts\n    return ",".join(n)');
        const chat = chatOn({ 'a.py': source }, { sort: ['edit'], rewrite: [rewrite] });
        await chat.send('Give part an optional argument parts');
        assert.match(chat.read('a.py'), /^def part\(x, parts=2\):\n {4}"""Doc."""\n {4}check\(parts\)[^]*x \/\/ parts[^]*","\.join/);
        assert.deepEqual(chat.read('a.py').match(/#.*/g), ['# floor', '# Joined.']);
    });

    it('is refused if most of it is gone', async () => {
        const source = `function run(job) {\n${[1, 2, 3, 4, 5, 6].map(step => `  job.step(${step});\n`).join('')}}\n`;
        const chat = chatOn({ 'a.js': source }, { sort: ['edit'], rewrite: [fenced('function run(job, log) {\n  log(job);\n}')], chat: ['No.'] });
        await chat.send('Give run a second parameter log');
        assert.equal(chat.read('a.js'), source);
    });
});

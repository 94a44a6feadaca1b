import assert from 'node:assert/strict';
import { chatOn } from '../../agent/test/chat-on-disk';

const FILES = { 'lib/cart.js': 'exports.a = 1;\n', 'lib/cart.d.ts': 'export const a: 1;\n', 'test/cart.test.js': '\n', 'test/carter.test.js': '\n' };
const left = chat => Object.keys(FILES).filter(chat.read);

describe('steps on whole files', () => {
    it('delete a module by its bare name, and its test only if asked', async () => {
        const [both, one] = [0, 1].map(() => chatOn(FILES, { sort: ['delete cart', 'done'] }));
        await both.send('The cart module is obsolete. Delete it along with its test.');
        await one.send('The cart module is obsolete. Delete it, but keep its test.');
        assert.deepEqual([left(both), left(one)], [['lib/cart.d.ts', 'test/carter.test.js'], Object.keys(FILES).slice(1)]);
    });

    it('move the types along if asked', async () => {
        const chat = chatOn(FILES, { sort: ['move lib/cart.js shop/basket.js', 'done'] });
        await chat.send('Move lib/cart.js to shop/basket.js with its types');
        assert.deepEqual([chat.read('shop/basket.d.ts'), chat.read('lib/cart.d.ts')], [FILES['lib/cart.d.ts'], undefined]);
    });

    it('let a new script import its own package by path', async () => {
        const project = { 'package.json': '{ "name": "shop", "main": "./lib/cart.js" }', ...FILES };
        const chat = chatOn(project, { sort: ['create bin/run.js'], create: ['```\nrequire(\'shop\').a;\n```'] });
        await chat.send('Create bin/run.js');
        assert.equal(chat.read('bin/run.js'), 'require(\'../lib/cart.js\').a;\n');
    });

    it('write a new script as a module where the package has only those', async () => {
        const create = ['```\nconst { a } = require(\'./lib/cart\');\nmodule.exports = a;\n```'];
        const chat = chatOn({ 'package.json': '{ "type": "module" }' }, { sort: ['create b.js'], create });
        await chat.send('Create b.js');
        assert.equal(chat.read('b.js'), 'import { a } from \'./lib/cart.js\';\nexport default a;\n');
    });

    it('guess at no module, and take no test of a namesake', async () => {
        const project = { 'api/util.js': '\n', 'web/util.js': '\n', 'web/util.test.js': '\n', 'util.css': '\n' };
        const chat = chatOn(project, { sort: ['delete', 'delete api/util.js', 'done'], chat: ['Which?'] });
        await chat.send('Delete the util module');
        await chat.send('Delete api/util.js and its test');
        assert.deepEqual(Object.keys(project).filter(chat.read), Object.keys(project).slice(1));
    });

    it('let no plain round rename what was to get a second name', async () => {
        const rename = { calls: [['rename_symbol', { old: 'a', new: 'b' }]] };
        const chat = chatOn(FILES, { sort: ['edit'], edit: ['none'], chat: [rename, 'No.'] });
        await chat.send('Add b as an alias of a in lib/cart.js');
        assert.equal(chat.read('lib/cart.js'), FILES['lib/cart.js']);
    });
});

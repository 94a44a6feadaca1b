import assert from 'node:assert/strict';
import { TestProject } from './test/test-project';

/** Each file is its text, or its text before and after; the moved file goes by its old name. */
async function checkMove(from, to, files) {
    const project = new TestProject(Object.fromEntries(Object.entries(files).map(([name, texts]) => [name, [texts].flat()[0]])));
    const before = project.snapshot();
    await project.succeed('move_file', { from, to });
    for (const [name, texts] of Object.entries(files)) {
        assert.equal(project.text(name === from ? to : name), [texts].flat().at(-1));
    }
    await project.restorer.restore(['turn']);
    assert.deepEqual(project.snapshot(), before);
}

describe('move_file', () => {
    it('updates imports of the file and in it, each in its own manner', () => checkMove('src/a.ts', 'lib/deep/b.ts', {
        'src/a.ts': [
            'import x from \'./x\';\r\nimport \'pkg/a\';\r\nimport(\'..\');',
            'import x from \'../../src/x\';\r\nimport \'pkg/a\';\r\nimport(\'../..\');'
        ],
        'src/x.ts': [
            'export * from "./a.js";\nimport \'./a.css\';\nimport \'./ab\';',
            'export * from "../lib/deep/b.js";\nimport \'./a.css\';\nimport \'./ab\';'
        ],
        'main.js': ['require( \'./src/a\' ); jest.mock(\'./src/a\');', 'require( \'./lib/deep/b\' ); jest.mock(\'./lib/deep/b\');'],
        'other/y.js': 'import \'./a\';'
    }));

    it('follows imports of a folder, and leaves those that lead to another file', async () => {
        await checkMove('lib/index.js', 'core/index.js', {
            'lib/index.js': '', 'a.js': ['require(\'./lib\')', 'require(\'./core\')'], 'lib/sub/b.js': ['require(\'../\')', 'require(\'../../core\')']
        });
        await checkMove('lib/index.js', 'core.js', {
            'lib/index.js': '', 'lib.js': '', 'a.js': ['import \'./lib\'; import \'./lib/\'', 'import \'./lib\'; import \'./core\'']
        });
    });

    it('updates imports of data', () =>
        checkMove('a.json', 'data/a.json', { 'a.json': '{}', 'b.js': ['require(\'./a.json\')', 'require(\'./data/a.json\')'] }));

    it('updates Python\'s imports inside a package', () => checkMove('src/app/util.py', 'src/app/core/tools.py', {
        'src/app/__init__.py': '',
        'src/app/util.py': ['from .db import x\nfrom . import db\n', 'from ..db import x\nfrom .. import db\n'],
        'src/app/a.py': [
            'from .util import f  # why\nfrom . import util\nimport util\n',
            'from .core.tools import f  # why\nfrom .core import tools as util\nimport util\n'
        ],
        'src/app/b.py': [
            'from . import (\r\n    db,\r\n    util,\r\n    utils,\r\n)\r\n',
            'from . import (\r\n    db,\r\n    utils,\r\n)\r\nfrom .core import tools as util\r\n'
        ],
        'tests/t.py': [
            'import app.util\nfrom app.util import f\nfrom app import db, util as u\napp.util.f(app.utils)\n',
            'import app.core.tools\nfrom app.core.tools import f\nfrom app import db\nfrom app.core import tools as u\napp.core.tools.f(app.utils)\n'
        ]
    }));

    it('keeps the name under which a Python script knows a module', () => checkMove('util.py', 'lib/tools.py', {
        'util.py': '', 'c.py': 'from  os  import utility\n', 'a.py': [
            'import os, util\nutil.f()\n', 'import os, lib.tools as util\nutil.f()\n'
        ], 'b.py': ['import util as u\n', 'import lib.tools as u\n']
    }));

    it('never moves onto a file or a link, and moves no folder', async () => {
        const project = new TestProject({ 'a.txt': 'a', 'dir/a.txt': 'b', 'dangling': { link: 'nothing' } });
        for (const to of ['dir', 'dir/a.txt', 'a.txt', 'dangling']) {
            assert.match(await project.fail('move_file', { from: 'a.txt', to }), /already exists/);
        }
        assert.match(await project.fail('move_file', { from: 'dir', to: 'other' }), /is a folder/);
        assert.match(await project.fail('delete_file', { path: 'dir' }), /is a folder/);
    });

    it('moves and deletes a link, not its target', async () => {
        const project = new TestProject({ 'a.txt': 'a', 'one': { link: 'a.txt' }, 'two': { link: 'a.txt' } });
        const before = project.snapshot();
        await project.succeed('move_file', { from: 'one', to: 'sub/' });
        await project.succeed('delete_file', { path: 'two' });
        assert.deepEqual(project.snapshot(), { '.git': 'folder', 'a.txt': before['a.txt'], 'sub': 'folder', 'sub/one': '../a.txt' });
        await project.restorer.restore(['turn']);
        assert.deepEqual(project.snapshot(), before);
    });
});

describe('rename_symbol', () => {
    it('renames whole words in source files, but no module', async () => {
        const project = new TestProject({
            'sum.js': 'export function sum($sum, summary) { }\n', 'a.ts': 'import { sum } from \'./sum\';\nlog(\'from \' + sum + \'.\');\n',
            'b.py': 'from sum import sum\n', 'c.php': '<?php \\App\\sum();', 'notes.md': 'sum\n'
        });
        await project.succeed('rename_symbol', { old: 'sum', new: 'total' });
        assert.deepEqual(['sum.js', 'a.ts', 'b.py', 'c.php', 'notes.md'].map(name => project.text(name)), [
            'export function total($sum, summary) { }\n', 'import { total } from \'./sum\';\nlog(\'from \' + total + \'.\');\n',
            'from sum import total\n', '<?php \\App\\total();', 'sum\n'
        ]);
        assert.equal(project.asked[0].changes.length, 4);
    });

    it('refuses a name that is taken, unknown or no identifier', async () => {
        const project = new TestProject({ 'a.js': 'function one() { }\nfunction two() { }\n' });
        assert.match(await project.fail('rename_symbol', { old: 'one', new: 'two' }), /a\.js:2 already defines two/);
        assert.match(await project.fail('rename_symbol', { old: 'three', new: 'four' }), /No source file/);
        assert.match(await project.fail('rename_symbol', { old: 'one', new: 'a b' }), /identifiers/);
    });

    it('asks the language service at the definition', async () => {
        const project = new TestProject({ 'a.js': '// one\nconst one = 1;\n' });
        let position;
        project.options = { renamer: { rename: async at => (position = at) && [{ path: 'a.js', after: '// one\nconst two = 1;\n' }] } };
        await project.succeed('rename_symbol', { old: 'one', new: 'two' });
        assert.deepEqual([position, project.text('a.js')], [{ path: 'a.js', line: 2, column: 7 }, '// one\nconst two = 1;\n']);
    });
});

import { expect, test } from '@playwright/test';
import path from 'node:path';
import { expectText, useEditingIde } from '../fixtures/editing';

const ROOTS = { folders: [{ path: 'app' }, { path: 'lib' }] };

// Two roots, so that one window also shows that those work.
const ide = useEditingIde({
    files: {
        'both.theia-workspace': JSON.stringify(ROOTS),
        'app/main.ts': 'import { area } from \'./shapes\';\n\nexport const size: number = area(2);\nexport const label = { area: \'area\' };\n',
        'app/shapes.ts': 'export const old: string = 1;\n\nexport function area(side: number): number {\n    return side * side;\n}\n',
        'app/notes.txt': 'one\ntwo\nthree\n',
        'lib/notes.txt': 'one\ntwo\nthree\n'
    },
    plugins: true,
    settings: { 'git.enabled': false },
    prepare: self => self['arguments'] = () => [path.join(self.workspace, 'both.theia-workspace'), `--engine-url=${self.engine.url}`]
});

test('a rename goes through the language service, even if no file has been opened yet', async () => {
    await expect.poll(() => /Start of \d+ plugins/.test(ide.backend.log)).toBe(true);
    await ide.allowedTurn('rename_symbol', { old: 'area', new: 'surface' });
    expect(ide.read('app/shapes.ts')).toContain('function surface(');
    expect(ide.read('app/main.ts'))
        .toBe('import { surface } from \'./shapes\';\n\nexport const size: number = surface(2);\nexport const label = { area: \'area\' };\n');
});

test('errors that an edit caused reach the model in the same result, and old ones do not', async () => {
    const editor = await ide.openFile('shapes.ts');
    await expect(editor.locator('.squiggly-error')).toHaveCount(1);
    // zid waits only briefly for the service, which a busy machine can outlast. The edits cancel out, so the turn can be repeated.
    await expect(async () => {
        await ide.turn(
            ['replace_text', { path: 'app/shapes.ts', old: 'side * side', new: 'side ** 2' }],
            ['replace_text', { path: 'app/main.ts', old: '(2)', new: '(\'2\')' }],
            ['replace_text', { path: 'app/main.ts', old: '(\'2\')', new: '(2)' }],
            ['replace_text', { path: 'app/shapes.ts', old: 'side ** 2', new: 'side * side' }]
        );
        expect(ide.results.map(result => result.match(/New error.*/g))).toEqual([
            null, ['New error at app/main.ts:3: Argument of type \'string\' is not assignable to parameter of type \'number\'.'], null, null
        ]);
    }).toPass();
});

test('of two files with one name, the one in the named root changes', async () => {
    await ide.turn(['replace_text', { path: 'lib/notes.txt', old: 'two', new: '2' }]);
    await ide.review.onFile('show', 'lib/notes.txt');
    await expectText(ide.page.locator('.theia-editor[id*="/lib/notes.txt"]')).toBe('one\n2\nthree\n');
    await expect(ide.review.hunks).toHaveCount(1);
    expect(ide.read('app/notes.txt')).toBe('one\ntwo\nthree\n');
});

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { whenStale } from './when-stale.mjs';

describe('whenStale', () => {
    let folder;
    const at = name => path.join(folder, name);

    async function makes() {
        let made = false;
        await whenStale(at('lib'), [at('src')], () => made = true);
        return made;
    }

    beforeEach(async () => {
        folder = mkdtempSync(path.join(tmpdir(), 'zid-stale-'));
        mkdirSync(at('src'));
        writeFileSync(at('src/a.ts'), 'one');
        assert.ok(await makes());
    });

    afterEach(() => rmSync(folder, { recursive: true }));

    it('does nothing for a new time stamp or a new test', async () => {
        utimesSync(at('src/a.ts'), 1, 1);
        writeFileSync(at('src/a.spec.ts'), 'test');
        assert.ok(!await makes());
    });

    it('starts from an empty folder after an edit, a rename or the loss of the output', async () => {
        writeFileSync(at('lib/old.js'), '');
        writeFileSync(at('src/a.ts'), 'two');
        assert.ok(await makes());
        assert.ok(!existsSync(at('lib/old.js')));
        renameSync(at('src/a.ts'), at('src/b.ts'));
        assert.ok(await makes());
        rmSync(at('lib'), { recursive: true });
        assert.ok(await makes());
    });

    it('does not take a failed build for a fresh one', async () => {
        writeFileSync(at('src/a.ts'), 'broken');
        await assert.rejects(whenStale(at('lib'), [at('src')], () => Promise.reject(new Error('failed'))));
        writeFileSync(at('src/a.ts'), 'one');
        assert.ok(await makes());
    });
});

import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { componentsIn, putFakeServer, putFile, temporaryFolder } from '../../../test/engine-folders';
import { ReleaseHost } from '../../../test/release-host';
import { runSetup } from './run-setup';
import { Terminal } from './terminal';
import { FakeHost } from './test/fake-host';

describe('zid-agent --setup', () => {
    it('says what it fetches, with size and licence, and fetches nothing twice', async () => {
        const folder = temporaryFolder();
        const releases = await ReleaseHost.start();
        try {
            putFakeServer(join(folder, 'cpu'), {});
            const engine = { tag: 'b1', licence: 'MIT', assets: [releases.publishEngine(join(folder, 'cpu'), 'cpu')] };
            const models = [{ id: 'small', name: 'Small', licence: 'Apache-2.0', ...releases.publish('small.gguf', Buffer.from('weights')) }];
            const components = componentsIn(folder, { ZID_CATALOG: putFile(join(folder, 'catalog.json'), JSON.stringify({ engine, models })) });
            const host = new FakeHost(true);
            const run = () => runSetup(new Terminal(host), new AbortController().signal, components);
            assert.deepEqual([await run(), await run(), releases.requests.length], [0, 0, 2]);
            assert.match(host.err, /MB · MIT\nSmall · .* · Apache-2\.0\n[\s\S]*zid is set up/);
            assert.equal(readFileSync(await components.findModel(), 'utf8'), 'weights');
        } finally {
            releases.stop();
            rmSync(folder, { recursive: true });
        }
    });
});

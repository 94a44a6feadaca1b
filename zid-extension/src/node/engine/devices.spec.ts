import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { putFile, temporaryFolder } from '../../../test/engine-folders';
import { linuxCores } from './cores';
import { chooseGpu, parseGpus } from './devices';
import listings from './test/device-listings.json';

describe('device choice', () => {
    const card = (id, name, total, free = total) => `  ${id}: ${name} (${total} MiB, ${free} MiB free)\n`;
    const choose = (stdout, picked?) => chooseGpu(parseGpus(stdout, ''), picked)?.id ?? 'none';

    for (const { id, stdout, stderr, accepted, needsStderr } of listings) {
        it(`is right for ${id}`, () => {
            for (const lineEnd of ['\n', '\r\n']) {
                for (const hints of needsStderr ? [stderr] : [stderr, '']) {
                    const chosen = chooseGpu(parseGpus(stdout.replaceAll('\n', lineEnd), hints.replaceAll('\n', lineEnd)))?.id ?? 'none';
                    assert.ok(accepted.includes(chosen), chosen);
                }
            }
        });
    }

    it('tells cards from integrated parts by name', () => {
        const cards = ['Intel(R) Arc(tm) A770 Graphics (DG2)', 'Intel(R) Arc(TM) A370M Graphics', 'Intel(R) Arc(TM) Pro B60 Graphics',
            'AMD Radeon RX Vega 64', 'AMD Radeon(TM) RX 6800S', 'AMD Radeon PRO W7900', 'AMD Radeon AI PRO R9700', 'Tesla T4',
            'Radeon RX Vega', 'Radeon 8050S Graphics'];
        const integrated = ['Intel(R) Arc(TM) Graphics', 'Intel(R) Arc(TM) B390 GPU', 'Intel(R) Arc(TM) Pro 140T GPU', 'Adreno X1-85',
            'AMD Radeon(TM) RX Vega 11 Graphics', 'AMD Ryzen 7 PRO 7840U w/ Radeon 780M Graphics',
            'Microsoft Direct3D12 (Microsoft Basic Render Driver)'];
        assert.deepEqual([...cards, ...integrated].filter(name => choose(card('Vulkan0', name, 8000)) !== 'none'), cards);
    });

    it('follows a pick by name although the ids have changed', () => {
        const picked = parseGpus(card('Vulkan0', 'Intel(R) Graphics', 9000), '')[0].key;
        const listing = card('Vulkan0', 'NVIDIA T1000', 4000) + card('Vulkan1', 'Intel(R) Graphics', 9000);
        assert.deepEqual([picked, 'cpu', 'unplugged'].map(pick => choose(listing, pick)), ['Vulkan1', 'none', 'Vulkan0']);
    });

    it('counts the physical cores that the process may use', async () => {
        const root = temporaryFolder();
        putFile(join(root, 'proc/self/status'), 'Name:\tnode\nCpus_allowed_list:\t0-4,7\n');
        for (let cpu = 0; cpu < 12; cpu++) {
            putFile(join(root, `sys/devices/system/cpu/cpu${cpu}/topology/thread_siblings_list`), `${cpu & ~1}-${cpu | 1}\n`);
        }
        putFile(join(root, 'sys/fs/cgroup/cpu.max'), 'max 100000\n');
        assert.equal(await linuxCores(root), 4);
        putFile(join(root, 'sys/fs/cgroup/cpu.max'), '200000 100000\n');
        assert.equal(await linuxCores(root), 2);
        rmSync(root, { recursive: true });
    });
});

import { spawnSync } from 'node:child_process';
import * as path from 'node:path';
import { BENCH } from '../folders';
import { count, Options } from '../options';

/** Runs under Playwright's runner, so that it drives the IDE through the same fixture and page objects as the UI tests. */
export async function measureIdeShare(options: Options): Promise<void> {
    const env = { ...process.env, ZID_BENCH_OPTIONS: JSON.stringify({ ...options, repeats: count(options, 'repeats') }) };
    const filter = options.only ? ['--grep', options.only] : [];
    const args = [require.resolve('@playwright/test/cli'), 'test', '--config', path.join(BENCH, 'ide'), ...filter];
    process.exitCode = spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1;
}

import { compile } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { typedIn } from './leave-npm.mjs';
import { npmSucceeds, root } from './run.mjs';

ensureDependencies();
await compile('zid-extension');
const args = ['run', '--silent', `--prefix=${root}`, '--workspace=bench', 'bench', '--', ...process.argv.slice(2)];
process.exitCode = npmSucceeds(args, { cwd: typedIn }) ? 0 : 1;

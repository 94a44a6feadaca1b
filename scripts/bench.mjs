import { compile } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { npmSucceeds } from './run.mjs';

ensureDependencies();
await compile('zid-extension');
const args = ['run', '--silent', '--workspace', 'bench', 'bench', '--', ...process.argv.slice(2)];
process.exitCode = npmSucceeds(['--prefix', process.cwd(), ...args], { cwd: process.env.INIT_CWD }) ? 0 : 1;

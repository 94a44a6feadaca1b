// npm runs this before it packs the checkout, and when it installs zid from a Git URL.
import { buildBrowserApp } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { repairGlobalGitInstall } from './global-git-install.mjs';
import { inRoot } from './run.mjs';
import { whenStale } from './when-stale.mjs';

repairGlobalGitInstall();
// The installs below are the checkout's own, whatever the npm around them was asked for.
delete process.env.npm_config_global;
delete process.env.npm_config_force;
ensureDependencies();
await buildBrowserApp();

// As one file, the installed zid-agent needs none of Theia's packages. The two left outside find their programs and grammars by path.
await whenStale(inRoot('dist'), ['zid-extension/lib.stamp', 'zid-extension/bin', 'scripts/prepare.mjs'].map(input => inRoot(input)), async () => {
    const { build } = await import('esbuild');
    await build({
        entryPoints: [inRoot('zid-extension/bin/zid-agent.js')],
        outdir: inRoot('dist'),
        bundle: true,
        platform: 'node',
        mainFields: ['module', 'main'],
        external: ['@vscode/ripgrep', '@vscode/tree-sitter-wasm']
    });
});

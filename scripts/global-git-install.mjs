import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

/**
 * To build a Git URL, npm runs a second npm in a temporary clone, and wrongly hands `--global` down to it. That one
 * replaces zid's new folder with a link to the clone, which is then deleted. This puts the empty folder back.
 */
export function repairGlobalGitInstall() {
    const { _PACOTE_NO_PREPARE_: buildingGitUrl, npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
    if (buildingGitUrl && global) {
        const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/zid');
        if (existsSync(installed) && realpathSync(installed) === realpathSync(root)) {
            unlinkSync(installed);
            mkdirSync(installed);
        }
    }
}

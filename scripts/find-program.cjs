const { existsSync } = require('node:fs');
const path = require('node:path');

/** The first of these programs that is on the PATH. */
function findProgram(...names) {
    const folders = process.env.PATH.split(path.delimiter);
    const suffix = process.platform === 'win32' ? '.exe' : '';
    return names.flatMap(name => folders.map(folder => path.join(folder, name + suffix))).find(existsSync);
}

function findChromium() {
    return process.env.CHROMIUM_PATH ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
}

module.exports = { findChromium, findProgram };

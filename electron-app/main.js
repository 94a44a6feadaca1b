const { app } = require('electron');
const path = require('node:path');

process.env.THEIA_DEFAULT_PLUGINS ??= `local-dir:${path.join(app.isPackaged ? process.resourcesPath : path.dirname(__dirname), 'plugins')}`;
// Theia ends the backend only on an orderly quit. Told of this process, the backend also ends after a crash, and the engine with it.
process.env.THEIA_PARENT_PID = String(process.pid);
// Chromium would download its spelling dictionaries from Google.
app.on('session-created', session => session.setSpellCheckerLanguages([]));
if (process.platform === 'linux') {
    // Elsewhere the icon is part of the program.
    app.on('browser-window-created', (_event, window) => window.setIcon(path.join(__dirname, 'icon.png')));
}

require('./lib/backend/electron-main.js');

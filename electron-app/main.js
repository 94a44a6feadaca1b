const { app } = require('electron');
const path = require('node:path');

process.env.THEIA_DEFAULT_PLUGINS ??= `local-dir:${path.join(app.isPackaged ? process.resourcesPath : path.dirname(__dirname), 'plugins')}`;
// Chromium would download its spelling dictionaries from Google.
app.on('session-created', session => session.setSpellCheckerLanguages([]));

require('./lib/backend/electron-main.js');

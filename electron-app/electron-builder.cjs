const { devDependencies } = require('./package.json');

module.exports = {
    appId: 'dev.zid.ide',
    productName: 'zid',
    artifactName: 'zid-${version}-${os}-${arch}.${ext}',
    icon: 'icon.png',
    electronVersion: devDependencies.electron,
    // This is the copy whose ffmpeg Theia's build has swapped for one without proprietary codecs.
    electronDist: '../node_modules/electron/dist',
    // The deb format insists on a home page, and zid has none.
    extraMetadata: { name: 'zid', homepage: 'https://zid.invalid' },
    publish: null,
    // The bundle holds every dependency. Returning false keeps electron-builder from collecting them again.
    beforeBuild: () => false,
    files: ['main.js', 'icon.png', 'lib/**'],
    asarUnpack: ['lib/backend/native/**', 'lib/backend/shell-integrations/**', 'lib/backend/*-trash*', 'lib/prebuilds/**'],
    extraResources: [
        { from: '../LICENSE', to: 'LICENSE' },
        { from: '../plugins', to: 'plugins' },
        // A copied folder's own node_modules is always skipped.
        { from: '../plugins/node_modules/typescript', to: 'plugins/node_modules/typescript' },
        // The parser loads its grammars by path.
        { from: '../node_modules/@vscode/tree-sitter-wasm', to: 'node_modules/@vscode/tree-sitter-wasm' }
    ],
    linux: { target: ['AppImage', 'deb'], category: 'Development', executableName: 'zid', maintainer: 'The zid contributors' },
    win: { target: 'nsis' },
    mac: { target: 'dmg', category: 'public.app-category.developer-tools' }
};

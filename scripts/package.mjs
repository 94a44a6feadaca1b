import { buildDesktopApp, packageDesktopApp } from './desktop-app.mjs';

await buildDesktopApp();
packageDesktopApp(process.argv.slice(2));

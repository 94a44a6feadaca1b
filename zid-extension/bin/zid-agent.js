#!/usr/bin/env node
require('../lib/node/headless/language').adoptSystemLanguage();
const { main } = require('../lib/node/headless/main');

main(process.argv.slice(2), process).then(code => {
    process.exitCode = code;
});

#!/usr/bin/env node
const { main } = require('../lib/node/headless/main');

main(process.argv.slice(2), process).then(code => {
    process.exitCode = code;
});

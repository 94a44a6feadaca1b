#!/usr/bin/env node
const { launch, readOptions } = require('./launcher');

launch(readOptions(process.argv.slice(2), process.cwd()));

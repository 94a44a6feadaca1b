// relay.cjs SOCKET PORT SCRIPT ARGS...
// Runs inside a sandbox without a network: offers a Unix socket on a loopback port for as long as a Node script runs.
const { spawn } = require('node:child_process');
const { connect, createServer } = require('node:net');
const { pipeline } = require('node:stream');

const [socket, port, ...args] = process.argv.slice(2);

createServer(client => pipeline(client, connect(socket), client, () => undefined)).listen(Number(port), '127.0.0.1', () => {
    spawn(process.execPath, args, { stdio: 'inherit' }).on('exit', code => process.exit(code ?? 1));
});

// Plays the llama-server program. `plan.json` beside it says what to do at each start, and requests go on to a ScriptedEngine.
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');

const beside = name => path.join(path.dirname(process.argv[1]), name);
const plan = JSON.parse(fs.readFileSync(beside('plan.json'), 'utf8'));
const args = process.argv.slice(2);

function fail({ output = '', code = 1, signal }) {
    fs.writeSync(2, `${output}\n`);
    return signal ? process.kill(process.pid, signal) : process.exit(code);
}

function isAlive(pid) {
    try {
        return process.kill(pid, 0);
    } catch {
        return false;
    }
}

function serve() {
    const earlier = fs.existsSync(beside('starts.json')) ? JSON.parse(fs.readFileSync(beside('starts.json'), 'utf8')) : [];
    const start = { pid: process.pid, args, env: process.env, cwd: process.cwd(), overlaps: earlier.some(({ pid }) => isAlive(pid)) };
    fs.writeFileSync(beside('starts.json'), JSON.stringify([...earlier, start]));
    const failure = plan.failures?.[earlier.length];
    if (failure) {
        return fail(failure);
    }
    const server = net.createServer(socket => {
        const upstream = net.connect(plan.port, '127.0.0.1');
        socket.on('error', () => upstream.destroy()).pipe(upstream).on('error', () => socket.destroy()).pipe(socket);
    });
    server.listen(0, '127.0.0.1', () => {
        const url = `http://127.0.0.1:${server.address().port}`;
        fs.writeFileSync(beside('url.txt'), url);
        console.error(`main: server is listening on ${url}`);
    });
}

if (plan.cannotStart) {
    fail(plan.cannotStart);
} else if (args[0] === '--help') {
    console.log(plan.help ?? '-dev, --device D\n--list-devices\n--jinja\n--reasoning [on|off]\n--ctx-checkpoints N');
} else if (args[0] === '--list-devices') {
    console.log(`Available devices:\n${plan.devices ?? ''}`);
} else {
    serve();
}

/**
 * Runs in the sandbox, under the user's Node, after a line that defines `job`. It loads the modules itself,
 * so that each candidate gets fresh ones while the packages that they import stay loaded.
 */
export const JAVASCRIPT_RUNNER = String.raw`
const { writeSync } = require('fs'), { createRequire } = require('module'), { dirname, parse } = require('path');
const { inspect } = require('util'), vm = require('vm'), session = new (require('inspector').Session)();
const { fileURLToPath, pathToFileURL } = require('url');
const report = value => writeSync(3, JSON.stringify(value) + '\n');
const ignore = () => undefined;
process.on('uncaughtException', ignore).on('unhandledRejection', ignore);
const exit = process.exit;
process.exit = code => { throw new Error('exit ' + code); };
class Unknown extends Error { }

const compile = (file, lines) => vm.compileFunction(lines.join('\n') + '\n;module.scope = name => eval(name);', ['module', 'exports', 'require'], {
    filename: file, contextExtensions: [{ __filename: file, __dirname: dirname(file) }]
});
const compiled = {};

function loadEntries(edits) {
    const loaded = {};
    const load = file => {
        if (!loaded[file]) {
            const { lines, links } = job.modules[file], edit = edits.find(one => one.file === file), native = createRequire(file);
            const edited = edit && [...lines.slice(0, edit.start), ...edit.added, ...lines.slice(edit.end)];
            const body = edited ? compile(file, edited) : compiled[file] ??= compile(file, lines);
            const module = loaded[file] = { exports: {}, filename: file, meta: { url: pathToFileURL(file).href, dirname: dirname(file) } };
            const find = Object.assign(name => Object.hasOwn(links, name) ? load(links[name]).exports : native(name), native);
            body.call(module.exports, module, module.exports, find);
        }
        return loaded[file];
    };
    return job.entries.flatMap(file => {
        try {
            return [load(file)];
        } catch {
            return [];
        }
    });
}

// What a file exports comes before its inner names, and any other name is taken for the package's.
function lookUp(entries, name) {
    const whole = ({ exports }) => exports?.default ?? exports;
    const plain = text => String(text).replace(/[\W_]/g, '').toLowerCase();
    const inner = entry => {
        try {
            return entry.scope(name);
        } catch { }
    };
    const found = [
        entry => Object.hasOwn(Object(entry.exports), name) ? entry.exports[name] : undefined,
        entry => whole(entry)?.name === name || plain(parse(entry.filename).name) === plain(name) ? whole(entry) : undefined,
        entry => entry.filename === job.main && plain(job.name).includes(plain(name)) ? whole(entry) : undefined,
        inner,
        entry => entry.filename === job.main ? whole(entry) : undefined
    ].flatMap(way => entries.map(way)).find(value => value !== undefined);
    if (found === undefined) {
        throw new Unknown();
    }
    return found;
}

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
// Work and waiting for timers count, but not waiting for a busy processor.
const usedMs = () => cpuMs() + performance.nodeTiming.idleTime;
const isLate = error => error?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';

// On a busy computer, time may run out on work that hardly got to run.
function within(ms, work) {
    const start = cpuMs();
    try {
        globalThis.work = work;
        return vm.runInThisContext('work()', { timeout: ms });
    } catch (error) {
        if (isLate(error) && cpuMs() - start < job.leastMs / 2 && ms < job.firstMs) {
            return within(2 * ms, work);
        }
        throw error;
    }
}

const show = value => inspect(value, { depth: 20, sorted: true, breakLength: Infinity, compact: true, maxArrayLength: null })
    .replace(/(\[Object: null prototype\]|<Object <[^>]*>>|^[A-Z]\w*) (?=\{)/g, '');

async function evaluate(entries, expression, ms) {
    const names = new Proxy({}, {
        has: (_, name) => !(name in globalThis) || entries.some(({ exports }) => Object.hasOwn(Object(exports), name)),
        get: (_, name) => typeof name === 'string' ? lookUp(entries, name) : undefined
    });
    let run, timer;
    try {
        run = new Function('names', 'with (names) return (' + expression + '\n)');
        const value = within(ms, () => run(names));
        return await Promise.race([Promise.resolve(value).then(show), new Promise(resolve => timer = setTimeout(resolve, ms, job.late))]);
    } catch (error) {
        return !run || error instanceof Unknown ? job.unknown : isLate(error) ? job.late : job.throws + ' ' + String(error).split('\n')[0];
    } finally {
        clearTimeout(timer);
    }
}

async function resultsOf(edits, ms, afterLoading = ignore) {
    let entries = [];
    try {
        entries = within(Math.max(ms, job.loadMs), () => loadEntries(edits));
    } catch { }
    afterLoading();
    const results = [];
    let neededMs = 0;
    for (const expression of job.expressions) {
        const start = usedMs();
        const result = await evaluate(entries, expression, results.includes(job.late) ? Math.min(ms, job.afterLateMs) : ms);
        neededMs += result === job.late ? 0 : usedMs() - start;
        results.push(result.length > job.longestResult ? result.slice(0, job.longestResult) + job.cut : result);
    }
    return { results, neededMs };
}

// V8 lists outer ranges first, and after each look it counts from zero.
function linesRun() {
    const run = {};
    session.post('Profiler.takePreciseCoverage', (_, { result }) => result.forEach(({ url, functions }) => {
        const file = url.startsWith('file:') ? fileURLToPath(url) : url, lines = job.modules[file]?.lines ?? [];
        const counts = new Uint8Array(lines.join('\n').length);
        functions.flatMap(({ ranges }) => ranges).forEach(range => counts.fill(Math.sign(range.count), range.startOffset, range.endOffset));
        let end = -1;
        const numbers = lines.flatMap((line, index) => {
            end += line.length + 1;
            return [...line.matchAll(/\w+/g)].some(word => counts[end - line.length + word.index]) ? [index + 1] : [];
        });
        if (numbers.length > 0) {
            run[file] = numbers;
        }
    }));
    return run;
}

(async () => {
    session.connect();
    session.post('Profiler.enable');
    session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    let loaded;
    const { results, neededMs } = await resultsOf([], job.firstMs, () => loaded = linesRun());
    const ms = Math.min(job.firstMs, Math.ceil(job.leastMs + 10 * neededMs));
    report({ results, loaded, called: linesRun() });
    session.disconnect();
    const end = usedMs() + job.totalMs;
    for (const edits of job.candidates) {
        if (usedMs() < end) {
            report((await resultsOf(edits, job.candidates.length > 1 ? ms : job.firstMs)).results);
        }
    }
})().finally(() => exit(0));
`;

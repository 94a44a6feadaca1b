import type { ShellResult } from '../../common/agent/shell';
import { THROWS, trialLanguageOf, UNKNOWN, type LinesByFile, type Trial, type TrialOutcome } from '../../common/agent/trial';
import type { LineEdit } from '../../common/text/line-edit';
import { folderOf, joinPaths } from '../../common/text/paths';
import { pathsImportedAs } from '../../common/tools/imports/script-imports';
import type { DiskProjectFiles } from '../project/disk-project-files';
import type { ProcessLimits } from '../project/sandbox/run-process';
import { JAVASCRIPT_RUNNER } from './javascript-runner';
import { PYTHON_RUNNER } from './python-runner';

/** Time for an expression on the code as it is; at least for one on a candidate, which may loop for ever; and for all candidates. */
const LIMITS = { firstMs: 5000, leastMs: 40, totalMs: 5000, longestResult: 400 };
const PROCESS_LIMIT_MS = 20_000;
/** Results come on a channel of their own, since the project's code may print anything. */
const CHANNEL = '3>&1 >/dev/null 2>&1';
const BROKEN = { startLine: 1, removed: [], added: [')'] };

/** How a trial is run in one language. */
interface Setup {
    command: string;
    program: (job: object) => string;
    translate: (file: string, edit: LineEdit) => Omit<LineEdit, 'path'> | undefined;
}

export async function runTrial(
    trial: Trial, files: DiskProjectFiles, execute: (command: string, limits: ProcessLimits) => Promise<ShellResult>
): Promise<TrialOutcome | undefined> {
    const paths = [...new Set([...trial.entries, ...trial.candidates.flat().map(edit => edit.path)])];
    const real = Object.fromEntries(await Promise.all(paths.map(async given => [given, (await files.roots.follow(given)).real] as const)));
    const entries = trial.entries.map(entry => real[entry]);
    const setup = trialLanguageOf(entries[0]) === 'python' ? forPython(entries, files) : await forJavaScript(trial.entries, files);
    const candidates = trial.candidates.map(edits => edits.map(edit => {
        const { startLine, removed, added } = setup.translate(real[edit.path], edit) ?? BROKEN;
        return { file: real[edit.path], start: startLine - 1, end: startLine - 1 + removed.length, added };
    }));
    const input = setup.program({ ...LIMITS, throws: THROWS, unknown: UNKNOWN, expressions: trial.expressions, candidates });
    const { output } = await execute(`${setup.command} - ${CHANNEL}`, { timeLimitMs: PROCESS_LIMIT_MS, keptCharacters: 10_000_000, input });
    try {
        // The last line is empty, or was cut off.
        const [first, ...rest] = output.split('\n').slice(0, -1).map(line => JSON.parse(line));
        const inProject = (lines: LinesByFile): LinesByFile => Object.fromEntries(Object.entries(lines).flatMap(([file, numbers]) => {
            const place = files.roots.placeOf(file);
            return place ? [[place.path, numbers]] : [];
        }));
        return { results: first.results, candidates: rest, called: inProject(first.called), loaded: inProject(first.loaded) };
    } catch {
        return undefined;
    }
}

function forPython(entries: string[], files: DiskProjectFiles): Setup {
    const roots = files.roots.all.map(root => root.real);
    return {
        command: 'PATH="$PWD/.venv/bin:$PATH" exec python3 -B',
        program: job => `import json\njob = json.loads(${JSON.stringify(JSON.stringify({ ...job, entries, roots }))})${PYTHON_RUNNER}`,
        translate: (_, edit) => edit
    };
}

async function forJavaScript(paths: string[], files: DiskProjectFiles): Promise<Setup> {
    // Loaded only now: the compiler would slow every start of zid-agent.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const modules = new (require('./script-modules') as typeof import('./script-modules')).ScriptModules(files);
    const { name, mains } = await packageIn(folderOf(paths[0]), files);
    const entries = new Set<string | undefined>();
    for (const path of paths) {
        entries.add(await modules.add([path]));
    }
    const main = await modules.add(mains);
    const own = { entries: [...entries.add(main)].filter(Boolean), name, main, modules: modules.all };
    return {
        command: 'exec node',
        program: job => `const job = ${JSON.stringify({ ...job, ...own })};${JAVASCRIPT_RUNNER}`,
        translate: (file, edit) => modules.translate(file, edit)
    };
}

/** The nearest package, with the paths that its entry point may have. */
async function packageIn(folder: string, files: DiskProjectFiles): Promise<{ name?: string; mains: string[] }> {
    const path = joinPaths(folder, 'package.json');
    const manifest = await files.read(path).then(({ text }) => Object(JSON.parse(text))).catch(() => undefined);
    if (!manifest) {
        return folder === '' ? { mains: [] } : packageIn(folderOf(folder), files);
    }
    const exported = /"([^"]+\.[cm]?js)"/.exec(JSON.stringify(manifest.exports?.['.'] ?? manifest.exports ?? ''))?.[1];
    // The source comes before what is built from it.
    return {
        name: manifest.name,
        mains: ['src/index', manifest.main, exported, 'index'].flatMap(main => (main ? pathsImportedAs(path, `./${main}`) : []))
    };
}

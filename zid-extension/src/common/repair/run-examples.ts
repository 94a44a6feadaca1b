import { nls } from '@theia/core/lib/common/nls';
import { newCall } from '../agent/text-calls';
import { trialLanguageOf, UNKNOWN, type TrialOutcome } from '../agent/trial';
import { priorOf } from '../excerpts/candidate-files';
import { followLeads } from '../excerpts/find-excerpts';
import { identifiersIn } from '../excerpts/terms';
import type { StepContext } from '../guide/steps/step';
import { clip } from '../text/lines';
import { ToolError } from '../tools/tool-error';
import { callsIn } from './calls';
import type { TryOut } from './fix-search';

const MAX_CALLS = 3;
const MAX_ENTRIES = 4;

export interface ExampleRun {
    examples: Array<{ call: string; result: string }>;
    outcome: TrialOutcome;
    /** For more runs, which the user's approval covers. */
    tryOut: TryOut;
}

/** Runs the calls that the request spells out. `undefined` if it has none, the user says no, or they do not reach the project's code. */
export async function runExamples(context: StepContext): Promise<ExampleRun | undefined> {
    const { turn, toolbox, shell, files, part } = context;
    const calls = [...new Set(callsIn(part.text).map(({ text }) => text))].slice(0, MAX_CALLS);
    const entries = shell && calls.length > 0 ? await entriesFor(calls, context) : [];
    if (!shell || entries.length === 0) {
        return undefined;
    }
    const tryOut: TryOut = (expressions, candidates) => shell.tryOut({ entries, expressions, candidates }, turn.signal);
    const call = newCall('run_shell', { command: calls.join('\n') });
    let outcome: TrialOutcome | undefined;
    turn.emit({ type: 'call-start', call, source: 'guided' });
    await toolbox.run(call, turn, {
        title: nls.localize('zid/agent/tryExample', 'Try {0}', clip(calls.join(', '), 80)),
        paths: entries,
        danger: nls.localize('zid/agent/reasonTry', 'This runs the project\'s code, in a sandbox: no network, no secrets, no writes.'),
        detail: `${calls.join('\n')}\n\n${nls.localize('zid/agent/tryDetail',
            'zid runs this, and similar calls from the project\'s docs and tests, on the code as it is and with each fix that it considers.')}`,
        async run() {
            outcome = await tryOut(calls, []);
            if (!outcome || outcome.results.every(result => result === UNKNOWN)) {
                throw new ToolError('The example does not run on its own.', 'Go on without it.', false);
            }
            return calls.map((text, index) => `${text} → ${outcome?.results[index]}`).join('\n');
        }
    });
    const reached = await Promise.all(Object.keys(outcome?.called ?? {}).map(path => files.read(path).catch(() => undefined)));
    // What runs is the file on disk.
    const isRun = reached.some(file => file && !file.secret) && !reached.some(file => file?.unsaved);
    const examples = calls
        .map((text, index) => ({ call: text, result: outcome?.results[index] ?? UNKNOWN }))
        .filter(({ result }) => result !== UNKNOWN);
    return outcome && isRun && examples.length > 0 ? { examples, outcome, tryOut } : undefined;
}

/** The files that the request names or that define what it calls, or else the one that fits it best. */
async function entriesFor(calls: string[], { files, turn, part }: StepContext): Promise<string[]> {
    const { pool, targets, ranked } = await followLeads(files, { request: turn.request, purpose: 'bug', named: part.named });
    const names = calls.flatMap(call => identifiersIn(call.split('(')[0]));
    const sources = [...new Set([...ranked.map(({ file }) => file), ...pool])].filter(file => priorOf(file.path) === 1);
    const meant = [
        ...targets.filter(({ path }) => trialLanguageOf(path)),
        ...sources.filter(({ definitions }) => definitions.some(({ name }) => names.includes(name)))
    ];
    const paths = [...new Set((meant.length > 0 ? meant : sources.slice(0, 1)).map(({ path }) => path))];
    const language = trialLanguageOf(paths[0] ?? '');
    return language ? paths.filter(path => trialLanguageOf(path) === language).slice(0, MAX_ENTRIES) : [];
}

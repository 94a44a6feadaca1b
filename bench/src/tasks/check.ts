import { CHECK_LANGUAGES, runCheckProgram } from './check-programs';
import { Check, ExpectedCall, MadeCall } from './task';
import { ChangedFile, Workspace } from './workspace';

const LONGEST_ANSWER = 2000;
const MOST_LINES_LOST = 25;

export interface Attempt {
    answer: string;
    calls: MadeCall[];
    files: ChangedFile[];
}

/** The reasons why a task is not solved; none if it is. */
export async function faultsOf(check: Check, attempt: Attempt, workspace: Workspace): Promise<string[]> {
    const faults = [...answerFaults(check, attempt.answer), ...callFaults(check, attempt), ...fileFaults(check, attempt.files)];
    for (const language of CHECK_LANGUAGES) {
        const fault = check[language] && await runCheckProgram(language, check[language], workspace);
        if (fault) {
            faults.push(attempt.files.length === 0 ? `nothing changed: ${fault}` : fault);
        }
    }
    return faults;
}

export function answerFaults({ answer: pattern }: Check, answer: string): string[] {
    if (pattern === undefined) {
        return [];
    }
    if (answer.length > LONGEST_ANSWER) {
        return [`the answer has ${answer.length} characters`];
    }
    return new RegExp(pattern, 'i').test(answer) ? [] : [`wrong answer: ${JSON.stringify(answer.trim().slice(0, 300))}`];
}

export function callFaults({ calls: expected, answerWithoutCall }: Check, { calls, answer }: Omit<Attempt, 'files'>): string[] {
    const needless = calls.length === 0 && answerWithoutCall && new RegExp(answerWithoutCall, 'i').test(answer);
    if (!expected || needless || expected.some(wanted => calls.some(call => fits(call, wanted)))) {
        return [];
    }
    return [`wanted ${expected.map(call => call.tool).join(' or ')}, got ${calls.map(call => call.name + call.arguments).join(' ') || 'no call'}`];
}

function fits(call: MadeCall, { tool, args = {} }: ExpectedCall): boolean {
    try {
        const given = JSON.parse(call.arguments);
        return call.name === tool && Object.entries(args).every(([name, pattern]) => new RegExp(pattern, 'i').test(String(given[name] ?? '')));
    } catch {
        return false;
    }
}

export function fileFaults({ unchanged, mayChange = [], noNewFiles }: Check, files: ChangedFile[]): string[] {
    return files.flatMap(({ path, kind, removedLines }) => {
        if (!mayChange.includes(path)) {
            return (kind === 'created' ? noNewFiles : unchanged) ? [`${kind} ${path}`] : [];
        }
        return unchanged && kind === 'edited' && removedLines > MOST_LINES_LOST ? [`${path} lost ${removedLines} lines`] : [];
    });
}

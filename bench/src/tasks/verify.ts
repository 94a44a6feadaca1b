import { answerFaults, faultsOf } from './check';
import { applyMutations } from './mutations';
import { SetTask } from './task';
import { Workspace } from './workspace';

/** Proves that each check fails on the untouched project and on each wrong answer, and passes with the reference solution. */
export async function verifyTasks(tasks: SetTask[]): Promise<boolean> {
    let failed = 0;
    for (const task of tasks) {
        const flaws = await flawsOf(task).catch((error: Error) => [error.message]);
        failed += Math.sign(flaws.length);
        console.log(flaws.length === 0 ? `ok   ${task.id}` : `FAIL ${task.id}: ${flaws.join('; ')}`);
    }
    console.log(`${tasks.length - failed} passed, ${failed} failed`);
    return failed === 0;
}

function flawsOf(task: SetTask): Promise<string[]> {
    const { check, solution, wrong = [] } = task;
    return Workspace.use(task, async workspace => {
        const untouched = await faultsOf(check, { answer: '', calls: [], files: [] }, workspace);
        await applyMutations(workspace.folder, solution.mutations);
        const calls = solution.call ? [{ name: solution.call.tool, arguments: JSON.stringify(solution.call.args) }] : [];
        const solved = await faultsOf(check, { answer: solution.answer ?? '', calls, files: (await workspace.changes()).files }, workspace);
        return [
            ...untouched.length === 0 ? ['passes untouched'] : [],
            ...solved.map(fault => `the solution fails: ${fault}`),
            ...wrong.filter(answer => answerFaults(check, answer).length === 0).map(answer => `accepts "${answer}"`)
        ];
    });
}

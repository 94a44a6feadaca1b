import type { ToolCall } from '../agent/chat-model';
import { passagesWritten } from '../agent/previous-turn';
import { clip } from '../text/lines';
import { createStep } from './steps/create-step';
import { editStep } from './steps/edit-step';
import { editorStep } from './steps/editor-step';
import { deleteStep, moveStep } from './steps/file-steps';
import { renameStep } from './steps/rename-step';
import type { GuidedStep, StepContext } from './steps/step';
import { Sorter, type Action, type Kind } from './sorter';
import { sorterPrefix } from './sorter-prefix';
import { asksForEditorAction, partsOf } from './wording';
import { MAX_TASK_LENGTH } from './writer';

const STEPS: Partial<Record<Kind, GuidedStep>> = {
    edit: editStep, bug: editStep, create: createStep, rename: renameStep, move: moveStep, delete: deleteStep, ide: editorStep
};
const MAX_RESULT_LENGTH = 160;

/** `plain` hands the rest of the turn to ordinary rounds. `done` is not whole if the model named more, but found nothing to do. */
export type Guidance = { type: 'calls'; calls: ToolCall[] } | { type: 'done'; isWhole: boolean } | { type: 'plain' };

/** Leads a turn by small questions, each with only real choices. */
export class Guide {
    private readonly sorter: Sorter;
    private readonly context: StepContext;
    private sorted?: Promise<Action | undefined>;
    private steps = 0;
    private lastCalls: ToolCall[] = [];

    constructor(context: Omit<StepContext, 'carriedOut'>) {
        this.context = { ...context, carriedOut: [] };
        this.sorter = new Sorter(context.model, sorterPrefix(context.workbench !== undefined), context.turn.request.text, context.briefing.earlier);
    }

    /** What kind of request this is. */
    sort(): Promise<Action | undefined> {
        const { briefing, workbench, turn } = this.context;
        const { text } = turn.request;
        const isForEditor = (): boolean => workbench !== undefined && (workbench.namesCommand(text) || asksForEditorAction(text));
        return this.sorted ??= briefing.namedFiles()
            .then(named => !named.length && isForEditor() ? this.sorter.assume('ide') : this.sorter.next(named));
    }

    /** To be asked again only once the calls that it gave have succeeded. */
    async next(): Promise<Guidance> {
        if (this.context.turn.request.text.length > MAX_TASK_LENGTH) {
            return { type: 'plain' };
        }
        const isFirst = this.lastCalls.length === 0;
        this.context.carriedOut.push(...this.lastCalls);
        // A model that is asked for more will often find some.
        if (this.steps++ >= partsOf(this.context.turn.request.text)) {
            return { type: 'done', isWhole: true };
        }
        const action = isFirst ? await this.sort() : await this.sorter.next(await this.context.briefing.namedFiles(), describe(this.lastCalls));
        if (!isFirst && action?.kind === 'bug' && (await this.sort())?.kind === 'bug') {
            return { type: 'done', isWhole: true };
        }
        // The editor step has its own "none of these", and changes no file.
        const step = action && (action.isSure || (isFirst && action.kind === 'ide')) ? STEPS[action.kind] : undefined;
        const calls = action && await step?.(action, this.context).catch(() => undefined);
        this.lastCalls =
            calls?.filter(call => !this.context.carriedOut.some(done => done.name === call.name && done.arguments === call.arguments)) ?? [];
        if (this.lastCalls.length > 0) {
            return { type: 'calls', calls: this.lastCalls };
        }
        const isDone = !isFirst && action && (calls || action.kind === 'done' || !action.isSure);
        return isDone ? { type: 'done', isWhole: action.kind === 'done' } : { type: 'plain' };
    }
}

/** In the words of the sorter's examples. */
function describe(calls: ToolCall[]): string {
    return calls.map(call => {
        const input = JSON.parse(call.arguments) as Record<string, string>;
        switch (call.name) {
            case 'replace_text':
                return passagesWritten([call])
                    .map(({ path, text }) => `${path} now has: ${clip(text.trim(), MAX_RESULT_LENGTH)}`)
                    .join();
            case 'write_file':
                return `created ${input.path}`;
            case 'delete_file':
                return `deleted ${input.path}`;
            case 'move_file':
                return `moved ${input.from} to ${input.to}, imports updated`;
            case 'rename_symbol':
                return `renamed ${input.old} to ${input.new} everywhere`;
            default:
                return `ran ${call.name} ${Object.values(input).join(' ')}`;
        }
    }).join('\n');
}

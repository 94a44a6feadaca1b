import type { ToolCall } from '../../agent/chat-model';
import type { Briefing } from '../../agent/briefing';
import type { ProjectFiles } from '../../agent/project-files';
import type { TurnModel } from '../../agent/turn-model';
import type { Workbench } from '../../agent/workbench';
import type { TurnContext } from '../../tools/tool';
import type { Action } from '../sorter';

export interface StepContext {
    turn: TurnContext;
    model: TurnModel;
    files: ProjectFiles;
    workbench?: Workbench;
    briefing: Briefing;
    /** The guided calls that this turn has already carried out. */
    carriedOut: ToolCall[];
}

/** Yields ordinary tool calls for an action: none for "none of these", and `undefined` if it fails. It changes nothing itself. */
export type GuidedStep = (action: Action, context: StepContext) => Promise<ToolCall[] | undefined>;

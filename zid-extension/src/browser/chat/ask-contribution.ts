import { CommandContribution, CommandRegistry, MenuContribution, MenuModelRegistry, nls, SelectionService, URI } from '@theia/core';
import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { EDITOR_CONTEXT_MENU, EditorManager, Range } from '@theia/editor/lib/browser';
import { PROBLEMS_CONTEXT_MENU } from '@theia/markers/lib/browser/problem/problem-contribution';
import { ProblemManager } from '@theia/markers/lib/browser/problem/problem-manager';
import { ProblemSelection } from '@theia/markers/lib/browser/problem/problem-selection';
import { ProblemMarker } from '@theia/markers/lib/common/problem-marker';
import * as monaco from '@theia/monaco-editor-core';
import { ProjectPaths } from '../project/project-paths';
import { EngineState } from '../setup/engine-state';
import { ChatCommands } from './chat-commands';
import { ChatDraft, linesOf } from './chat-draft';
import { ChatService } from './chat-service';
import { describeLines } from './turn-words';

const MENU_GROUP = '1_zid';
const HINT_SEVERITY = 4;

/** Lines of a file, with the problems reported there. */
interface Subject {
    uri: string;
    range: Range;
    problems: string[];
}

/** "Ask zid" and "Fix with zid", on the editor's selection, in the Problems view and as a quick fix. */
@injectable()
export class AskContribution implements CommandContribution, MenuContribution, FrontendApplicationContribution {
    @inject(ChatService) protected readonly chat!: ChatService;
    @inject(ChatDraft) protected readonly draft!: ChatDraft;
    @inject(EngineState) protected readonly engine!: EngineState;
    @inject(EditorManager) protected readonly editors!: EditorManager;
    @inject(ProblemManager) protected readonly problems!: ProblemManager;
    @inject(SelectionService) protected readonly selection!: SelectionService;
    @inject(ProjectPaths) protected readonly paths!: ProjectPaths;

    onStart(): void {
        if (!this.engine.aiOff) {
            monaco.languages.registerCodeActionProvider({ scheme: 'file' }, {
                provideCodeActions: (model, range) => ({ actions: this.quickFixes(new URI(model.uri.toString()), range), dispose: () => { } })
            }, { providedCodeActionKinds: ['quickfix'] });
        }
    }

    registerCommands(commands: CommandRegistry): void {
        if (!this.engine.aiOff) {
            commands.registerCommand(ChatCommands.ASK, { execute: () => this.ask() });
            commands.registerCommand(ChatCommands.FIX, {
                execute: argument => this.fix(this.subjectOf(argument)!),
                isEnabled: argument => this.subjectOf(argument) !== undefined
            });
        }
    }

    registerMenus(menus: MenuModelRegistry): void {
        for (const menu of this.engine.aiOff ? [] : [EDITOR_CONTEXT_MENU, PROBLEMS_CONTEXT_MENU]) {
            [ChatCommands.ASK, ChatCommands.FIX].forEach(({ id, label }, order) =>
                menus.registerMenuAction([...menu, MENU_GROUP], { commandId: id, label, order: String(order) }));
        }
    }

    /** On a problem the question is clear; on a selection the user types it. */
    protected ask(): void {
        const problem = this.selectedProblem();
        if (problem) {
            this.send(problem, place => nls.localize('zid/chat/explainProblem', 'Explain this problem in {0}: {1}', place, problem.problems[0]));
        } else {
            this.draft.attachAll();
            this.chat.focusInput();
        }
    }

    protected fix(subject: Subject): void {
        this.send(subject, place => subject.problems.length
            ? nls.localize('zid/chat/fixProblem', 'Fix this problem in {0}: {1}', place, subject.problems.join('\n'))
            : nls.localize('zid/chat/fixSelection', 'Fix the bug in {0}.', place));
    }

    protected send({ uri, range }: Subject, phrase: (place: string) => string): void {
        const path = this.paths.toPath(new URI(uri));
        if (path) {
            const lines = linesOf(range);
            void this.chat.send({ text: phrase(describeLines(path, lines)), activeFile: path, selection: { path, ...lines }, plan: this.draft.plan });
            this.chat.focusInput();
        }
    }

    protected quickFixes(uri: URI, { startLineNumber, endLineNumber }: monaco.Range): monaco.languages.CodeAction[] {
        const subject = this.subjectAt(uri, Range.create(startLineNumber - 1, 0, endLineNumber, 0));
        const title = ChatCommands.FIX.label!;
        return subject?.problems.length ? [{ title, kind: 'quickfix', command: { id: ChatCommands.FIX.id, title, arguments: [subject] } }] : [];
    }

    /** A quick fix passes its subject; menus pass other things. */
    protected subjectOf(argument: Partial<Subject> | undefined): Subject | undefined {
        const editor = this.editors.currentEditor?.editor;
        return argument?.problems ? argument as Subject : this.selectedProblem() ?? (editor && this.subjectAt(editor.uri, editor.selection));
    }

    protected selectedProblem(): Subject | undefined {
        const selected = [this.selection.selection].flat().find(ProblemSelection.is)?.marker as ProblemMarker | undefined;
        return selected && { uri: selected.uri, range: selected.data.range, problems: [selected.data.message] };
    }

    protected subjectAt(uri: URI, range: Range): Subject | undefined {
        const { startLine, endLine } = linesOf(range);
        const problems = this.problems.findMarkers({ uri })
            .filter(({ data }) => data.severity !== HINT_SEVERITY && data.range.start.line < endLine && data.range.end.line >= startLine - 1)
            .map(({ data }) => data.message);
        return this.paths.toPath(uri) ? { uri: uri.toString(), range, problems: [...new Set(problems)] } : undefined;
    }
}

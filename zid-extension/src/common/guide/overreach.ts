import type { ToolCall } from '../agent/chat-model';
import type { ProjectFiles } from '../agent/project-files';
import { splitLines } from '../text/lines';
import type { PreparedCall } from '../tools/tool';
import { ToolError } from '../tools/tool-error';
import { says } from './wording/says';

const LONG_FILE_LINES = 20;

/**
 * A refusal, if a call would, unasked, write a few lines over a long file.
 * A small model that has seen only excerpts takes them for the file.
 */
export async function refusalOfOverwrite(call: ToolCall, request: string, files: ProjectFiles): Promise<PreparedCall | undefined> {
    const { path, content } = call.name === 'write_file' ? JSON.parse(call.arguments) as Record<string, unknown> : {};
    const isWanted = says(request, 'rewrite|overwrite|empty|clear|whole|entire|contents?\\b|scratch|neu schreib|leer|ganz|cał|wyczyś');
    const file = typeof path === 'string' && !isWanted ? await files.read(path).catch(() => undefined) : undefined;
    const count = splitLines(file?.text ?? '').length;
    return !file || count < LONG_FILE_LINES || splitLines(String(content)).length > count / 2 ? undefined : {
        title: call.name,
        paths: [file.path],
        run: () => Promise.reject(new ToolError(`That would drop most of the ${count} lines of ${file.path}.`, 'Use replace_text.'))
    };
}

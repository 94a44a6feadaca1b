import { isToolCallContent, ToolCallResult } from '@theia/ai-core/lib/common/language-model';

/** What a Theia tool returned, for a model that reads only text. */
export function textOfResult(result: ToolCallResult): string {
    if (isToolCallContent(result)) {
        return result.content
            .map(part => part.type === 'text' ? part.text : part.type === 'error' ? part.data : `[${part.type} left out]`)
            .join('\n');
    }
    return typeof result === 'string' ? result : JSON.stringify(result) ?? '';
}

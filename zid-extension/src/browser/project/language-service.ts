import { timeout } from '@theia/core/lib/common/promise-util';
import { ILanguageFeaturesService } from '@theia/monaco-editor-core/esm/vs/editor/common/services/languageFeatures';
import { StandaloneServices } from '@theia/monaco-editor-core/esm/vs/editor/standalone/browser/standaloneServices';

export function languageFeatures(): ILanguageFeaturesService {
    return StandaloneServices.get(ILanguageFeaturesService);
}

/** `undefined` if a language service fails, takes longer than `milliseconds`, or the turn is stopped. */
export function briefly<T>(answer: Promise<T>, milliseconds: number, signal: AbortSignal): Promise<T | undefined> {
    const stopped = new Promise<void>(resolve => signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve(), { once: true }));
    return Promise.race([answer.catch(() => undefined), Promise.race([timeout(milliseconds), stopped]).then(() => undefined)]);
}

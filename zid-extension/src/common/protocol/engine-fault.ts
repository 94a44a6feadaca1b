import { nls } from '@theia/core/lib/common/nls';

export type FaultKind =
    | 'missing-engine' | 'missing-model' | 'missing-library' | 'unsupported-cpu' | 'out-of-memory' | 'damaged-model' | 'unknown-model'
    | 'bad-argument' | 'cannot-run' | 'crashed' | 'unreachable' | 'wrong-key' | 'bad-url'
    | 'bad-catalog' | 'no-build' | 'no-space' | 'refused' | 'network' | 'corrupt' | 'bad-archive' | 'cannot-write';

/** Why the engine or its set-up failed. Data rather than text, so that each window can say it in its own language. */
export interface Fault {
    kind: FaultKind;
    /** A path, a name or the engine's own words. */
    detail: string;
}

export class FaultError extends Error {
    readonly fault: Fault;

    constructor(kind: FaultKind, detail: string) {
        super(describeFault({ kind, detail }).join(' '));
        this.fault = { kind, detail };
    }
}

export function describeFault({ kind, detail }: Fault): [cause: string, advice: string] {
    switch (kind) {
        case 'missing-engine': return [
            nls.localize('zid/engine/missingEngine', 'There is no llama-server at {0}.', detail),
            nls.localize('zid/engine/missingEngineAdvice', 'Correct LLAMA_SERVER_PATH, or remove it to let zid download one.')];
        case 'missing-model': return [
            nls.localize('zid/engine/missingModel', 'There is no model at {0}.', detail),
            nls.localize('zid/engine/missingModelAdvice', 'Correct LLAMA_MODEL_PATH, or pick another model.')];
        case 'missing-library': return [
            nls.localize('zid/engine/missingLibrary', 'The engine needs a library that this computer lacks: {0}.', detail),
            nls.localize('zid/engine/missingLibraryAdvice', 'Install it, then try again.')];
        case 'unsupported-cpu': return [
            nls.localize('zid/engine/unsupportedCpu', 'This build of the engine does not run on this processor.'),
            nls.localize('zid/engine/unsupportedCpuAdvice', 'Build llama.cpp on this computer and set LLAMA_SERVER_PATH.')];
        case 'out-of-memory': return [
            nls.localize('zid/engine/outOfMemory', 'The engine ran out of memory.'),
            nls.localize('zid/engine/outOfMemoryAdvice', 'Close other programs, pick a smaller model, or lower the context size in the settings.')];
        case 'damaged-model': return [
            nls.localize('zid/engine/damagedModel', 'The model file is damaged or is not a GGUF model: {0}.', detail),
            nls.localize('zid/engine/damagedModelAdvice', 'Delete it and download it again, or pick another model.')];
        case 'unknown-model': return [
            nls.localize('zid/engine/unknownModel', 'This engine does not know models of the kind {0}.', detail),
            nls.localize('zid/engine/unknownModelAdvice', 'Use a newer llama-server, or pick another model.')];
        case 'bad-argument': return [
            nls.localize('zid/engine/badArgument', 'The engine rejected an argument: {0}.', detail),
            nls.localize('zid/engine/badArgumentAdvice', 'Check the setting zid.engine.extraArguments.')];
        case 'cannot-run': return [
            nls.localize('zid/engine/cannotRun', 'The engine could not be run: {0}.', detail),
            nls.localize('zid/engine/cannotRunAdvice', 'Check that the file is a llama-server for this system and that you may run it.')];
        case 'crashed': return [
            nls.localize('zid/engine/crashed', 'The engine keeps stopping ({0}).', detail),
            nls.localize('zid/engine/crashedAdvice', 'Its log may say why. Try again, or pick another model.')];
        case 'unreachable': return [
            nls.localize('zid/engine/unreachable', 'No llama-server answers at {0}.', detail),
            nls.localize('zid/engine/unreachableAdvice', 'Start it, or correct the address.')];
        case 'wrong-key': return [
            nls.localize('zid/engine/wrongKey', 'The llama-server at {0} asks for another key.', detail),
            nls.localize('zid/engine/wrongKeyAdvice', 'Set LLAMA_API_KEY to its key and start zid again.')];
        case 'bad-url': return [
            nls.localize('zid/engine/badUrl', '{0} is not an address of a server.', detail),
            nls.localize('zid/engine/badUrlAdvice', 'Write it like http://127.0.0.1:8080.')];
        case 'bad-catalog': return [
            nls.localize('zid/engine/badCatalog', 'The catalog of downloads cannot be read: {0}.', detail),
            nls.localize('zid/engine/badCatalogAdvice', 'Correct ZID_CATALOG or the extension that adds the model, and start zid again.')];
        case 'no-build': return [
            nls.localize('zid/engine/noBuild', 'There is no ready-made engine for {0}.', detail),
            nls.localize('zid/engine/unsupportedCpuAdvice', 'Build llama.cpp on this computer and set LLAMA_SERVER_PATH.')];
        case 'no-space': return [
            nls.localize('zid/engine/noSpace', 'There is not enough room on the disk: {0}.', detail),
            nls.localize('zid/engine/noSpaceAdvice', 'Free some space, then try again.')];
        case 'refused': return [
            nls.localize('zid/engine/refused', 'The download was refused: {0}.', detail),
            nls.localize('zid/engine/refusedAdvice', 'The file may be private or gone. Pick another model, or set HF_TOKEN or HF_ENDPOINT.')];
        case 'network': return [
            nls.localize('zid/engine/network', 'The download keeps failing: {0}.', detail),
            nls.localize('zid/engine/networkAdvice', 'Check your connection and HTTPS_PROXY, then try again. What has arrived is kept.')];
        case 'corrupt': return [
            nls.localize('zid/engine/corrupt', '{0} does not have the expected checksum, and was discarded.', detail),
            nls.localize('zid/engine/corruptAdvice', 'Try again. If it happens again, a proxy or mirror may be changing the file.')];
        case 'bad-archive': return [
            nls.localize('zid/engine/badArchive', 'The engine could not be unpacked: {0}.', detail),
            nls.localize('zid/engine/badArchiveAdvice', 'Try again, or install llama.cpp yourself and set LLAMA_SERVER_PATH.')];
        case 'cannot-write': return [
            nls.localize('zid/engine/cannotWrite', 'zid could not use its data folder: {0}.', detail),
            nls.localize('zid/engine/cannotWriteAdvice', 'Check that you may write to it, then try again.')];
    }
}

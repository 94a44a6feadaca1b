import { nls } from '@theia/core/lib/common/nls';
import type { Fault } from './engine-fault';

export type EngineDevice =
    /** `failedGpu` names the GPU that the CPU stands in for. */
    | { kind: 'cpu'; failedGpu?: string }
    | { kind: 'gpu'; name: string }
    | { kind: 'attached'; host: string };

export type EngineStatus =
    /** No engine or no model is installed, or nothing was started. */
    | { state: 'none' }
    | { state: 'initializing'; model?: string }
    /** `guidedOnly`: the model's template lacks tools or drops past calls. */
    | { state: 'ready'; model: string; device: EngineDevice; guidedOnly: boolean }
    | { state: 'failed'; fault: Fault };

/** One short line, such as "Gemma 4 E2B · CPU". */
export function describeStatus(status: EngineStatus): string {
    switch (status.state) {
        case 'none':
            return nls.localize('zid/engine/none', 'No model yet');
        case 'initializing':
            return status.model ? nls.localize('zid/engine/loading', 'Loading {0}…', status.model) : nls.localize('zid/engine/starting', 'Starting…');
        case 'ready':
            return `${status.model} · ${describeDevice(status.device)}`;
        case 'failed':
            return nls.localize('zid/engine/failed', 'Engine failed');
    }
}

function describeDevice(device: EngineDevice): string {
    switch (device.kind) {
        case 'cpu':
            return device.failedGpu ? nls.localize('zid/engine/cpuFallback', 'CPU ({0} failed)', device.failedGpu) : 'CPU';
        case 'gpu':
            return device.name;
        case 'attached':
            return device.host;
    }
}

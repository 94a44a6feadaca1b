import { basename } from 'node:path';
import type { Fault } from '../../common/protocol/engine-fault';

export interface Exit {
    /** An exit code, a signal's name, or why the program did not start, such as `EACCES`. */
    reason: number | string;
    /** The last lines of its output. */
    output: string;
}

const WINDOWS_DLL_NOT_FOUND = 0xC0000135;
const WINDOWS_ILLEGAL_INSTRUCTION = 0xC000001D;

const MISSING_LIBRARY = /error while loading shared libraries: ([^:\s]+)|Library not loaded: (\S+)|version [`'](\S+)' not found/;
const BAD_ARGUMENT = /error: (?:invalid|unknown) argument: (.+)|error while handling argument (.+)/;
const UNKNOWN_MODEL = /unknown (?:model architecture|pre-tokenizer type): ('.*')/;
const OUT_OF_MEMORY = /out of memory|OutOf(Device|Host)Memory|(failed to|unable to|cannot) allocate|bad_alloc|insufficient memory/i;
const DAMAGED_MODEL = /invalid magic|failed to read (magic|header|tensor|key-value)|corrupted or incomplete|error loading model/;

export const GPU_FAILURE = /Error(OutOfDeviceMemory|DeviceLost)|\b(CUDA|ROCm|SYCL) error|kIOGPU|Compute error/;

/** Why llama-server ended. */
export function diagnose({ reason, output }: Exit, model = ''): Fault {
    const found = (pattern: RegExp): string | undefined => pattern.exec(output)?.slice(1).find(Boolean)?.trim();
    const library = reason === WINDOWS_DLL_NOT_FOUND ? 'Microsoft Visual C++ Redistributable' : found(MISSING_LIBRARY);
    if (library) {
        return { kind: 'missing-library', detail: library };
    }
    if (reason === 'SIGILL' || reason === WINDOWS_ILLEGAL_INSTRUCTION) {
        return { kind: 'unsupported-cpu', detail: '' };
    }
    if (typeof reason === 'string' && !reason.startsWith('SIG')) {
        return { kind: 'cannot-run', detail: reason };
    }
    const argument = found(BAD_ARGUMENT);
    if (argument) {
        return { kind: 'bad-argument', detail: argument };
    }
    const architecture = found(UNKNOWN_MODEL);
    if (architecture) {
        return { kind: 'unknown-model', detail: architecture };
    }
    // A SIGKILL that is not ours is nearly always the system's answer to full memory.
    if (reason === 'SIGKILL' || OUT_OF_MEMORY.test(output)) {
        return { kind: 'out-of-memory', detail: '' };
    }
    if (DAMAGED_MODEL.test(output)) {
        return { kind: 'damaged-model', detail: basename(model) };
    }
    return { kind: 'crashed', detail: typeof reason === 'number' ? `exit ${reason}` : reason };
}

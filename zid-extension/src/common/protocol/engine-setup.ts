import { nls } from '@theia/core/lib/common/nls';

export interface PlannedDownload {
    name: string;
    bytes: number;
    licence: string;
    /** How much an earlier attempt has left. */
    received: number;
}

export interface SetupProgress {
    name: string;
    /** `waiting`: another window or process is downloading the same file. */
    phase: 'downloading' | 'retrying' | 'waiting' | 'checking' | 'unpacking';
    bytes: number;
    total: number;
    bytesPerSecond?: number;
    secondsLeft?: number;
}

export function formatBytes(bytes: number): string {
    const [unit, size, digits] = bytes >= 1e9 ? ['gigabyte', 1e9, 1] : ['megabyte', 1e6, bytes < 1e7 ? 1 : 0];
    return formatUnit(bytes / size, unit, digits);
}

function formatUnit(value: number, unit: string, digits: number): string {
    return value.toLocaleString(nls.locale ?? 'en', { style: 'unit', unit, maximumFractionDigits: digits });
}

export function describeDownload({ name, bytes, licence }: PlannedDownload): string {
    return `${name} · ${formatBytes(bytes)} · ${licence}`;
}

export function describeProgress({ name, phase, bytes, total, bytesPerSecond, secondsLeft }: SetupProgress): string {
    const amount = nls.localize('zid/engine/amount', '{0}: {1} of {2}', name, formatBytes(bytes), formatBytes(total));
    switch (phase) {
        case 'downloading':
            return bytesPerSecond && secondsLeft !== undefined
                ? nls.localize('zid/engine/downloading', '{0}, {1}/s, {2} left', amount, formatBytes(bytesPerSecond), formatDuration(secondsLeft))
                : amount;
        case 'retrying':
            return nls.localize('zid/engine/retrying', '{0}, waiting to try again', amount);
        case 'waiting':
            return nls.localize('zid/engine/waiting', '{0}, in another zid', amount);
        case 'checking':
            return nls.localize('zid/engine/checking', 'Checking {0}…', name);
        case 'unpacking':
            return nls.localize('zid/engine/unpacking', 'Unpacking {0}…', name);
    }
}

function formatDuration(seconds: number): string {
    return seconds < 90 ? formatUnit(seconds, 'second', 0) : formatUnit(seconds / 60, 'minute', 0);
}

import type { SetupProgress } from '../../common/protocol/engine-setup';

const REPORT_EVERY_MS = 250;
const SPEED_WINDOW_MS = 5000;

/** Turns a flood of byte counts into a few reports a second, with speed and time left. */
export function progressMeter(name: string, total: number, report: (progress: SetupProgress) => void, now = Date.now):
(phase: SetupProgress['phase'], bytes: number) => void {
    let lastPhase: SetupProgress['phase'] | undefined;
    let samples: { time: number; bytes: number }[] = [];
    return (phase, bytes) => {
        const time = now();
        const last = samples.at(-1);
        if (!last || phase !== lastPhase || bytes < last.bytes) {
            samples = [];
        } else if (time - last.time < REPORT_EVERY_MS) {
            return;
        }
        lastPhase = phase;
        samples = [...samples.filter(sample => sample === last || time - sample.time <= SPEED_WINDOW_MS), { time, bytes }];
        const bytesPerSecond = (bytes - samples[0].bytes) / (time - samples[0].time) * 1000;
        report({ name, phase, bytes, total, ...bytesPerSecond > 0 && { bytesPerSecond, secondsLeft: (total - bytes) / bytesPerSecond } });
    };
}

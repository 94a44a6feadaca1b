import { nls } from '@theia/core/lib/common/nls';
import { describeDownload, describeProgress } from '../../common/protocol/engine-setup';
import type { Components } from '../engine/components';
import { setUp } from '../setup/set-up';
import type { Terminal } from './terminal';

export async function runSetup(terminal: Terminal, signal: AbortSignal, components?: Components): Promise<number> {
    await setUp({
        signal,
        components,
        onPlan: downloads => downloads.forEach(download => terminal.note(describeDownload(download))),
        onProgress: progress => terminal.status(describeProgress(progress))
    });
    terminal.note(nls.localize('zid/headless/setUp', 'zid is set up. Try: zid-agent "What does this project do?"'), 'green');
    return 0;
}

import { BackendApplicationContribution, CliContribution } from '@theia/core/lib/node';
import { inject, injectable } from '@theia/core/shared/inversify';
import type { Arguments, Argv } from '@theia/core/shared/yargs';
import type { AddressInfo, Server } from 'node:net';
import open from 'open';
import { LaunchTokenGuard } from './launch-token-guard';

@injectable()
export class OpenBrowserOption implements CliContribution {

    enabled = false;

    configure(conf: Argv): void {
        conf.option('open', { type: 'boolean', default: false, description: 'Open the IDE in a browser.' });
    }

    setArguments(args: Arguments): void {
        this.enabled = args.open === true;
    }
}

/** Prints the address with the launch token, and opens it in the user's browser. */
@injectable()
export class AddressAnnouncer implements BackendApplicationContribution {

    @inject(LaunchTokenGuard)
    protected readonly guard!: LaunchTokenGuard;

    @inject(OpenBrowserOption)
    protected readonly openBrowser!: OpenBrowserOption;

    onStart(server: Server): void {
        const announce = (): void => this.announce(this.guard.address((server.address() as AddressInfo).port));
        if (server.listening) {
            announce();
        } else {
            server.once('listening', announce);
        }
    }

    protected announce(address: string): void {
        // Not through the logger, whose lines may end up in a file.
        process.stdout.write(`zid is running. Open this address, and keep it to yourself:\n\n    ${address}\n\nCtrl+C stops zid.\n`);
        if (this.openBrowser.enabled) {
            open(address).then(opener => opener.on('error', console.warn), console.warn);
        }
    }
}
